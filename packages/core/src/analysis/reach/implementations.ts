// The methods that may stand behind a call of an interface's member, where types satisfy interfaces without saying so.
import { folderOf } from '../../files/paths.js';
import type { Graph } from '../../index/graph/graph.js';
import type { IndexView } from '../../index/snapshot.js';
import { nameOfNode, symbolById } from '../../index/store/symbols.js';
import { Edge } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import { semanticsOf } from './members.js';

const containerOf = (graph: Graph, member: number): number => graph.from(graph.containerEdge(member));

/** A signature in an interface, which has no code to run. */
export function isInterfaceMember(view: IndexView, member: number): boolean {
  const graph = view.graph();
  return graph.containerEdge(member) >= 0 && symbolById(view, containerOf(graph, member))?.kind === 'interface';
}

/** The methods that have the same bare name as this one, itself included. */
function namesakesOf(graph: Graph, method: number): readonly number[] {
  const toName = graph.outgoing
    .of(method)
    .find((edge) => graph.kind(edge) === Edge.overrides && graph.fileOf(graph.to(edge)) === 0);
  return toName === undefined ? [] : graph.overriders(graph.to(toName));
}

/** Names a type by its folder, because Go spreads one type's methods over the files of a package. */
function typeKey(view: IndexView, type: number): string {
  return `${folderOf(view.file(view.graph().fileOf(type)).path)} ${nameOfNode(view, type)}`;
}

/** For each type, those that extend or embed it. */
function heirsByType(view: IndexView): Map<string, Set<string>> {
  return view.cached('heirs', () => {
    const graph = view.graph();
    const heirs = new Map<string, Set<string>>();
    graph.forEachEdge((edge) => {
      if (graph.kind(edge) !== Edge.extends || !graph.fileOf(graph.to(edge))) return;
      getOrCreate(heirs, typeKey(view, graph.to(edge)), () => new Set()).add(typeKey(view, graph.from(edge)));
    });
    return heirs;
  });
}

/** The types that have one of these methods, as their own or inherited. */
function typesHaving(view: IndexView, methods: readonly number[]): Set<string> {
  const types = new Set(methods.map((method) => typeKey(view, containerOf(view.graph(), method))));
  for (const type of types) for (const heir of heirsByType(view).get(type) ?? []) types.add(heir);
  return types;
}

function findImplementations(view: IndexView, member: number): number[] {
  const graph = view.graph();
  if (!semanticsOf(view, member).types.structural || !isInterfaceMember(view, member)) return [];
  const candidates = namesakesOf(graph, member).filter((other) => !isInterfaceMember(view, other));
  // Where classes do name the interface, those are its implementations, and a look-alike is chance.
  if (graph.overriders(member).some((other) => candidates.includes(other))) return [];
  const required = graph
    .withMembers(containerOf(graph, member))
    .map((sibling) => namesakesOf(graph, sibling))
    .filter((methods) => methods.length > 0)
    .map((methods) => typesHaving(view, methods));
  return candidates.filter((candidate) =>
    [...typesHaving(view, [candidate])].some((type) => required.every((types) => types.has(type))),
  );
}

/** The methods of the types that have every method of this member's interface. Empty for any other symbol. */
export function implicitImplementations(view: IndexView, member: number): readonly number[] {
  if (namesakesOf(view.graph(), member).length < 2) return [];
  const known = view.cached('implicit implementations', () => new Map<number, number[]>());
  return getOrCreate(known, member, () => findImplementations(view, member));
}
