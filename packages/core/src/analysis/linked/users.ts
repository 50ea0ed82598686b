// Who in other repositories uses each node of one.

import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import { writtenName } from '../../model/fields.js';
import type { SymbolRef } from '../../model/traced.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { containerOf, overridden } from '../openings/usage.js';
import { CALL_OR_REFERENCE, isConstructor, semanticsOf } from '../reach/members.js';
import { consumersOf } from './imports.js';
import { memberKey, packageTies } from './package-ties.js';
import type { Repository } from './system.js';
import type { Tie } from './tie.js';
import type { View } from './view.js';
import { wiringTies } from './wiring-ties.js';

export const packageTiesInto = (view: View, owner: Repository): Tie[] =>
  consumersOf(view, owner).flatMap((user) => packageTies(view, user).ties.filter((tie) => tie.owner === owner.mount));

/** Finds the nodes of a repository. A symbol that the index lacks gives its file. */
export function nodeFinder({ snapshot }: Repository): (ref: SymbolRef) => number | undefined {
  const files = new Map<number, Map<string, number>>();
  const symbolsIn = (file: number): Map<string, number> =>
    getOrCreate(files, file, () => new Map(snapshot.symbols.inFile(file).map(({ name, id }) => [name, id])));
  return ({ path, symbol }) => {
    const file = snapshot.byPath.get(path)?.id;
    return file === undefined || symbol === '' ? file : (symbolsIn(file).get(symbol) ?? file);
  };
}

export interface Users {
  byNode: ReadonlyMap<number, Tie[]>;
  /** With the calls that name a base's member, and may come to this one. */
  of(node: number): Tie[];
  /**
   * The uses of a member's name on values of no known type. Unless the member `isAsked` about, they count only for a method
   * with a telling name, and in a repository that names its class.
   */
  byName(member: number, isAsked: boolean): Tie[];
  /** For a `contains` edge: whether other repositories show that the method runs only when it is called. */
  isCalledByName(containment: number): boolean;
}

const isMethodIn = (snapshot: Snapshot, node: number): boolean =>
  snapshot.symbols.kindOf(node) === 'method' && !isConstructor(snapshot, node);

const isDispatched = ({ bits }: Tie): boolean =>
  CALL_OR_REFERENCE.has(bits) && !(bits & (Flag.direct | Flag.typeOnly | Flag.eager));

interface TiesByNode {
  byNode: Map<number, Tie[]>;
  /** By class: the flags of the `contains` edges to those of its methods that another repository calls. */
  called: Map<number, number[]>;
  /** By class: the repositories that name it or a member. */
  namers: Map<number, Set<string>>;
}

function tiesByNode(view: View, owner: Repository): TiesByNode {
  const { snapshot } = owner;
  const graph = snapshot.graph();
  const nodeAt = nodeFinder(owner);
  const found: TiesByNode = { byNode: new Map(), called: new Map(), namers: new Map() };
  for (const tie of [...packageTiesInto(view, owner), ...wiringTies(view, owner)]) {
    const node = nodeAt(tie.to);
    if (node !== undefined) pushTo(found.byNode, node, tie);
  }
  const isCall = ({ bits }: Tie): boolean => (bits & KIND_MASK) === Edge.calls && !(bits & Flag.possible);
  for (const [node, ties] of found.byNode) {
    const type = containerOf(snapshot, node);
    if (type && ties.some(isCall) && isMethodIn(snapshot, node))
      pushTo(found.called, type, graph.bits(graph.containerEdge(node)));
    for (const { user } of ties) getOrCreate(found.namers, type || node, () => new Set<string>()).add(user);
  }
  return found;
}

export function usersIn(view: View, owner: Repository): Users {
  const { snapshot } = owner;
  const graph = snapshot.graph();
  const { byNode, called, namers } = view.keep(`users ${owner.mount}`, () => tiesByNode(view, owner));
  const consumers = consumersOf(view, owner);
  const tiesAt = (node: number): Tie[] => byNode.get(node) ?? [];
  const isMethod = (node: number): boolean => isMethodIn(snapshot, node);
  return {
    byNode,
    of: (node) =>
      byNode.size === 0 ? [] : [...tiesAt(node), ...overridden(snapshot, node).flatMap(tiesAt).filter(isDispatched)],
    byName(member, isAsked) {
      const type = consumers.length > 0 ? containerOf(snapshot, member) : 0;
      if (!type || (!isAsked && !namers.has(type)) || isConstructor(snapshot, member)) return [];
      const to = { path: snapshot.file(graph.fileOf(member)).path, symbol: snapshot.nameOf(member) };
      const { family, standardValues } = semanticsOf(snapshot, member);
      if (!isAsked && (!isMethod(member) || standardValues.isCommonMethod?.(writtenName(to.symbol)))) return [];
      return consumers
        .filter(({ mount }) => isAsked || namers.get(type)?.has(mount))
        .flatMap((user) => packageTies(view, user).byName.get(memberKey(family, to.symbol)) ?? [])
        .map((site): Tie => ({ ...site, owner: owner.mount, to, by: 'package' }));
    },
    // In its own repository nothing calls a client's methods, so a framework is taken to run each whenever the class is used.
    isCalledByName: (edge) =>
      (called.get(graph.from(edge))?.includes(graph.bits(edge)) ?? false) && isMethod(graph.to(edge)),
  };
}
