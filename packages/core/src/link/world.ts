// Everything that linking may know about the project. It notes each question, failed ones too.
import { dirname, relative, resolve, sep } from 'node:path';
import type { PathLookup, PathPart } from '../files/path-index.js';
import { joinPath, stemOf } from '../files/paths.js';
import { repositoryTop } from '../files/repositories.js';
import type { Expr } from '../model/expr.js';
import type { Declaration, Extension, Surface } from '../model/facts.js';
import type { Language, Workspace } from '../model/language.js';
import type { MemberKey } from '../model/members.js';
import { keyText, namespaceOf, withoutNamespace } from '../model/members.js';
import type { CodeSites, Term } from '../model/sites.js';
import { getOrCreate } from '../support/collections.js';
import { BEYOND_REPOSITORY, Lookup, lookupKey, pathSeed } from './lookups.js';
import type { Draft } from './wiring/drafts.js';

/** One state of the project: the index, or the index with some files as they used to be. */
export interface WorldSource {
  root: string;
  paths: PathLookup;
  languageOf(path: string): Language | undefined;
  surface(path: string): Surface | undefined;
  text(path: string): string | undefined;
  definitions(path: string): CodeSites['definitions'];
  /** Linking itself makes these, so they may change between one file and the next. */
  drafts(id: string): readonly Draft[];
  providers(key: string): { path: string; value: string }[];
}

/** A file's surface, ready for look-ups. Read `symbols` and `exports` only through functions that note the question. */
export interface Module extends Pick<Surface, 'starExports' | 'openScopes' | 'moduleValue'> {
  path: string;
  seed: number;
  language: Language;
  symbols: Map<string, Declaration>;
  /** By `keyText`. */
  exports: Map<string, { key: MemberKey; expr: Expr }>;
  extensions: readonly Extension[];
  /** `symbols` by their parent, each with its short name. Made on first use. */
  members?: Map<string, [string, Declaration][]>;
}

export const exportOf = ({ exports }: Module, key: MemberKey): Expr | undefined => exports.get(keyText(key))?.expr;

export interface World extends Workspace {
  /** Undefined for a file without facts. */
  module(path: string): Module | undefined;
  note(lookup: number, subject: string, module?: Module): void;
  definition(module: Module, name: string): Term | undefined;
  drafts(id: string): readonly Draft[];
  /** Runs `work` and returns the keys of all that it asked. */
  record(work: () => void): Int32Array;
  /** The keys of all that it has been asked outside of `record`. */
  unrecorded(): Int32Array;
  /** Drops all that it has memoised on the strength of these lookups, whose answers have changed. */
  forget(keys: ReadonlySet<number>): void;
}

/**
 * The lookups that one piece of work made. Those of a memoised piece are referred to and not copied, since many files
 * share the same few hundred lookups of configs.
 */
interface Asked {
  keys: Set<number>;
  memos: Set<Asked>;
}

function flatten(asked: Asked): Int32Array {
  const all = new Set([asked]);
  for (const { keys, memos } of all) {
    for (const key of keys) asked.keys.add(key);
    for (const memo of memos) all.add(memo);
  }
  return Int32Array.from(asked.keys);
}

function foldersUpToRepository(root: string): string[] {
  const top = repositoryTop(root) ?? root;
  const folders: string[] = [];
  for (let at = root; at !== top; at = dirname(at)) folders.push(joinPath(folders.at(-1) ?? '', '..'));
  return folders;
}

function loadModule(source: WorldSource, path: string): Module | undefined {
  const language = source.languageOf(path);
  const surface = language && source.surface(path);
  if (!language || !surface) return undefined;
  const { starExports, openScopes, moduleValue } = surface;
  const symbols = new Map(surface.symbols.map((symbol) => [symbol.name, symbol]));
  const exports = surface.exports.map(([name, value]) => ({
    key: { name, namespace: namespaceOf(value) },
    expr: withoutNamespace(value),
  }));
  return {
    path,
    seed: pathSeed(path),
    language,
    symbols,
    exports: new Map(exports.map((entry) => [keyText(entry.key), entry])),
    extensions: surface.extensions ?? [],
    starExports,
    openScopes,
    moduleValue,
    members: undefined,
  };
}

export function createWorld(source: WorldSource): World {
  const { root, paths } = source;
  const modules = new Map<string, { module: Module | undefined; key: number }>();
  const memos = new Map<string, { value: unknown; asked: Asked }>();
  const definitions = new Map<Module, Map<string, Term>>();
  const foldersAboveRoot = foldersUpToRepository(root);
  const beyondRepository = '../'.repeat(foldersAboveRoot.length + 1);
  let asked: Asked = { keys: new Set(), memos: new Set() };

  const note = (lookup: number, subject: string, module?: Module): void => {
    asked.keys.add(lookupKey(lookup, subject, module?.seed));
  };
  const apart = <T>(work: () => T): { value: T; asked: Asked } => {
    const outer = asked;
    asked = { keys: new Set(), memos: new Set() };
    try {
      return { value: work(), asked };
    } finally {
      asked = outer;
    }
  };
  const group = (lookup: number, part: PathPart, key: string): readonly string[] => {
    note(lookup, key);
    return paths.with(part, key);
  };
  const memo = <T>(key: string, compute: () => T): T => {
    let entry = memos.get(key);
    if (!entry) {
      entry = apart(compute);
      memos.set(key, entry);
    }
    asked.memos.add(entry.asked);
    return entry.value as T;
  };

  return {
    note,
    memo,
    definition(module, name) {
      note(Lookup.definition, name, module);
      return getOrCreate(definitions, module, () => new Map(source.definitions(module.path))).get(name);
    },
    drafts(id) {
      note(Lookup.drafts, id);
      return source.drafts(id);
    },
    record: (work) => flatten(apart(work).asked),
    unrecorded: () => flatten(asked),
    forget(keys) {
      const verdicts = new Map<Asked, boolean>();
      const restsOnThem = (one: Asked): boolean =>
        getOrCreate(
          verdicts,
          one,
          () => [...one.keys].some((key) => keys.has(key)) || [...one.memos].some(restsOnThem),
        );
      for (const [name, entry] of memos) if (restsOnThem(entry.asked)) memos.delete(name);
    },
    foldersAboveRoot,
    has(path) {
      note(Lookup.stem, stemOf(path));
      return paths.has(path);
    },
    variants: (path) => group(Lookup.stem, 'stem', stemOf(path)),
    filesIn: (folder) => group(Lookup.filesIn, 'folder', folder),
    filesNamed: (name) => group(Lookup.filesNamed, 'name', name),
    filesUnder: (folder) =>
      memo(`files under ${folder}`, () => {
        note(Lookup.filesUnder, folder);
        return paths.under(folder);
      }),
    providers: (key) =>
      memo(`providers ${key}`, () => {
        note(Lookup.providers, key);
        return source.providers(key);
      }),
    read: (path) =>
      memo(`text ${path}`, () => {
        note(Lookup.text, path);
        return source.text(path);
      }),
    join(...parts) {
      const path = joinPath(...parts);
      // Such a path may come back in by the folder's name, which another checkout does not share.
      if (path.startsWith(beyondRepository)) note(Lookup.text, BEYOND_REPOSITORY);
      return path.startsWith('..') ? relative(root, resolve(root, path)).replaceAll(sep, '/') : path;
    },
    module(path) {
      const { module, key } = getOrCreate(modules, path, () => ({
        module: loadModule(source, path),
        key: lookupKey(Lookup.module, '', pathSeed(path)),
      }));
      asked.keys.add(key);
      return module;
    },
  };
}
