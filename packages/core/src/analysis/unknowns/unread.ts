// What follows for an answer when parts of the project could not be read: a sparse checkout, a submodule that is not
// checked out, a name that is not UTF-8.
import { languageOf } from '../../frameworks/registry.js';
import { fileGraphOf, RUNTIME_TIES } from '../../index/graph/file-graph.js';
import type { IndexView } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { storedUnreadParts, type UnreadPart } from '../../index/store/unread.js';
import { allTests, isInert } from '../tests/governed.js';
import type { Unknown } from './unknowns.js';

const CAUSES: Record<UnreadPart['cause'], { state: string; remedy: string }> = {
  sparse: { state: 'is outside the sparse checkout', remedy: 'add it with `git sparse-checkout add`' },
  submodule: { state: 'is a submodule that is not checked out', remedy: 'run `git submodule update --init`' },
  misnamed: { state: 'has a name that is not valid UTF-8', remedy: 'rename it' },
};

const unreadParts = (view: IndexView): UnreadPart[] => view.cached('unread parts', () => storedUnreadParts(view.db));

function unknownsOf(parts: readonly UnreadPart[], consequence: string): Unknown[] {
  return [...new Map(parts.map((part) => [part.path, part])).values()].map(({ path, cause }) => ({
    path,
    line: 1,
    reason: `${CAUSES[cause].state}, so ${consequence} (${CAUSES[cause].remedy}, or ignore it in cograph.json)`,
  }));
}

/** The parts that may use one of these files. Only code of its own language uses code, but any code may use data. */
function partsThatMayUse(view: IndexView, paths: readonly string[]): UnreadPart[] {
  const parts = unreadParts(view);
  const used = parts.length > 0 ? paths.filter((path) => !isInert(path)).map(languageOf) : [];
  if (used.length === 0) return [];
  if (used.some((language) => language?.depth !== 'graph')) return parts;
  return parts.filter(({ language }) => language === '' || used.some((one) => one?.name === language));
}

const isSubmodule = ({ cause }: UnreadPart): boolean => cause === 'submodule';
const USES_UNKNOWN = 'its code and tests are not in the graph';

/** The project's own code that may use these files unseen. */
export function unreadUsers(view: IndexView, paths: readonly string[]): Unknown[] {
  return unknownsOf(
    partsThatMayUse(view, paths).filter((part) => !isSubmodule(part)),
    USES_UNKNOWN,
  );
}

/** These are kept apart, and do not raise the risk: a submodule seldom uses the project that holds it. */
export function unreadSubmodules(view: IndexView, files: readonly FileEntry[]): Unknown[] {
  const paths = files.map(({ path }) => path);
  return unknownsOf(partsThatMayUse(view, paths).filter(isSubmodule), USES_UNKNOWN);
}

export const unreadTableUsers = (view: IndexView): Unknown[] =>
  unknownsOf(unreadParts(view), 'the tables that it touches are not known');

/** Among the paths of a change, a final slash marks a folder in which nobody can say what changed. */
export const isUnlistedFolder = (path: string): boolean => path.endsWith('/');

/** The files that load one with an import that leads nowhere, and so perhaps into a submodule. */
function loadersOfUnresolved(view: IndexView): Set<number> {
  const rows = view.db.sql<{ id: number }>("SELECT file_id AS id FROM unknowns WHERE scope IN ('file', 'project')");
  const importers = rows.all().map(({ id }) => id);
  return new Set([...importers, ...fileGraphOf(view.graph()).closure(importers, RUNTIME_TIES)]);
}

/** The tests that may reach these paths by way of code that was not read. */
export function testsThroughUnread(view: IndexView, paths: readonly string[]): FileEntry[] {
  if (paths.some(isUnlistedFolder)) return allTests(view);
  const parts = partsThatMayUse(view, paths);
  if (parts.length === 0) return [];
  // An import of the project's own missing code can pass for that of a package, so no test of its language is ruled out.
  const languages = new Set(parts.filter((part) => !isSubmodule(part)).map(({ language }) => language));
  const doubtful = parts.some(isSubmodule) ? loadersOfUnresolved(view) : new Set<number>();
  return allTests(view).filter(
    ({ id, path }) => doubtful.has(id) || languages.has('') || languages.has(languageOf(path)?.name ?? ''),
  );
}
