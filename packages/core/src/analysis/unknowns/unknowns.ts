// Where the graph stops, as far as that bears on one answer.
import { folderOf, foldersAbove, isInside, joinPath, nameOf, stemOf } from '../../files/paths.js';
import { governedScope, isCode, languageOf } from '../../frameworks/registry.js';
import { fileGraphOf, Tie } from '../../index/graph/file-graph.js';
import type { IndexView } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { ANY_FILE, type UnknownFact } from '../../model/facts.js';
import { compareText } from '../../support/collections.js';
import { isInert } from '../tests/governed.js';
import { isUnlistedFolder, unreadSubmodules, unreadUsers } from './unread.js';

export interface Unknown {
  path: string;
  line: number;
  reason: string;
}

export interface StoredUnknown extends Unknown {
  fileId: number;
  scope: UnknownFact['scope'];
  hint: string | null;
}

function storedUnknowns(view: IndexView): StoredUnknown[] {
  return view.cached('unknowns', () => {
    const stored = view.db
      .sql<StoredUnknown>(
        "SELECT file_id AS fileId, path, line, reason, scope, hint FROM unknowns JOIN files ON files.id = file_id WHERE scope != 'tables'",
      )
      .all();
    for (const { id, path, skipped } of view.byId.values()) {
      if (!skipped || languageOf(path)?.depth !== 'graph') continue;
      // A bundle's imports are long since resolved, so it hides no dependency on the project's source.
      const scope = skipped === 'minified' ? 'file' : 'project';
      stored.push({
        fileId: id,
        path,
        line: 1,
        reason: `was skipped as ${skipped}, so its imports are not known`,
        scope,
        hint: null,
      });
    }
    return stored;
  });
}

/** Why the graph cannot tell who uses a file, if it cannot. */
function blindSpot(view: IndexView, path: string): string | undefined {
  if (isUnlistedFolder(path)) return 'may have changed in any way, so every test is selected';
  const language = languageOf(path);
  if (language?.depth === 'declarations')
    return `${language.name} has no graph, so what depends on this file is not known`;
  if (governedScope(path)) return 'configures how other files are built or tested, which the graph does not follow';
  const file = view.byPath.get(path);
  const isImported = file && view.graph().incoming.of(file.id).length > 0;
  // A document's imports say nothing of who reads it.
  return (language && !language.holdsCode) || isImported || isInert(path)
    ? undefined
    : 'is in a language or format that has no graph, so code that reads or runs it is not known';
}

export function blindSpots(view: IndexView, paths: readonly string[]): Unknown[] {
  const own = paths.flatMap((path) => {
    const reason = blindSpot(view, path);
    return reason ? [{ path, line: 1, reason }] : [];
  });
  return [...own, ...unreadUsers(view, paths)];
}

/** These files and the barrels that hand on their exports: an import that may mean a barrel may mean them. */
const withBarrels = (view: IndexView, files: Iterable<number>): Set<number> =>
  fileGraphOf(view.graph()).closure(files, Tie.reexports);

/** Configs with aliases that could not be read. A file that only tests import, or nothing, may be where one leads. */
function unreadAliases(view: IndexView, files: ReadonlySet<number>): StoredUnknown[] {
  const configs = storedUnknowns(view).filter(({ scope }) => scope === 'unimported');
  if (configs.length === 0) return [];
  const links = fileGraphOf(view.graph());
  const isImported = (id: number): boolean =>
    links.incoming.of(id).some((link) => !view.isTest(view.file(links.from(link))));
  const unimported = [...files].map(view.file).filter((file) => !view.isTest(file) && !isImported(file.id));
  return configs.filter(({ path }) => {
    const home = foldersAbove(path).find((folder) => view.byPath.has(joinPath(folder, 'package.json'))) ?? '';
    return unimported.some((file) => file.path !== path && isInside(file.path, home) && isSourceFor(file.path, path));
  });
}

/** Whether a file is source that an import in, or an alias from, the other file could mean. */
const isSourceFor = (path: string, other: string): boolean =>
  isCode(path) && languageOf(path)?.resolve === languageOf(other)?.resolve;

/** Signs that these files have users whom the graph lacks: they declare globals, or an unresolved import bears their name. */
export function hiddenUsers(view: IndexView, files: ReadonlySet<number>): Unknown[] {
  const globals = storedUnknowns(view).filter(({ fileId, scope }) => scope === 'users' && files.has(fileId));
  const imports = gapsReaching(view, withBarrels(view, files)).filter(({ hint }) => hint !== null);
  return sortUnknowns([...globals, ...imports, ...unreadAliases(view, files)]);
}

function sortUnknowns(unknowns: readonly Unknown[]): Unknown[] {
  const distinct = new Map(
    unknowns.map(({ path, line, reason }) => [`${path} ${line} ${reason}`, { path, line, reason }]),
  );
  return [...distinct.values()].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason),
  );
}

/** The gaps in the target's own files first, then those elsewhere that could hide a dependency on anything reached. */
export function unknownsFor(view: IndexView, own: readonly FileEntry[], reached: Iterable<number>): Unknown[] {
  const ownIds = new Set(own.map((file) => file.id));
  const languages = new Set(own.map((file) => languageOf(file.path)).filter((language) => language?.depth === 'graph'));
  const isElsewhere = ({ fileId, path, hint }: StoredUnknown): boolean => {
    const language = languageOf(path);
    const isForeign = languages.size > 0 && language?.depth === 'graph' && !languages.has(language);
    return (hint !== null || !ownIds.has(fileId)) && !isForeign;
  };
  return [
    ...sortUnknowns(storedUnknowns(view).filter(({ fileId, hint }) => hint === null && ownIds.has(fileId))),
    ...sortUnknowns(gapsReaching(view, new Set([...withBarrels(view, ownIds), ...reached])).filter(isElsewhere)),
    ...sortUnknowns(unreadAliases(view, ownIds)),
    ...unreadSubmodules(view, own),
  ];
}

/** The gaps that may hide a dependency on one of these files: those that could mean any file, or one of such a name. */
export function gapsReaching(view: IndexView, files: ReadonlySet<number>): StoredUnknown[] {
  const gaps = view.cached('project gaps', () => {
    const open = storedUnknowns(view).filter(({ scope }) => scope === 'project');
    const named = new Map(open.flatMap(({ hint }) => (hint === null ? [] : [[plainName(hint), [] as number[]]])));
    if (named.size > 0) for (const { id, path } of view.byId.values()) named.get(plainName(importName(path)))?.push(id);
    return open.map((gap) => ({ gap, candidates: named.get(plainName(gap.hint ?? '')) ?? [] }));
  });
  const mayMeanAny = ({ hint, path }: StoredUnknown): boolean => {
    if (hint !== ANY_FILE) return hint === null;
    for (const id of files) if (isSourceFor(view.file(id).path, path)) return true;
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
