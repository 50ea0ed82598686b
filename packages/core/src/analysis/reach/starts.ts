// The places from which the walks for a change start, in groups that are each walked alike.

import { modelsIn } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import type { KnownDependent, Seeds } from './reach.js';
import type { SymbolWalk } from './symbols.js';

export interface Start extends Pick<SymbolWalk, 'skips'> {
  nodes: number[];
  /** How many steps between files lie behind them already. */
  depth: number;
  isPossible: boolean;
  /**
   * Calls by a bare name are listed, but lead no further. A column has many users, and a few such steps from each would
   * come to the whole project.
   */
  isCautious: boolean;
}

/** For the users that a change comes back to from a linked repository. */
function startsOfReturns(users: readonly KnownDependent[]): Omit<Start, 'isCautious'>[] {
  const groups = new Map<string, Omit<Start, 'isCautious'>>();
  for (const { node, depth, possible: isPossible = false } of users)
    if (node !== undefined && depth !== undefined)
      getOrCreate(groups, `${depth} ${isPossible}`, () => ({ nodes: [] as number[], depth, isPossible })).nodes.push(
        node,
      );
  return [...groups.values()];
}

export function startsFor(snapshot: Snapshot, { nodes, known, origins, fields }: Seeds): Start[] {
  const graph = snapshot.graph();
  const entersType = (edge: number): boolean =>
    modelsIn(snapshot).has(graph.from(edge)) || (graph.kind(edge) === Edge.contains && fields.has(graph.to(edge)));
  return [false, true].flatMap((ofColumn) => {
    const all = known.filter((user) => !user.endsThere && Boolean(user.ofColumn) === ofColumn);
    const users = all.filter(({ depth }) => depth === undefined);
    const certain = (isOwn: boolean): number[] =>
      users.flatMap(({ file, node, possible }) => (!possible && origins.has(file) === isOwn ? (node ?? []) : []));
    const groups = [
      {
        nodes: [...nodes.filter((node) => fields.has(node) === ofColumn), ...certain(true)],
        depth: 0,
        isPossible: false,
      },
      { nodes: certain(false), depth: 1, isPossible: false },
      { nodes: users.flatMap(({ node, possible }) => (possible ? (node ?? []) : [])), depth: 1, isPossible: true },
      ...startsOfReturns(all),
    ];
    const manner = { isCautious: ofColumn, skips: ofColumn ? entersType : undefined };
    return groups.flatMap((group): Start[] => (group.nodes.length > 0 ? [{ ...group, ...manner }] : []));
  });
}
