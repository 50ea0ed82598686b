// Why a file may matter more than its dependents alone would say.
import type { CoreRole } from '../../api/types/overview.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { altersFileList } from '../../index/delta.js';
import { type Derived, keptUnless } from '../../index/derived.js';
import { type FileGraph, Tie } from '../../index/graph/file-graph.js';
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

interface Centrality {
  links: FileGraph;
  /** How much of the links' log is accounted for. */
  read: number;
  /** By source file. */
  users: Map<number, number>;
  /** By a number of users, how many files have it. */
  histogram: number[];
}

function count({ users, histogram }: Centrality, file: number, own: number): void {
  const old = users.get(file);
  if (old !== undefined) (histogram[old] as number)--;
  while (histogram.length <= own) histogram.push(0);
  (histogram[own] as number)++;
  users.set(file, own);
}

const CENTRALITY: Derived<Centrality> = {
  build(snapshot) {
    const links = snapshot.fileGraph();
    const centrality: Centrality = { links, read: links.log.length, users: new Map(), histogram: [] };
    for (const { id } of sourceFiles(snapshot)) count(centrality, id, directUsers(snapshot, id));
    return centrality;
  },
  update(kept, delta, snapshot) {
    const { links, read, users } = kept;
    if (links !== snapshot.fileGraph() || altersFileList(delta)) return undefined;
    for (const file of new Set(links.log.slice(read)))
      if (users.has(file)) count(kept, file, directUsers(snapshot, file));
    return { ...kept, read: links.log.length };
  },
};

/** How many direct users put a file among the most used twentieth. */
export function centralThreshold(snapshot: Snapshot): number {
  const { users, histogram } = snapshot.get(CENTRALITY);
  let below = Math.floor(users.size * (1 - CENTRAL_SHARE));
  const threshold = histogram.findIndex((files) => {
    below -= files;
    return below < 0;
  });
  return Math.max(MIN_CENTRAL_USERS, threshold);
}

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
