// From string literals, and sums of them, to the tables that their SQL touches.

import { HOLE } from '../../model/traced.js';
import { mayBeSql, noteSql } from '../sql/note.js';
import type { Node } from './node.js';
import type { Walk } from './walk.js';

/** A literal's content with `HOLE` for what is computed. Undefined for any other node. */
export type TextOf = (node: Node) => string | undefined;

const EXPECTS_SQL = /(sql|query|stmt|statement|exec|prepare|fetch|raw\b|text\b)\w*["']?\s*(\(|:?=|:)[^()=;]*$/i;
const CONTEXT_LENGTH = 60;

/** An escaped line break is white space, but starts no line of the source. */
export const unescaped = (text: string): string =>
  text.includes('\\') ? text.replace(/\\(.)/gs, (_, letter: string) => (/[nrt]/.test(letter) ? '\r' : letter)) : text;

const isSum = (node: Node | undefined): boolean =>
  node !== undefined &&
  (node.type === 'binary_operator' || node.type === 'binary_expression') &&
  node.parts[1]?.type === '+';

function termsOf(sum: Node): Node[] {
  const terms: Node[] = [];
  for (const pending = [sum]; pending.length > 0; ) {
    const node = pending.pop() as Node;
    if (isSum(node) || node.type === 'concatenated_string') pending.push(...node.children.toReversed());
    else terms.push(node);
  }
  return terms;
}

/** Call for each literal and each sum. It reads only the outermost. */
export function noteString(walk: Walk, node: Node, textOf: TextOf, isCertain = false): void {
  if (isSum(node.parent) || node.parent?.type === 'concatenated_string') return;
  const terms = termsOf(node);
  let text = '';
  let line = node.line;
  for (const term of terms) {
    const content = textOf(term) ?? HOLE;
    // Line breaks between the terms are kept, so that each table gets its own line.
    text += '\n'.repeat(Math.max(0, term.line - line)) + content;
    if (terms.length > 1) line = term.line + content.split('\n').length - 1;
  }
  if (!isCertain && !mayBeSql(text)) return;
  const before = node.source.text.slice(Math.max(0, node.start - CONTEXT_LENGTH), node.start);
  const setting = isCertain
    ? 'certain'
    : /^\s*[a-z]+\s/.test(text) && EXPECTS_SQL.test(before)
      ? 'expected'
      : 'anywhere';
  noteSql(walk.facts, { from: walk.from, line: node.line }, text, setting);
}
