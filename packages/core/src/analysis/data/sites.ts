// The lines that touch a table or a column. A much-used one has thousands, so they are kept, and made again file by file.
import type { TableSite } from '../../api/types/data.js';
import { type Derived, keptByFile } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag } from '../../model/edges.js';
import { isMigrationPath } from '../../model/tables.js';
import { compareText, firstIndexWhere, getOrCreate } from '../../support/collections.js';

const IS_MIGRATION = keptByFile<boolean>();

export function isMigration(snapshot: Snapshot, edge: number): boolean {
  const graph = snapshot.graph();
  if (graph.bits(edge) & Flag.structural) return true;
  const file = graph.ownerOf(edge);
  const isOfMigration = getOrCreate(snapshot.get(IS_MIGRATION), file, () => isMigrationPath(snapshot.file(file).path));
  return isOfMigration && graph.kind(edge) !== Edge.references;
}

interface Site extends Pick<TableSite, 'path' | 'line' | 'symbol' | 'isTest'> {
  migration: boolean;
  cascade: boolean;
  possible: boolean;
  node: number;
  file: number;
  kind: number;
}

const rank = ({ migration, isTest }: Site): number => (migration ? 2 : Number(isTest));
const weakness = ({ cascade, possible }: Site): number => (possible ? 2 : 0) + (cascade ? 1 : 0);
const RANKS = [0, 1, 2];

const inOrder = (a: Site, b: Site): number =>
  (a.file === b.file ? 0 : compareText(a.path, b.path)) ||
  a.line - b.line ||
  compareText(a.symbol, b.symbol) ||
  weakness(a) - weakness(b);

/** Of the edges at these positions among the incoming ones, in the order of paths and lines. */
function sitesAt(snapshot: Snapshot, [first, end]: [number, number]): Site[] {
  const graph = snapshot.graph();
  const sites: Site[] = [];
  for (let at = first; at < end; at++) {
    const edge = graph.incoming.edge(at);
    const [node, bits] = [graph.from(edge), graph.bits(edge)];
    const file = snapshot.file(graph.fileOf(node));
    sites.push({
      node,
      file: file.id,
      kind: graph.kind(edge),
      path: file.path,
      line: graph.line(edge),
      symbol: snapshot.nameOf(node),
      isTest: snapshot.isTest(file),
      migration: isMigration(snapshot, edge),
      cascade: (bits & Flag.cascade) !== 0,
      possible: (bits & Flag.possible) !== 0,
    });
  }
  return sites.sort(inOrder);
}

/** Beyond this many, it is quicker to start afresh. */
const MAX_FOLLOWED_FILES = 20;
const MAX_KEPT_NODES = 200;

const SITES: Derived<Map<number, Site[]>> = {
  build: () => new Map(),
  update(kept, { relinked, shifted, reclassified, gone }, snapshot) {
    const files = [...relinked, ...shifted, ...reclassified].flatMap((id) => snapshot.byId.get(id)?.path ?? []);
    const paths = new Set([...files, ...gone]);
    if (paths.size > MAX_FOLLOWED_FILES || kept.size > MAX_KEPT_NODES) return undefined;
    for (const [node, sites] of kept) {
      for (const path of paths) {
        const first = firstIndexWhere(sites, (site) => site.path >= path);
        const end = firstIndexWhere(sites, (site) => site.path > path);
        sites.splice(first, end - first, ...sitesAt(snapshot, snapshot.graph().incomingBetween(node, path, path)));
      }
    }
    return kept;
  },
};

/** The product's come first, then those of tests, then those of migrations. */
export function sitesOf(
  snapshot: Snapshot,
  node: number,
  kind: number,
  isOwn?: (node: number) => boolean,
): TableSite[] {
  const { incoming } = snapshot.graph();
  const all = getOrCreate(snapshot.get(SITES), node, () =>
    sitesAt(snapshot, [incoming.first(node), incoming.end(node)]),
  );
  const found: TableSite[] = [];
  let last: Site | undefined;
  for (const wanted of RANKS) {
    for (const one of all) {
      if (one.kind !== kind || rank(one) !== wanted) continue;
      // Two readers of one line, such as those for SQL and for an ORM, may each have found it.
      if (last?.node === one.node && last.line === one.line) continue;
      last = one;
      const site: TableSite = { path: one.path, line: one.line, symbol: one.symbol, isTest: one.isTest };
      if (one.migration) site.migration = true;
      if (isOwn?.(one.node)) site.own = true;
      if (one.cascade) site.cascade = true;
      if (one.possible) site.possible = true;
      found.push(site);
    }
  }
  return found;
}
