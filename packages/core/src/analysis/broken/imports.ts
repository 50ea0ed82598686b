// Imports of files that are gone.

import { governedScope } from '../../frameworks/registry.js';
import { resolveSpecifier } from '../../link/evaluate/exports.js';
import type { ImportKind } from '../../model/facts.js';
import type { Fault, Sides, User } from './check.js';

const WRITTEN: readonly ImportKind[] = ['static', 'reexport', 'bare', 'dynamic'];

export function danglingImports({ before, after, changes }: Sides, { module, earlier, body, change }: User): Fault[] {
  const home = (change?.status === 'renamed' && before.world.module(change.oldPath)) || earlier;
  return body.imports.flatMap(({ specifier, kind, line }): Fault[] => {
    if (!WRITTEN.includes(kind)) return [];
    const now = resolveSpecifier(after.world, module, specifier, kind);
    const was = now.kind === 'files' ? undefined : resolveSpecifier(before.world, home, specifier, kind);
    const [file] = was?.kind === 'files' ? was.files : [];
    if (was?.kind !== 'files' || file === undefined) return [];
    // A package may have taken the file's place, or an alias that cannot be read may lead to its new one.
    const isElsewhere = now.kind === 'external' || now.doubt !== undefined;
    if (isElsewhere && changes.some(({ path }) => governedScope(path) !== undefined)) return [];
    if (was.files.some((path) => after.world.has(path))) {
      const hasMoved = home.path !== module.path && now.kind === 'missing';
      return hasMoved ? [{ line, reason: `'${specifier}' no longer leads to ${file}, since this file moved` }] : [];
    }
    const moved = changes.find(({ status, oldPath }) => status === 'renamed' && oldPath === file);
    return [{ line, reason: `imports ${file}, which ${moved ? `moved to ${moved.path}` : 'was deleted'}` }];
  });
}
