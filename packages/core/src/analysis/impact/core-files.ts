// Why a file may matter more than its dependents alone would say.
import type { CoreRole } from '../../api/types/overview.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { altersFileList, altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge } from '../../model/edges.js';

const CENTRAL_SHARE = 0.05;
const MIN_CENTRAL_USERS = 5;
const ENTRY_NAME = /(^|(^|\/)(src|bin|cmd\/[^/]+)\/)(main|index|server|app|cli|__main__)\.\w+$/;

const SOURCE_FILES = keptUnless(altersFileList, (snapshot) =>
  [...snapshot.byId.values()].filter((file) => file.flags & FileFlag.hasFacts && !snapshot.isTest(file)),
);

export const sourceFiles = (snapshot: Snapshot): FileEntry[] => snapshot.get(SOURCE_FILES);

const TEST_FILES = keptUnless(
  altersFileList,
  ({ byId, isTest }) => new Set([...byId.values()].filter(isTest).map(({ id }) => id)),
);

function directUsers(snapshot: Snapshot, file: number): number {
  const files = snapshot.fileGraph();
  const tests = snapshot.get(TEST_FILES);
  let users = 0;
  for (let at = files.incoming.first(file), end = files.incoming.end(file); at < end; at++) {
    const link = files.incoming.edge(at);
    if (files.bits(link) & (Tie.uses | Tie.through) && !tests.has(files.from(link))) users++;
  }
  return users;
}

const CENTRAL_THRESHOLD = keptUnless(altersGraph, (snapshot) => {
  const counts = Int32Array.from(sourceFiles(snapshot), (file) => directUsers(snapshot, file.id)).sort();
  return Math.max(MIN_CENTRAL_USERS, counts[Math.floor(counts.length * (1 - CENTRAL_SHARE))] ?? 0);
});

/** How many direct users put a file among the most used twentieth. */
export const centralThreshold = (snapshot: Snapshot): number => snapshot.get(CENTRAL_THRESHOLD);

export function isPublished(snapshot: Snapshot, file: number): boolean {
  const graph = snapshot.graph();
  return graph.incoming.of(file).some((edge) => graph.kind(edge) === Edge.publishes);
}

const IS_DECLARED_CORE = keptUnless(
  () => false,
  (snapshot) => patternMatcher(snapshot.config.core),
);

export function coreRoles(snapshot: Snapshot, file: FileEntry): CoreRole[] {
  const roles: CoreRole[] = [];
  if (snapshot.get(IS_DECLARED_CORE)(file.path)) roles.push('declared');
  if (snapshot.isTest(file) || !(file.flags & FileFlag.hasFacts)) return roles;
  const users = directUsers(snapshot, file.id);
  if (users >= MIN_CENTRAL_USERS && users >= centralThreshold(snapshot)) roles.push('central');
  const barrels = snapshot.fileGraph().closure([file.id], Tie.reexports);
  if (isPublished(snapshot, file.id) || (users === 0 && ENTRY_NAME.test(file.path))) roles.push('entry');
  else if ([...barrels].some((barrel) => isPublished(snapshot, barrel))) roles.push('public');
  return roles;
}
