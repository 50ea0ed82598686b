// Which of the gaps in other files may hide a user of a given file.
import { folderOf, foldersAbove, isInside, joinPath, nameOf, stemOf } from '../../files/paths.js';
import { lstatIfPresent, readProjectText } from '../../files/read.js';
import { isCode, languageOf } from '../../frameworks/registry.js';
import { altersFileList } from '../../index/delta.js';
import { keptUnless, perSnapshot } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredUnknown } from '../../index/store/facts.js';
import { Edge, Flag } from '../../model/edges.js';
import { ANY_FILE } from '../../model/unknowns.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { CODE_UNKNOWNS } from './stored.js';

/** Whether a file is source that an import in, or an alias from, the other file could mean. */
const isSourceFor = (path: string, other: string): boolean =>
  isCode(path) && languageOf(path)?.semantics.family === languageOf(other)?.semantics.family;

/** The files with an import that may mean any file. */
export const computedImporters = (snapshot: Snapshot): number[] =>
  snapshot
    .get(CODE_UNKNOWNS)
    .flatMap(({ fileId, scope, code }) => (scope === 'unimported' && code !== 'computed_alias' ? [fileId] : []));

/**
 * Computed imports and aliases that may lead to one of these files. They could lead anywhere, but they are there for the
 * files that nothing else imports.
 */
export function gapsToUnimported(snapshot: Snapshot, files: ReadonlySet<number>): StoredUnknown[] {
  const gaps = snapshot.get(CODE_UNKNOWNS).filter(({ scope }) => scope === 'unimported');
  if (gaps.length === 0) return [];
  const links = snapshot.fileGraph();
  const isImported = (id: number): boolean =>
    links.incoming.of(id).some((link) => !snapshot.isTest(snapshot.file(links.from(link))));
  const unimported = [...files].map(snapshot.file).filter((file) => !snapshot.isTest(file) && !isImported(file.id));
  return (unimported.length > 0 ? gaps : []).filter(({ path }) => {
    const { manifests = ['package.json'] } = languageOf(path) ?? {};
    const isPackage = (folder: string): boolean =>
      manifests.some((name) => snapshot.byPath.has(joinPath(folder, name)));
    const home = foldersAbove(path).find(isPackage) ?? '';
    return unimported.some((file) => file.path !== path && isInside(file.path, home) && isSourceFor(file.path, path));
  });
}

/** The computed imports whose fixed start, such as `./plugins/`, takes in one of these files. */
export function patternsMatching(snapshot: Snapshot, files: ReadonlySet<number>): StoredUnknown[] {
  const graph = snapshot.graph();
  const isPattern = (edge: number): boolean =>
    graph.kind(edge) === Edge.imports && (graph.bits(edge) & Flag.possible) !== 0;
  const edges = [...files].flatMap((file) => [...graph.incoming.of(file)].filter(isPattern));
  const places = new Set(edges.map((edge) => `${graph.fileOf(graph.from(edge))} ${graph.line(edge)}`));
  return snapshot
    .get(CODE_UNKNOWNS)
    .filter(({ code, fileId, line }) => code === 'computed_import' && places.has(`${fileId} ${line}`));
}

const BY_IMPORT_NAME = keptUnless(altersFileList, ({ byId }) => {
  const named = new Map<string, number[]>();
  for (const { id, path } of byId.values()) pushTo(named, plainName(importName(path)), id);
  return named;
});

/** Each unknown that may hide a dependency, with the files that its hint may mean. */
const PROJECT_GAPS = perSnapshot((snapshot) =>
  snapshot
    .get(CODE_UNKNOWNS)
    .filter(({ scope }) => scope === 'project')
    .map((gap) => ({
      gap,
      candidates: gap.hint === null ? [] : (snapshot.get(BY_IMPORT_NAME).get(plainName(gap.hint)) ?? []),
    })),
);

/** The gaps that may hide a dependency on one of these files: those that could mean any file, or one of such a name. */
export function gapsReaching(snapshot: Snapshot, files: ReadonlySet<number>): StoredUnknown[] {
  const gaps = snapshot.get(PROJECT_GAPS);
  const mayMeanAny = ({ hint, path }: StoredUnknown): boolean => {
    if (hint !== ANY_FILE) return hint === null;
    for (const id of files) if (isSourceFor(snapshot.file(id).path, path)) return true;
    return false;
  };
  return gaps
    .filter(({ gap, candidates }) => mayMeanAny(gap) || candidates.some((id) => files.has(id)))
    .map(({ gap }) => gap);
}

/** `@utils`, `~utils` and `Utils` are the usual aliases of `utils`. */
const plainName = (name: string): string => name.replace(/^[@~#$]+/, '').toLowerCase();

/** The last part of a specifier that would mean this file. */
function importName(path: string): string {
  const name = nameOf(stemOf(path));
  return name === 'index' || name === '__init__' ? nameOf(folderOf(path)) : name;
}

/** A larger file is taken to name everything. */
const MAX_SCANNED_BYTES = 4 * 1024 * 1024;
const WORDS_OF_UNREAD = perSnapshot(() => new Map<string, Set<string> | undefined>());

/**
 * Whether a file that could not be parsed may use one of these. To do so it must name the file, or one of its symbols
 * where that takes no import.
 */
export function mayName(snapshot: Snapshot, path: string, files: ReadonlySet<number>): boolean {
  const words = getOrCreate(snapshot.get(WORDS_OF_UNREAD), path, () => {
    const isReadable = (lstatIfPresent(`${snapshot.root}/${path}`)?.size ?? 0) <= MAX_SCANNED_BYTES;
    const text = isReadable ? readProjectText(snapshot.root, path) : undefined;
    return text === undefined ? undefined : new Set(text.match(/[\p{L}\p{N}_$]+/gu));
  });
  const has = (name: string): boolean => name.split(/[^\p{L}\p{N}_$]+/u).every((word) => !word || words?.has(word));
  const needsNoImport = languageOf(path)?.semantics.modules.usesLoad;
  return [...files].map(snapshot.file).some((file) => {
    if (file.path === path || !isSourceFor(file.path, path)) return false;
    if (!words || has(importName(file.path))) return true;
    return (
      needsNoImport && snapshot.symbols.inFile(file.id).some(({ name }) => has(name.slice(name.lastIndexOf('.') + 1)))
    );
  });
}
