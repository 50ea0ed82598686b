// What follows for an answer when parts of the project could not be read: a sparse checkout, a submodule that is not
// checked out, a name that is not UTF-8.
import type { Unknown } from '../../api/types/unknowns.js';
import { languageOf } from '../../frameworks/registry.js';
import { perSnapshot } from '../../index/derived.js';
import { RUNTIME_TIES } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import type { UnreadPart } from '../../index/store/unread.js';
import { isInert } from '../tests/governed.js';
import { allTests } from '../tests/suites.js';
import { STORED_UNKNOWNS } from './stored.js';

const CAUSES: Record<UnreadPart['cause'], { state: string; remedy: string }> = {
  sparse: { state: 'is outside the sparse checkout', remedy: 'add it with `git sparse-checkout add`' },
  submodule: { state: 'is a submodule that is not checked out', remedy: 'run `git submodule update --init`' },
  misnamed: { state: 'has a name that is not valid UTF-8', remedy: 'rename it' },
};

const UNREAD_PARTS = perSnapshot(({ facts }) => facts.unreadParts());

function unknownsOf(parts: readonly UnreadPart[], consequence: string): Unknown[] {
  return [...new Map(parts.map((part) => [part.path, part])).values()].map(({ path, cause }) => ({
    path,
    line: 1,
    code: 'unread_part',
    reason: `${CAUSES[cause].state}, so ${consequence} (${CAUSES[cause].remedy}, or ignore it in cograph.json)`,
  }));
}

/** The parts that may use one of these files. Only code of its own language uses code, but any code may use data. */
function partsThatMayUse(snapshot: Snapshot, paths: readonly string[]): UnreadPart[] {
  const parts = snapshot.get(UNREAD_PARTS);
  const used = parts.length > 0 ? paths.filter((path) => !isInert(path)).map(languageOf) : [];
  if (used.length === 0) return [];
  if (used.some((language) => language?.depth !== 'graph')) return parts;
  return parts.filter(({ language }) => language === '' || used.some((one) => one?.name === language));
}

const isSubmodule = ({ cause }: UnreadPart): boolean => cause === 'submodule';
const USES_UNKNOWN = 'its code and tests are not in the graph';

/** The project's own code that may use these files unseen. */
export function unreadUsers(snapshot: Snapshot, paths: readonly string[]): Unknown[] {
  return unknownsOf(
    partsThatMayUse(snapshot, paths).filter((part) => !isSubmodule(part)),
    USES_UNKNOWN,
  );
}

/** These are kept apart, and do not raise the risk: a submodule seldom uses the project that holds it. */
export function unreadSubmodules(snapshot: Snapshot, files: readonly FileEntry[]): Unknown[] {
  const paths = files.map(({ path }) => path);
  return unknownsOf(partsThatMayUse(snapshot, paths).filter(isSubmodule), USES_UNKNOWN);
}

export const unreadTableUsers = (snapshot: Snapshot): Unknown[] =>
  unknownsOf(snapshot.get(UNREAD_PARTS), 'the tables that it touches are not known');

/** Among the paths of a change, a final slash marks a folder in which nobody can say what changed. */
export const isUnlistedFolder = (path: string): boolean => path.endsWith('/');

/** The files that load one with an import that leads nowhere, and so perhaps into a submodule. */
function loadersOfUnresolved(snapshot: Snapshot): Set<number> {
  const open = snapshot.get(STORED_UNKNOWNS).filter(({ scope }) => scope === 'file' || scope === 'project');
  const importers = open.map(({ fileId }) => fileId);
  return new Set([...importers, ...snapshot.fileGraph().closure(importers, RUNTIME_TIES)]);
}

/** The tests that may reach these paths by way of code that was not read. */
export function testsThroughUnread(snapshot: Snapshot, paths: readonly string[]): FileEntry[] {
  if (paths.some(isUnlistedFolder)) return allTests(snapshot);
  const parts = partsThatMayUse(snapshot, paths);
  if (parts.length === 0) return [];
  // An import of the unread code looks like that of an installed package, so any test in its language may use it.
  const languages = new Set(parts.filter((part) => !isSubmodule(part)).map(({ language }) => language));
  const doubtful = parts.some(isSubmodule) ? loadersOfUnresolved(snapshot) : new Set<number>();
  return allTests(snapshot).filter(
    ({ id, path }) => doubtful.has(id) || languages.has('') || languages.has(languageOf(path)?.name ?? ''),
  );
}
