// Where a query names a field. Its statement has only the line on which it starts, which may be a class's first.

import { escapeRegExp } from '../../support/reg-exp.js';
import type { State } from './state.js';

const indentOf = (text: string): number => text.search(/\S|$/);

/** The lines below `line` that are indented further, with those between them that close a bracket or go on a chain. */
function linesUnder(lines: readonly string[], line: number): number[] {
  const indent = indentOf(lines[line - 1] ?? '');
  const isInside = (text: string): boolean =>
    indentOf(text) > indent || text.trim() === '' || (indentOf(text) === indent && /^\s*[.)\]}]/.test(text));
  const under: number[] = [];
  for (let next = line + 1; next <= lines.length && isInside(lines[next - 1] ?? ''); next++) under.push(next);
  return under;
}

/** The name is in the statement, or else above it in its symbol, as a field is that was set before `save()`. */
export function lineNaming(state: State, path: string, from: string, line: number, name: string): number {
  const lines = (state.text(path) ?? '').split('\n');
  const start = state.body(path)?.symbols.find((symbol) => symbol.name === from)?.startLine ?? line;
  const above = Array.from({ length: Math.max(0, line - start) }, (_, steps) => line - steps - 1);
  // Django joins a lookup's parts with `__`.
  const word = new RegExp(`(\\b|__)${escapeRegExp(name)}(\\b|__)`);
  return [line, ...linesUnder(lines, line), ...above].find((one) => word.test(lines[one - 1] ?? '')) ?? line;
}
