// JPQL names entities and their properties, through aliases that may stand for a path of relations.

import { filesOfClass } from '../../languages/jvm/resolve.js';
import { isColumn, isWord, mayHoldNames } from '../../languages/sql/names.js';
import { type Token, tokenize } from '../../languages/sql/tokens.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { firstDefined } from '../../support/collections.js';
import { type Access, noteAccess, noteUnknownEntity } from './access.js';
import { isEntity } from './mapping.js';
import { typeNamed } from './names.js';
import { type JavaType, typeAt } from './outline.js';

interface Root extends Access {
  entity: string;
  reads: string[];
  writes: string[];
  includes: string[];
}

/** What an alias stands for. */
interface Range {
  root: Root;
  path: string[];
}

interface Reading {
  tokens: Token[];
  roots: Root[];
  ranges: Map<string, Range>;
  /** The positions of the tokens that declare them. */
  declaring: Set<number>;
  isComputed: boolean;
}

const CLAUSE = /^(select|from|where|set|group|order|having)$/;

/** The dotted name that starts here. Keywords count, since `Order` and `u.group` are good names. */
function pathAt(tokens: readonly Token[], start: number): string[] {
  const path: string[] = [];
  for (let at = start; tokens[at]?.kind === 'word'; at += 2) {
    path.push((tokens[at] as Token).text);
    if (tokens[at + 1]?.key !== '.') break;
  }
  return path;
}

/** Calls `visit` with the clause that each token stands in. */
function forEachToken(tokens: readonly Token[], visit: (at: number, clause: string, depth: number) => void): void {
  const clauses = [''];
  for (const [at, { key }] of tokens.entries()) {
    const before = tokens[at - 1]?.key ?? '';
    const isName = before === '.' || (/^(group|order)$/.test(key) && tokens[at + 1]?.key !== 'by');
    if (key === '(') clauses.push(clauses.at(-1) === 'select' ? 'call' : '');
    else if (key === ')' && clauses.length > 1) clauses.pop();
    // FROM also stands in `extract(year from x)`.
    else if (
      CLAUSE.test(key) &&
      !isName &&
      (key !== 'from' || clauses.length === 1 || clauses.at(-1) === 'select' || before === '(')
    )
      clauses[clauses.length - 1] = key;
    visit(at, clauses.at(-1) as string, clauses.length - 1);
  }
}

function declareRange(reading: Reading, start: number, access: Root['access'], isFetched: boolean): void {
  const { tokens, ranges, roots } = reading;
  const path = pathAt(tokens, start);
  if (tokens[start]?.kind === 'computed') reading.isComputed = true;
  const [first = '', ...rest] = path;
  const from = rest.length > 0 ? ranges.get(first.toLowerCase()) : undefined;
  let end = start + path.length * 2 - 1;
  if (path.length === 0 || tokens[end]?.key === '(' || (!from && !/^[A-Z]/.test(path.at(-1) ?? '') && rest.length > 0))
    return;
  const root = from?.root ?? { entity: path.join('.'), access, reads: [], writes: [], includes: [], isNarrow: true };
  const range = { root, path: from ? [...from.path, ...rest] : [] };
  if (!from) roots.push(root);
  else if (isFetched) root.includes.push(range.path.join('.'));
  else root.reads.push([...range.path, '*'].join('.'));
  if (tokens[end]?.key === 'as') end++;
  if (isWord(tokens[end])) ranges.set((tokens[end++] as Token).text.toLowerCase(), range);
  for (let at = start; at < end; at++) reading.declaring.add(at);
}

function declareRanges(reading: Reading): void {
  const { tokens } = reading;
  forEachToken(tokens, (at, clause) => {
    const [before, key, next] = [tokens[at - 1]?.key, tokens[at]?.key, tokens[at + 1]?.key];
    if (before === '.') return;
    if (at === 0 && (key === 'update' || (key === 'delete' && next !== 'from')))
      declareRange(reading, 1, key === 'update' ? 'write' : 'delete', false);
    else if (key === 'into') declareRange(reading, at + 1, 'write', false);
    else if (key === 'join') declareRange(reading, at + (next === 'fetch' ? 2 : 1), 'read', next === 'fetch');
    else if (clause === 'from' && (key === 'from' || key === ','))
      declareRange(reading, at + 1, before === 'delete' ? 'delete' : 'read', false);
  });
}

function notePaths({ tokens, ranges, roots, declaring }: Reading): void {
  const [main] = roots;
  if (main?.access === 'read' && tokens[0]?.key !== 'select') main.isNarrow = false;
  forEachToken(tokens, (at, clause, depth) => {
    const before = tokens[at - 1]?.key ?? '';
    if (mayHoldNames(tokens, at)) for (const root of roots) root.isNarrow = false;
    const written = declaring.has(at) || before === '.' ? [] : pathAt(tokens, at);
    const range = ranges.get(written[0]?.toLowerCase() ?? '');
    const root = range?.root ?? (isColumn(tokens, at) && written.length > 0 ? main : undefined);
    if (!root) return;
    const path = (range ? [...range.path, ...written.slice(1)] : written).join('.');
    const isCounted = tokens[before === 'distinct' ? at - 3 : at - 2]?.key === 'count';
    const isSelected = (clause === 'select' && depth === 0) || (clause === 'call' && !isCounted);
    if (isSelected && path) root.includes.push(path);
    else if (isSelected) root.isNarrow = false;
    const isAlias = range && written.length === 1;
    if (!isAlias) (clause === 'set' && /^(set|,)$/.test(before) ? root.writes : root.reads).push(path);
  });
}

/** A query needs no import for the entities that it names. */
export function entityNamed(file: FrameworkFile, within: JavaType, name: string): JavaType | undefined {
  const imported = typeNamed(file, within, name);
  if (imported && isEntity(imported)) return imported;
  return firstDefined(filesOfClass(file.workspace, name), (path) => {
    const type = typeAt(file, { path, symbol: name });
    return type && isEntity(type) ? type : undefined;
  });
}

/** Says whether it names any entity. */
export function readJpql(file: FrameworkFile, place: CodePlace, within: JavaType, text: string): boolean {
  const tokens = tokenize(text.replace(/[:?]#\{[^{}]*\}/g, '?'));
  const reading: Reading = { tokens, roots: [], ranges: new Map(), declaring: new Set(), isComputed: false };
  declareRanges(reading);
  notePaths(reading);
  for (const { entity: name, ...access } of reading.roots) {
    const entity = entityNamed(file, within, name);
    if (entity) noteAccess(file, place, entity, { ...access, isBulk: true });
    else file.query(place, { ...access, on: { model: name } });
  }
  if (reading.isComputed && reading.roots.length > 0) noteUnknownEntity(file, place);
  return reading.roots.length > 0;
}
