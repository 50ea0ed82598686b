// The methods that may stand behind a call of an interface's member, where types satisfy interfaces without saying so.

import { folderOf } from '../../files/paths.js';
import { altersSymbols } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Graph } from '../../index/graph/graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { semanticsOf } from './members.js';
import { packagesOf } from './packages.js';

const containerOf = (graph: Graph, member: number): number => graph.from(graph.containerEdge(member));

/** A signature in an interface, which has no code to run. */
export function isInterfaceMember(snapshot: Snapshot, member: number): boolean {
  const graph = snapshot.graph();
  return graph.containerEdge(member) >= 0 && snapshot.symbols.kindOf(containerOf(graph, member)) === 'interface';
}

/** The methods that have the same bare name as this one, itself included. */
function namesakesOf(graph: Graph, method: number): readonly number[] {
  const toName = graph.outgoing
    .of(method)
    .find((edge) => graph.kind(edge) === Edge.overrides && graph.fileOf(graph.to(edge)) === 0);
  return toName === undefined ? [] : graph.overriders(graph.to(toName));
}

/** Names a type by its folder, because Go spreads one type's methods over the files of a package. */
function typeKey(snapshot: Snapshot, type: number): string {
  return `${folderOf(snapshot.file(snapshot.graph().fileOf(type)).path)} ${snapshot.nameOf(type)}`;
}

/** The types that extend or embed one. A method may stand in another file than its type, below a symbol of that name. */
function heirsOf(snapshot: Snapshot, type: number): number[] {
  const graph = snapshot.graph();
  const declarations =
    snapshot.symbols.kindOf(type) === 'extension'
      ? snapshot.symbols
          .named(snapshot.nameOf(type))
          .flatMap(({ id }) => (typeKey(snapshot, id) === typeKey(snapshot, type) ? id : []))
      : [];
  return [type, ...declarations].flatMap((node) =>
    Array.from(
      graph.incoming.of(node).filter((edge) => graph.kind(edge) === Edge.extends),
      (edge) => graph.from(edge),
    ),
  );
}

const LINES = keptUnless(altersSymbols, () => new Map<number, string[]>());

/** The types that have a method, as their own or inherited. */
function typesHaving(snapshot: Snapshot, method: number): string[] {
  const own = containerOf(snapshot.graph(), method);
  return getOrCreate(snapshot.get(LINES), own, () => {
    const types = new Set([own]);
    for (const type of types) for (const heir of heirsOf(snapshot, type)) types.add(heir);
    return [...types].map((type) => typeKey(snapshot, type));
  });
}

function findImplementations(snapshot: Snapshot, member: number): number[] {
  const graph = snapshot.graph();
  if (!semanticsOf(snapshot, member).types.structural || !isInterfaceMember(snapshot, member)) return [];
  const file = graph.fileOf(member);
  const packages = packagesOf(snapshot);
  const withCode = (methods: readonly number[]): number[] =>
    methods.filter((other) => !isInterfaceMember(snapshot, other));
  const isNear = (other: number): boolean => !packages.areStrangers(file, graph.fileOf(other));
  const near = withCode(namesakesOf(graph, member).filter(isNear));
  const candidates = near.length > 0 ? near : withCode(namesakesOf(graph, member));
  // If some class says `implements Store`, the project declares its implementations, and a class that merely has the
  // same methods is not one.
  if (graph.overriders(member).some((other) => candidates.includes(other))) return [];
  const required = graph
    .withMembers(containerOf(graph, member))
    .map((sibling) => namesakesOf(graph, sibling))
    .filter((methods) => methods.length > 0)
    .map((methods) => (near.length > 0 ? methods.filter(isNear) : methods))
    .map((methods) => new Set(methods.flatMap((method) => typesHaving(snapshot, method))));
  return candidates.filter((candidate) =>
    typesHaving(snapshot, candidate).some((type) => required.every((types) => types.has(type))),
  );
}

const IMPLEMENTATIONS = keptUnless(altersSymbols, () => new Map<number, number[]>());

/** The methods of the types that have every method of this member's interface. Empty for any other symbol. */
export function implicitImplementations(snapshot: Snapshot, member: number): readonly number[] {
  if (namesakesOf(snapshot.graph(), member).length < 2) return [];
  const known = snapshot.get(IMPLEMENTATIONS);
  return getOrCreate(known, member, () => findImplementations(snapshot, member));
}
