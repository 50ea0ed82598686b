// From what a user typed to files, symbols or a table.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type * as Levenshtein from 'fastest-levenshtein';
import { isInside, nameOf, stemOf } from '../files/paths.js';
import { ifPresent } from '../files/read.js';
import { isCode } from '../frameworks/registry.js';
import { compareText } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { lazyModule } from '../support/lazy.js';
import type { IndexView } from './snapshot.js';
import type { FileEntry } from './store/files.js';
import { type IndexedSymbol, namedNodes, symbolsIn, symbolsNamed } from './store/symbols.js';

export type Target =
  | { kind: 'file'; label: string; file: FileEntry }
  | { kind: 'folder'; label: string; files: FileEntry[] }
  | { kind: 'symbol'; label: string; file: FileEntry; symbol: IndexedSymbol }
  | { kind: 'table'; label: string; name: string; node: number };

const MAX_TARGET_LENGTH = 4096;
const MAX_LISTED = 12;
const loadLevenshtein = lazyModule<typeof Levenshtein>('fastest-levenshtein');

/** Up to five candidates, by how near `keyOf` each is to what was wanted. */
export function nearMatches(
  wanted: string,
  candidates: Iterable<string>,
  keyOf = (text: string): string => text,
): string[] {
  const { distance } = loadLevenshtein();
  const key = keyOf(wanted).toLowerCase();
  const near: { candidate: string; score: number }[] = [];
  for (const candidate of candidates) {
    const other = keyOf(candidate).toLowerCase();
    const apart = key.length > 2 && other.includes(key) && other !== key ? 2 : distance(key, other);
    if (apart <= Math.max(2, key.length / 3)) near.push({ candidate, score: apart * 3 + distance(wanted, candidate) });
  }
  near.sort((a, b) => a.score - b.score || compareText(a.candidate, b.candidate));
  return near.slice(0, 5).map(({ candidate }) => candidate);
}

function notFound(message: string, near: string[]): CographError {
  return new CographError('NOT_FOUND', near.length > 0 ? `${message} Did you mean: ${near.join(', ')}?` : message);
}

function realPath(absolute: string): string {
  const parent = dirname(absolute);
  return (
    ifPresent(() => realpathSync.native(absolute)) ??
    (parent === absolute ? absolute : join(realPath(parent), basename(absolute)))
  );
}

/** The root-relative paths that an argument may mean, best first. Empty when it leads outside the root. */
export function pathCandidates(root: string, written: string, cwd: string = root): string[] {
  const text = written.replaceAll('\\', '/');
  const inRoot = (absolute: string): string[] => {
    const path = relative(root, absolute);
    return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? [] : [path.replaceAll(sep, '/')];
  };
  const forms = [resolve(cwd, text), resolve(root, text)].flatMap((absolute) => {
    const real = inRoot(realPath(absolute));
    return real.length === 0 ? [] : [...inRoot(absolute), ...real];
  });
  return [...new Set(forms.flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')]))];
}

function findPath(view: IndexView, candidates: string[]): Target | undefined {
  for (const path of candidates) {
    const file = view.byPath.get(path);
    if (file) return { kind: 'file', label: path, file };
    const files = [...view.byPath.values()].filter((other) => isInside(other.path, path));
    if (files.length > 0) return { kind: 'folder', label: `${path || '.'}/`, files };
  }
  return undefined;
}

function missingPath(view: IndexView, written: string, candidates: string[]): CographError {
  if (candidates.length === 0)
    return new CographError('OUTSIDE_ROOT', `${written} is outside the project at ${view.root}.`);
  if (![...view.byPath.keys()].some(isCode)) {
    return new CographError(
      'NO_SOURCE',
      `There are no source files in ${view.root}. Name the project's folder with --root.`,
    );
  }
  if (candidates.some((path) => existsSync(join(view.root, path)))) {
    const why = 'it is empty, ignored by git or cograph.json, a secret, behind a symlink, or part of another worktree';
    return notFound(`${written} is not indexed: ${why}.`, []);
  }
  const near = nearMatches(candidates.at(-1) ?? written, view.byPath.keys(), (path) => nameOf(stemOf(path)));
  return notFound(`There is no ${written} in ${view.root}.`, near);
}

export const symbolLabel = ({ path, name }: IndexedSymbol): string => `${path}#${name}`;

function onlySymbol(view: IndexView, name: string, found: IndexedSymbol[]): Target | undefined {
  const whole = found.filter((symbol) => symbol.name === name);
  const isOneFile = found.every(({ fileId }) => fileId === found[0]?.fileId);
  const [symbol, ...others] = isOneFile && whole.length === 1 ? whole : found;
  if (!symbol) return undefined;
  if (others.length === 0)
    return { kind: 'symbol', label: symbolLabel(symbol), file: view.file(symbol.fileId), symbol };
  const listed = found.slice(0, MAX_LISTED).map((candidate) => `\n  ${symbolLabel(candidate)}`);
  const more = found.length > MAX_LISTED ? `\n  and ${found.length - MAX_LISTED} more` : '';
  throw new CographError('AMBIGUOUS', `${name} names ${found.length} symbols. Give one of:${listed.join('')}${more}`);
}

function findInFile(view: IndexView, file: FileEntry, name: string): Target {
  const symbols = symbolsIn(view, file.id);
  const target = onlySymbol(
    view,
    name,
    symbols.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`)),
  );
  if (target) return target;
  const names = symbols.map((symbol) => symbol.name);
  const elsewhere = symbolsNamed(view, name).slice(0, 5).map(symbolLabel);
  const near = [...nearMatches(name, names, (text) => text.slice(text.lastIndexOf('.') + 1)), ...elsewhere];
  throw notFound(`${file.path} declares no ${name}.`, near.length > 0 ? near : names.slice(0, MAX_LISTED));
}

export function findTable(view: IndexView, written: string): Target | undefined {
  const tables = namedNodes(view, 'table');
  const name = tables.has(written)
    ? written
    : [...tables.keys()].find((other) => other.toLowerCase() === written.toLowerCase());
  const node = name === undefined ? undefined : tables.get(name);
  return name === undefined || node === undefined ? undefined : { kind: 'table', label: `table:${name}`, name, node };
}

function findByName(view: IndexView, name: string): Target {
  const tableName = name.replace(/^table:/, '');
  const table = findTable(view, tableName);
  // A constant that defines a table usually has the table's name, and then the table is what is meant.
  const symbols = tableName === name ? symbolsNamed(view, name) : [];
  const isTable = table && symbols.every(({ kind }) => kind !== 'function' && kind !== 'class');
  const target = isTable ? table : onlySymbol(view, name, symbols);
  if (target) return target;
  const known = view.db.sql<{ name: string }>('SELECT DISTINCT short_name AS name FROM symbols').all();
  const near = [
    ...nearMatches(tableName, [...namedNodes(view, 'table').keys(), ...known.map((row) => row.name)]),
    ...nearMatches(name, view.byPath.keys(), (path) => nameOf(stemOf(path))),
  ];
  throw notFound(`No file, symbol or table is named ${name} in ${view.root}.`, near.slice(0, 6));
}

/** A target is a file, a folder, `path#Symbol`, a symbol's name, a table's name or `table:name`. */
export function resolveTarget(view: IndexView, written: string, cwd?: string): Target {
  if (!written.trim() || written.length > MAX_TARGET_LENGTH || written.includes('\0')) {
    throw new CographError(
      'INVALID_INPUT',
      `Name a file, folder, symbol or table, in at most ${MAX_TARGET_LENGTH} characters.`,
    );
  }
  const candidates = pathCandidates(view.root, written, cwd);
  const place = findPath(view, candidates);
  if (place) return place;
  // A private member is written `path#Class.#name`.
  const [, path, name] = /^(.*?[^.])#((?:[^#/]|(?<=\.)#)+)$/.exec(written) ?? [];
  if (path && name) {
    const holders = pathCandidates(view.root, path, cwd);
    const holder = findPath(view, holders);
    if (holder?.kind === 'file') return findInFile(view, holder.file, name);
    throw missingPath(view, path, holders);
  }
  const looksLikeFile = /[\\/]/.test(written) || candidates.some((candidate) => existsSync(join(view.root, candidate)));
  const isFileName = (isCode(written) || written.endsWith('.json')) && symbolsNamed(view, written).length === 0;
  if (looksLikeFile || isFileName || ![...view.byPath.keys()].some(isCode))
    throw missingPath(view, written, candidates);
  return findByName(view, written);
}
