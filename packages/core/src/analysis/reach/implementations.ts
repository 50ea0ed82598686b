// The methods that may stand behind a call of an interface's member, where types satisfy interfaces without saying so.
import { folderOf } from '../../files/paths.js';
import { altersGraph, altersSymbols } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Graph } from '../../index/graph/graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { semanticsOf } from './members.js';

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

const HEIRS = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const heirs = new Map<string, Set<string>>();
  graph.forEachEdge((edge) => {
    if (graph.kind(edge) !== Edge.extends || !graph.fileOf(graph.to(edge))) return;
    getOrCreate(heirs, typeKey(snapshot, graph.to(edge)), () => new Set()).add(typeKey(snapshot, graph.from(edge)));
  });
  return heirs;
});

/** For each type, those that extend or embed it. */
const heirsByType = (snapshot: Snapshot): Map<string, Set<string>> => snapshot.get(HEIRS);

/** The types that have one of these methods, as their own or inherited. */
function typesHaving(snapshot: Snapshot, methods: readonly number[]): Set<string> {
  const types = new Set(methods.map((method) => typeKey(snapshot, containerOf(snapshot.graph(), method))));
  for (const type of types) for (const heir of heirsByType(snapshot).get(type) ?? []) types.add(heir);
  return types;
}

function findImplementations(snapshot: Snapshot, member: number): number[] {
  const graph = snapshot.graph();
  if (!semanticsOf(snapshot, member).types.structural || !isInterfaceMember(snapshot, member)) return [];
  const candidates = namesakesOf(graph, member).filter((other) => !isInterfaceMember(snapshot, other));
  // If some class says `implements Store`, the project declares its implementations, and a class that merely has the
  // same methods is not one.
  if (graph.overriders(member).some((other) => candidates.includes(other))) return [];
  const required = graph
    .withMembers(containerOf(graph, member))
    .map((sibling) => namesakesOf(graph, sibling))
    .filter((methods) => methods.length > 0)
    .map((methods) => typesHaving(snapshot, methods));
  return candidates.filter((candidate) =>
    [...typesHaving(snapshot, [candidate])].some((type) => required.every((types) => types.has(type))),
  );
}

const IMPLEMENTATIONS = keptUnless(altersSymbols, () => new Map<number, number[]>());

/** The methods of the types that have every method of this member's interface. Empty for any other symbol. */
export function implicitImplementations(snapshot: Snapshot, member: number): readonly number[] {
  if (namesakesOf(snapshot.graph(), member).length < 2) return [];
  const known = snapshot.get(IMPLEMENTATIONS);
  return getOrCreate(known, member, () => findImplementations(snapshot, member));
}
