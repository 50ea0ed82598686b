// From what a user typed to files, symbols or a table.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { nameOf, stemOf } from '../files/paths.js';
import { ifPresent } from '../files/read.js';
import { isCode } from '../frameworks/registry.js';
import { NodeKind } from '../model/edges.js';
import { firstDefined } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { MAX_LISTED, nearMatches, notFound } from './near-matches.js';
import type { Snapshot } from './snapshot.js';
import type { FileEntry } from './store/files.js';
import type { IndexedSymbol } from './store/symbols.js';
import { findColumnTarget, findTable, type TableTarget } from './table-targets.js';

export type Target =
  | { kind: 'file'; label: string; file: FileEntry }
  | { kind: 'folder'; label: string; files: FileEntry[] }
  | { kind: 'symbol'; label: string; file: FileEntry; symbol: IndexedSymbol }
  | TableTarget;

const MAX_TARGET_LENGTH = 4096;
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

function findPath(snapshot: Snapshot, candidates: string[]): Target | undefined {
  for (const path of candidates) {
    const file = snapshot.byPath.get(path);
    if (file) return { kind: 'file', label: path, file };
    const files = snapshot.paths.under(path).flatMap((other) => snapshot.byPath.get(other) ?? []);
    if (files.length > 0) return { kind: 'folder', label: `${path || '.'}/`, files };
  }
  return undefined;
}

const hasCode = ({ byPath }: Snapshot): boolean =>
  firstDefined(byPath.keys(), (path) => isCode(path) || undefined) ?? false;

function missingPath(snapshot: Snapshot, written: string, candidates: string[]): CographError {
  if (candidates.length === 0)
    return new CographError('OUTSIDE_ROOT', `${written} is outside the project at ${snapshot.root}.`);
  if (!hasCode(snapshot)) {
    return new CographError(
      'NO_SOURCE',
      `There are no source files in ${snapshot.root}. Name the project's folder with --root.`,
    );
  }
  if (candidates.some((path) => existsSync(join(snapshot.root, path)))) {
    const why = 'it is empty, ignored by git or cograph.json, a secret, behind a symlink, or part of another worktree';
    return notFound(`${written} is not indexed: ${why}.`, []);
  }
  const near = nearMatches(candidates.at(-1) ?? written, snapshot.byPath.keys(), (path) => nameOf(stemOf(path)));
  return notFound(`There is no ${written} in ${snapshot.root}.`, near);
}

export const symbolLabel = ({ path, name }: IndexedSymbol): string => `${path}#${name}`;

function onlySymbol(snapshot: Snapshot, name: string, found: IndexedSymbol[]): Target | undefined {
  const whole = found.filter((symbol) => symbol.name === name);
  const isOneFile = found.every(({ fileId }) => fileId === found[0]?.fileId);
  const [symbol, ...others] = isOneFile && whole.length === 1 ? whole : found;
  if (!symbol) return undefined;
  if (others.length === 0)
    return { kind: 'symbol', label: symbolLabel(symbol), file: snapshot.file(symbol.fileId), symbol };
  const listed = found.slice(0, MAX_LISTED).map((candidate) => `\n  ${symbolLabel(candidate)}`);
  const more = found.length > MAX_LISTED ? `\n  and ${found.length - MAX_LISTED} more` : '';
  throw new CographError('AMBIGUOUS', `${name} names ${found.length} symbols. Give one of:${listed.join('')}${more}`);
}

function findInFile(snapshot: Snapshot, file: FileEntry, name: string): Target {
  const symbols = snapshot.symbols.inFile(file.id);
  const found = symbols.filter((symbol) => symbol.name === name || symbol.name.endsWith(`.${name}`));
  const others = found.filter(({ isField }) => !isField);
  const target = onlySymbol(snapshot, name, others.length > 0 ? others : found);
  if (target) return target;
  const names = symbols.map((symbol) => symbol.name);
  const elsewhere = snapshot.symbols.named(name).slice(0, 5).map(symbolLabel);
  const near = [...nearMatches(name, names, (text) => text.slice(text.lastIndexOf('.') + 1)), ...elsewhere];
  throw notFound(`${file.path} declares no ${name}.`, near.length > 0 ? near : names.slice(0, MAX_LISTED));
}

function findByName(snapshot: Snapshot, name: string): Target {
  const tableName = name.replace(/^table:/, '');
  const table = findTable(snapshot, tableName);
  // A constant that defines a table usually has the table's name, and then the table is what is meant.
  const symbols = tableName === name ? snapshot.symbols.named(name) : [];
  const isTable = table && symbols.every(({ kind }) => kind !== 'function' && kind !== 'class');
  const fields = snapshot.symbols.fieldsNamed(name);
  // Several types may mirror one row, and then its column is what is meant.
  const member = (): Target | undefined =>
    (fields.length === 1 ? undefined : findColumnTarget(snapshot, name)) ?? onlySymbol(snapshot, name, fields);
  const target = isTable ? table : (onlySymbol(snapshot, name, symbols) ?? member());
  if (target) return target;
  const near = [
    ...nearMatches(tableName, [...snapshot.namedNodes(NodeKind.table).keys(), ...snapshot.symbols.shortNames()]),
    ...nearMatches(name, snapshot.byPath.keys(), (path) => nameOf(stemOf(path))),
  ];
  throw notFound(`No file, symbol or table is named ${name} in ${snapshot.root}.`, near.slice(0, 6));
}

/** A target is a file, a folder, `path#Symbol`, a symbol's name, a table's name, `table:name` or `column:table.name`. */
export function resolveTarget(snapshot: Snapshot, written: string, cwd?: string): Target {
  if (!written.trim() || written.length > MAX_TARGET_LENGTH || written.includes('\0')) {
    throw new CographError(
      'INVALID_INPUT',
      `Name a file, folder, symbol or table, in at most ${MAX_TARGET_LENGTH} characters.`,
    );
  }
  const column = written.startsWith('column:') && findColumnTarget(snapshot, written);
  if (column) return column;
  const candidates = pathCandidates(snapshot.root, written, cwd);
  const place = findPath(snapshot, candidates);
  if (place) return place;
  // A private member is written `path#Class.#name`, and an inline handler `path#GET /users`.
  const [, path, name] = /^(.*?[^.])#((?:[^#/]|(?<=\.)#)+|[A-Z,]+ [^#]+)$/.exec(written) ?? [];
  if (path && name) {
    const holders = pathCandidates(snapshot.root, path, cwd);
    const holder = findPath(snapshot, holders);
    if (holder?.kind === 'file') return findInFile(snapshot, holder.file, name);
    throw missingPath(snapshot, path, holders);
  }
  const looksLikeFile =
    (/[\\/]/.test(written) && snapshot.symbols.named(written).length === 0) ||
    candidates.some((candidate) => existsSync(join(snapshot.root, candidate)));
  const namesakes = [...snapshot.symbols.named(written), ...snapshot.symbols.fieldsNamed(written)];
  const isFileName = (isCode(written) || written.endsWith('.json')) && namesakes.length === 0;
  if (looksLikeFile || isFileName || !hasCode(snapshot)) throw missingPath(snapshot, written, candidates);
  return findByName(snapshot, written);
}
