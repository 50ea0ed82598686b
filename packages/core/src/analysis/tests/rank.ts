// The selected tests in order: the one that exercises the change most directly comes first.

import type { RankedTest } from '../../api/types/impact.js';
import { folderOf, nameOf, sharedFolderLength } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import { compareText } from '../../support/collections.js';
import { describeArrival, type Radius } from '../reach/dependents.js';
import type { Seeds } from '../reach/reach.js';
import { ENTERED } from './record/select.js';
import type { Selection } from './select.js';

/** `shares` for `shares.ts`, `shares.test.ts`, `test_shares.py` and `SharesTests.java`; for `shares/index.ts` too. */
function subjectOf(path: string): string {
  const words = (nameOf(path).split('.')[0] ?? '').replace(/^[tT]ests?_?|_?([tT]ests?|[sS]pec|IT)$/g, '');
  return (/^(index|mod|__init__)$/.test(words) ? nameOf(folderOf(path)) : words).replace(/[-_]/g, '').toLowerCase();
}

/** How many lines of a test lead straight into the changed code. */
function directUses(snapshot: Snapshot, { files, nodes }: Seeds): Map<number, number> {
  const graph = snapshot.graph();
  const uses = new Map<number, number>();
  for (const node of new Set([...nodes, ...files.flatMap((file) => graph.withMembers(file))])) {
    for (const edge of graph.incoming.of(node)) {
      const file = graph.fileOf(graph.from(edge));
      uses.set(file, (uses.get(file) ?? 0) + 1);
    }
  }
  return uses;
}

export interface Ranking extends RankedTest {
  /** Lowest first. */
  order: number[];
}

export function rankTests(snapshot: Snapshot, seeds: Seeds, selection: Selection, { reach }: Radius): Ranking[] {
  const changed = [...seeds.origins].map((id) => snapshot.file(id).path);
  const subjects = new Set(changed.map(subjectOf));
  const uses = directUses(snapshot, seeds);
  const beyond = 1 + [...selection.keys()].reduce((most, id) => Math.max(most, reach.get(id)?.depth ?? 0), 1);
  return [...selection].map(([id, reason]): Ranking => {
    const { path } = snapshot.file(id);
    const hasEntered = reason.startsWith(ENTERED);
    const test = { path, ...(hasEntered && { hasEntered }) };
    if (seeds.origins.has(id)) return { ...test, why: 'holds the change', depth: 0, order: [0] };
    const arrival = reach.get(id);
    const isNamesake = subjects.has(subjectOf(path));
    const isCertain = hasEntered || arrival?.possible === false;
    const depth = arrival?.depth ?? beyond;
    const step = arrival && describeArrival(snapshot, id, arrival, false).via;
    const way = step && depth > 1 ? `${step}, ${depth} steps from the change` : step;
    const nearness = changed.reduce((most, other) => Math.max(most, sharedFolderLength(other, path)), 0);
    // A test that is named for a changed file stands behind only those that use the change directly.
    const distance = isNamesake ? Math.min(isCertain ? depth : beyond, 1.5) : depth;
    const group = isNamesake || isCertain ? 1 : arrival ? 2 : 3;
    return {
      ...test,
      why: hasEntered && arrival?.possible !== false ? reason : (way ?? reason),
      depth,
      order: [group, distance, Number(!isNamesake), -(uses.get(id) ?? 0), -nearness],
    };
  });
}

function compareRankings(a: Ranking, b: Ranking): number {
  const at = a.order.findIndex((value, index) => value !== b.order[index]);
  return at < 0 ? compareText(a.path, b.path) : (a.order[at] as number) - (b.order[at] ?? 0);
}

/** A test that several changes select keeps its best place. */
export function inOrder(rankings: readonly Ranking[]): RankedTest[] {
  const best = new Map<string, RankedTest>();
  for (const { order: _, ...test } of rankings.toSorted(compareRankings))
    if (!best.has(test.path)) best.set(test.path, test);
  return [...best.values()];
}
