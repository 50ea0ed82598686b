// The routes that a change reaches, as an answer lists them.

import type { ReachedRoute } from '../../api/types/routes.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Radius } from '../reach/dependents.js';
import { nodesOfFiles } from '../reach/files.js';
import type { Seeds } from '../reach/reach.js';
import { type Start, startsFor } from '../reach/starts.js';
import { walkSymbols } from '../reach/symbols.js';
import { describeRoute, type RouteNode } from './routes.js';

/** Those that are certain come first. */
export function reachedRoutes(
  snapshot: Snapshot,
  seeds: Seeds,
  { running }: Radius,
  routes: readonly RouteNode[],
): ReachedRoute[] {
  if (routes.length === 0) return [];
  const { files, known } = seeds;
  const starts: Pick<Start, 'nodes' | 'skips'>[] = [
    { nodes: nodesOfFiles(snapshot, files) },
    ...startsFor(snapshot, seeds).filter(({ isPossible }) => !isPossible),
  ];
  const certain = new Set(
    starts.flatMap(({ nodes, skips }) => walkSymbols(snapshot, nodes, { types: false, eager: true, skips }).nodes),
  );
  // `routes` are all that could matter to a test, which for a column is more than its dependents lead to.
  const isNarrow = files.length === 0 && known.some(({ endsThere }) => endsThere);
  const described = routes
    .filter(({ provision }) => !isNarrow || running.has(snapshot.graph().from(provision)))
    .map(
      (route): ReachedRoute => ({
        ...describeRoute(snapshot, route),
        confidence: certain.has(snapshot.graph().from(route.provision)) ? 'exact' : 'possible',
      }),
    );
  return described.sort((a, b) => Number(a.confidence === 'possible') - Number(b.confidence === 'possible'));
}
