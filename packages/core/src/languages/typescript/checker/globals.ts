// A module matters to the checker only once a name leads into it. What declares globals, or adds to another module,
// matters from the start. This finds those files by their text, without parsing. Finding too many costs only time.
import { specifiersIn } from './scripts.js';

export interface Imports {
  textOf(fileName: string): string | undefined;
  resolve(specifier: string, from: string): string | undefined;
}

const REACHES_OUT = /\bdeclare\s+(?:global|module)\b|\bexport\s+as\s+namespace\b|\/\/\/\s*<reference\b/;
const MODULE_SYNTAX = /^(?:import|export)[\s{*]/m;
const COMMON_JS = /\brequire\(|\bmodule\.exports\b/;

function declaresGlobals(fileName: string, text: string): boolean {
  const isModule = MODULE_SYNTAX.test(text) || (/\.[cm]?jsx?$/.test(fileName) && COMMON_JS.test(text));
  return !isModule || REACHES_OUT.test(text);
}

/** Adds to `seen` these files and all that they import, and gives those of the new ones that may declare globals. */
export function findGlobals({ textOf, resolve }: Imports, starts: Iterable<string>, seen: Set<string>): string[] {
  const found: string[] = [];
  const pending = [...starts];
  for (let fileName = pending.pop(); fileName !== undefined; fileName = pending.pop()) {
    if (seen.has(fileName)) continue;
    seen.add(fileName);
    const text = textOf(fileName);
    if (text === undefined) continue;
    if (declaresGlobals(fileName, text)) found.push(fileName);
    for (const specifier of specifiersIn(text)) {
      const imported = resolve(specifier, fileName);
      if (imported !== undefined) pending.push(imported);
    }
  }
  return found;
}
