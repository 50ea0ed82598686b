// The declarations that a report names, in its text or in its snippets.
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { isProduct } from '../rank/paths.js';
import { identifiersIn } from '../rank/query.js';
import { type Marks, type Places, raise } from './marks.js';

const MAX_NAMES = 60;
const MAX_TEXT_LENGTH = 30_000;
/** A name that more files declare points at none of them. */
const MAX_FILES = 10;
const DECLARED = /\b(?:def|class|function|func|fn|const|let|var|interface|struct)\s+([\w$]+)/g;
const FILE_NAME = /\.(?:py|[jt]sx?|go|rs|java|kt|json|ya?ml|toml|md|txt|html|css)$/;

/** `shop.Cart.total` is tried as `Cart.total`, then `total`, then `Cart`. */
function symbolsOf(snapshot: Snapshot, identifier: string): IndexedSymbol[] {
  const parts = identifier.split('.').slice(-2);
  for (const name of new Set([parts.join('.'), ...parts.reverse()])) {
    const symbols = snapshot.symbols.named(name).filter(({ fileId }) => isProduct(snapshot, snapshot.file(fileId)));
    if (symbols.length > 0) return symbols;
  }
  return [];
}

/** By chunk, from 0 to 1. What a snippet declares for itself is not the project's. */
export function markNames(snapshot: Snapshot, places: Places, text: string, isCode: boolean): Marks {
  const marks: Marks = new Map();
  const own = new Set(isCode ? [...text.matchAll(DECLARED)].map(([, name]) => name) : []);
  const names = identifiersIn(text.slice(0, MAX_TEXT_LENGTH), false).filter(
    (name) => !own.has(name) && !FILE_NAME.test(name),
  );
  for (const name of names.slice(0, MAX_NAMES)) {
    const symbols = symbolsOf(snapshot, name);
    const files = new Set(symbols.map(({ fileId }) => fileId)).size;
    if (files > MAX_FILES) continue;
    for (const { fileId, startLine } of symbols) raise(marks, places.chunkAt(fileId, startLine), 1 / files);
  }
  return marks;
}
