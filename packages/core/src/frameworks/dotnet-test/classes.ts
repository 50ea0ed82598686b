// Which of a file's classes a runner runs.

import type { ClrClass } from '../../languages/csharp/clr-class.js';
import { nameKey } from '../../languages/csharp/resolve.js';
import type { Workspace } from '../../model/language.js';
import { clrClassesOf } from '../dotnet-code/types.js';

/** A base is known here by its last name alone, which errs towards more tests. */
function hasTests(workspace: Workspace, type: ClrClass, seen = new Set<string>()): boolean {
  if (type.hasTests || !type.base) return type.hasTests;
  const [name, arity] = type.base;
  const key = nameKey(name, String(arity));
  if (seen.has(key)) return false;
  seen.add(key);
  const bases = workspace.providers(key).flatMap(({ path }) => clrClassesOf(workspace, path));
  return bases.some((base) => `.${base.name}`.endsWith(`.${name}`) && hasTests(workspace, base, seen));
}

/** By their names at run time. */
export const testClassesOf = (workspace: Workspace, path: string): string[] =>
  clrClassesOf(workspace, path).flatMap((type) => (!type.isAbstract && hasTests(workspace, type) ? type.name : []));
