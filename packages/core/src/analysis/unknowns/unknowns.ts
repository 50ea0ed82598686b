// Where the graph stops, as far as that bears on one answer.
import type { Unknown } from '../../api/types/unknowns.js';
import { folderOf, foldersAbove, isInside, joinPath, nameOf, stemOf } from '../../files/paths.js';
import { governedScope, isCode, languageOf } from '../../frameworks/registry.js';
import { perSnapshot } from '../../index/derived.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredUnknown } from '../../index/store/facts.js';
import type { FileEntry } from '../../index/store/files.js';
import { ANY_FILE } from '../../model/unknowns.js';
import { compareText } from '../../support/collections.js';
import { isInert } from '../tests/governed.js';
import { isUnlistedFolder, unreadSubmodules, unreadUsers } from './unread.js';

const byPlace = (a: Unknown, b: Unknown): number =>
  compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason);

/** All that the index holds, in the order of paths and lines. */
export const STORED_UNKNOWNS = perSnapshot(({ facts }) => facts.unknowns().sort(byPlace));

/** Those that bear on dependencies, with one for each source file that was skipped. */
const CODE_UNKNOWNS = perSnapshot((snapshot) => {
  const unknowns = snapshot.get(STORED_UNKNOWNS).filter(({ scope }) => scope !== 'tables');
  for (const { id, path, skipped } of snapshot.byId.values()) {
    if (!skipped || languageOf(path)?.depth !== 'graph') continue;
    // A bundle's imports are long since resolved, so it hides no dependency on the project's source.
    const scope = skipped === 'minified' ? 'file' : 'project';
    const reason = `was skipped as ${skipped}, so its imports are not known`;
    unknowns.push({ code: 'skipped_file', fileId: id, path, line: 1, reason, scope, hint: null });
  }
  return unknowns;
});

const storedUnknowns = (snapshot: Snapshot): StoredUnknown[] => snapshot.get(CODE_UNKNOWNS);

/** Why the graph cannot tell who uses a file, if it cannot. */
function blindSpot(snapshot: Snapshot, path: string): Pick<Unknown, 'code' | 'reason'> | undefined {
  if (isUnlistedFolder(path))
    return { code: 'unread_part', reason: 'may have changed in any way, so every test is selected' };
  const language = languageOf(path);
  if (language?.depth === 'declarations')
    return { code: 'no_graph', reason: `${language.name} has no graph, so what depends on this file is not known` };
  if (governedScope(path)) {
    const reason = 'configures how other files are built or tested, which the graph does not follow';
    return { code: 'config_file', reason };
  }
  const file = snapshot.byPath.get(path);
  const isImported = file && snapshot.graph().incoming.of(file.id).length > 0;
  // A document's imports say nothing of who reads it.
  if ((language && !language.holdsCode) || isImported || isInert(path)) return undefined;
  const reason = 'is in a language or format that has no graph, so code that reads or runs it is not known';
  return { code: 'no_graph', reason };
}

export function blindSpots(snapshot: Snapshot, paths: readonly string[]): Unknown[] {
  const own = paths.flatMap((path) => {
    const spot = blindSpot(snapshot, path);
    return spot ? [{ path, line: 1, ...spot }] : [];
  });
  return [...own, ...unreadUsers(snapshot, paths)];
}

/** These files and the barrels that hand on their exports: an import that may mean a barrel may mean them. */
const withBarrels = (snapshot: Snapshot, files: Iterable<number>): Set<number> =>
  snapshot.fileGraph().closure(files, Tie.reexports);

/** Configs with aliases that could not be read. A file that only tests import, or nothing, may be where one leads. */
function unreadAliases(snapshot: Snapshot, files: ReadonlySet<number>): StoredUnknown[] {
  const configs = storedUnknowns(snapshot).filter(({ scope }) => scope === 'unimported');
  if (configs.length === 0) return [];
  const links = snapshot.fileGraph();
  const isImported = (id: number): boolean =>
    links.incoming.of(id).some((link) => !snapshot.isTest(snapshot.file(links.from(link))));
  const unimported = [...files].map(snapshot.file).filter((file) => !snapshot.isTest(file) && !isImported(file.id));
  return configs.filter(({ path }) => {
    const home = foldersAbove(path).find((folder) => snapshot.byPath.has(joinPath(folder, 'package.json'))) ?? '';
    return unimported.some((file) => file.path !== path && isInside(file.path, home) && isSourceFor(file.path, path));
  });
}

/** Whether a file is source that an import in, or an alias from, the other file could mean. */
const isSourceFor = (path: string, other: string): boolean =>
  isCode(path) && languageOf(path)?.semantics.family === languageOf(other)?.semantics.family;

/** Signs that these files have users whom the graph lacks: they declare globals, or an unresolved import bears their name. */
export function hiddenUsers(snapshot: Snapshot, files: ReadonlySet<number>): Unknown[] {
  const globals = storedUnknowns(snapshot).filter(({ fileId, scope }) => scope === 'users' && files.has(fileId));
  const imports = gapsReaching(snapshot, withBarrels(snapshot, files)).filter(({ hint }) => hint !== null);
  return sortUnknowns([...globals, ...imports, ...unreadAliases(snapshot, files)]);
}

function sortUnknowns(unknowns: readonly Unknown[]): Unknown[] {
  const distinct = new Map(
    unknowns.map(({ path, line, code, reason }) => [`${path} ${line} ${reason}`, { path, line, code, reason }]),
  );
  return [...distinct.values()].sort(byPlace);
}

/** The gaps in the target's own files first, then those elsewhere that could hide a dependency on anything reached. */
export function unknownsFor(snapshot: Snapshot, own: readonly FileEntry[], reached: Iterable<number>): Unknown[] {
  const ownIds = new Set(own.map((file) => file.id));
  const languages = new Set(own.map((file) => languageOf(file.path)).filter((language) => language?.depth === 'graph'));
  const isElsewhere = ({ fileId, path, hint }: StoredUnknown): boolean => {
    const language = languageOf(path);
    const isForeign = languages.size > 0 && language?.depth === 'graph' && !languages.has(language);
    return (hint !== null || !ownIds.has(fileId)) && !isForeign;
  };
  return [
    ...sortUnknowns(storedUnknowns(snapshot).filter(({ fileId, hint }) => hint === null && ownIds.has(fileId))),
    ...sortUnknowns(
      gapsReaching(snapshot, new Set([...withBarrels(snapshot, ownIds), ...reached])).filter(isElsewhere),
    ),
    ...sortUnknowns(unreadAliases(snapshot, ownIds)),
    ...unreadSubmodules(snapshot, own),
  ];
}

/** Each unknown that may hide a dependency, with the files that its hint may mean. */
const PROJECT_GAPS = perSnapshot((snapshot) => {
  const open = storedUnknowns(snapshot).filter(({ scope }) => scope === 'project');
  const named = new Map(open.flatMap(({ hint }) => (hint === null ? [] : [[plainName(hint), [] as number[]]])));
  if (named.size > 0)
    for (const { id, path } of snapshot.byId.values()) named.get(plainName(importName(path)))?.push(id);
  return open.map((gap) => ({ gap, candidates: named.get(plainName(gap.hint ?? '')) ?? [] }));
});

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
