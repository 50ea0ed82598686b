// Why a change reaches a file: the lines that lead from it to the change, each ending where the next begins.

import type { ChainStep } from '../../api/types/impact.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Flag } from '../../model/edges.js';
import { firstDefined } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { stepOf } from './dependents.js';
import { nodesOfFiles } from './files.js';
import type { Arrival, Reach, Seeds, Trail } from './reach.js';
import { sightFrom } from './sight.js';
import { walkSymbols } from './symbols.js';

function chainStep(snapshot: Snapshot, edge: number, cause: number): ChainStep {
  const graph = snapshot.graph();
  const step = { path: snapshot.file(graph.fileOf(graph.from(edge))).path, ...stepOf(snapshot, edge, cause) };
  return graph.bits(edge) & Flag.possible ? { ...step, possible: true } : step;
}

/** The step from the symbol where one step ends to another of that file, where the next begins. */
function bridge(snapshot: Snapshot, from: number, next: ChainStep): ChainStep[] {
  const graph = snapshot.graph();
  const symbol = snapshot.nameOf(from);
  if (symbol === next.symbol) return [];
  const line = symbol ? graph.line(graph.containerEdge(from)) : next.line;
  return [{ path: next.path, kind: 'shares_file', line, symbol, toPath: next.path, toSymbol: next.symbol }];
}

/** Gives the chain of a file. It is empty for one that is not in `reach`. */
export function chainFinder(snapshot: Snapshot, seeds: Seeds, reach: Reach): (file: number) => ChainStep[] {
  const graph = snapshot.graph();
  const changed = new Set(seeds.nodes);
  // A walk also starts from the users of a table, or of code that is gone. Their own step comes last.
  const lastSteps = new Map(
    seeds.known
      .toReversed()
      .map(({ file, node, step, possible }) => [
        node,
        { path: snapshot.file(file).path, ...step, ...(possible && { possible }) },
      ]),
  );
  const follow = ({ edge, cause }: Arrival, { edges, causes }: Trail): ChainStep[] => {
    const chain = [chainStep(snapshot, edge, cause)];
    let node = cause;
    for (; causes.get(node); node = causes.get(node))
      chain.push(chainStep(snapshot, edges.get(node), causes.get(node)));
    const last = changed.has(node) ? undefined : lastSteps.get(node);
    return last ? [...chain, last] : chain;
  };
  // A whole file's dependents are found from file to file, but most of them have a way from symbol to symbol too.
  const bySymbols = once((): Reach[] => {
    const nodes = nodesOfFiles(snapshot, seeds.files);
    return [undefined, sightFrom(snapshot, nodes)].map(
      (plausible) => walkSymbols(snapshot, nodes, { types: true, eager: true, plausible }).reach,
    );
  });
  const chainOf = (file: number, arrival: Arrival | undefined): ChainStep[] => {
    const chain: ChainStep[] = [];
    for (let [at, here, end] = [file, arrival, 0]; here; ) {
      const way = here.walk ? (firstDefined(bySymbols(), (found) => found.get(at)) ?? here) : here;
      const steps = way.trail
        ? follow(way, way.trail)
        : [
            way.step
              ? { path: snapshot.file(at).path, ...way.step, ...(way.possible && { possible: way.possible }) }
              : chainStep(snapshot, way.edge, way.cause),
          ];
      chain.push(...(end ? bridge(snapshot, end, steps[0] as ChainStep) : []), ...steps);
      if (!way.walk) break;
      end = way.cause;
      at = graph.fileOf(end);
      here = way.walk.get(at);
    }
    return chain;
  };
  return (file) => chainOf(file, reach.get(file));
}
