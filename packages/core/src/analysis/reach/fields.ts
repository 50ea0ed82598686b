// The code that may use a field, on a value whose type is not known.

import { isCode, LANGUAGES } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import type { Declaration } from '../../model/facts.js';
import { apartFromMethods, writtenName } from '../../model/fields.js';
import { CALL_OR_REFERENCE, runsWithContainer, semanticsOf } from './members.js';
import type { KnownDependent, Seeds } from './reach.js';
import { sightFrom } from './sight.js';

const FAMILIES = [...new Set(LANGUAGES.map(({ semantics }) => semantics.family))];

/** Where fields have names of their own, the plain name is that of the methods. */
function nameNodes(snapshot: Snapshot, name: string, family: string): number[] {
  const hasOwnNames = LANGUAGES.some(
    ({ semantics }) => semantics.family === family && semantics.members.fieldsStandApart,
  );
  const node = snapshot.namedNodes(NodeKind.method(family)).get(hasOwnNames ? apartFromMethods(name) : name);
  return node === undefined ? [] : [node];
}

/** The edges of all reads and writes of a member of this name, in any language unless some families are given. */
export function usesByName(snapshot: Snapshot, name: string, families: readonly string[] = FAMILIES): number[] {
  const graph = snapshot.graph();
  const isUse = (edge: number): boolean =>
    graph.kind(edge) === Edge.references && !(graph.bits(edge) & (Flag.eager | Flag.typeOnly | Flag.structural));
  return families
    .flatMap((family) => nameNodes(snapshot, name, family))
    .flatMap((node) => [...graph.incoming.of(node)].filter(isUse));
}

/** Whether the same place is known to mean a field of that name, whose value alone is unknown. */
function isBound(snapshot: Snapshot, edge: number, name: string): boolean {
  const graph = snapshot.graph();
  const isSamePlace = (other: number): boolean =>
    graph.line(other) === graph.line(edge) && !((graph.bits(other) ^ graph.bits(edge)) & Flag.writes);
  return graph.outgoing
    .of(graph.from(edge))
    .filter(isSamePlace)
    .some((other) => {
      const to = graph.to(other);
      if (graph.bits(other) & Flag.possible || writtenName(snapshot.nameOf(to)) !== name) return false;
      return snapshot.symbols.kindOf(to) === 'property';
    });
}

/** The edges of the code that may use a field of that name, which is or was declared in that file. */
export function possibleUses(snapshot: Snapshot, file: number, field: string): number[] {
  const graph = snapshot.graph();
  const name = writtenName(field);
  const nodes = nameNodes(snapshot, name, semanticsOf(snapshot, file).family);
  // A call may be of what the field holds.
  const isUse = (edge: number): boolean =>
    CALL_OR_REFERENCE.has(graph.bits(edge)) && !(graph.bits(edge) & (Flag.eager | Flag.typeOnly | Flag.structural));
  return nodes.flatMap((node) =>
    [...graph.incoming.of(node)].filter((edge) => isUse(edge) && !isBound(snapshot, edge, name)),
  );
}

/** As with a method, such a use leads further only from a file that could come by an object of the field's type. */
function possibleUsers(snapshot: Snapshot, type: number, field: string): KnownDependent[] {
  const graph = snapshot.graph();
  const file = graph.fileOf(type);
  const typeOnly =
    semanticsOf(snapshot, type).types.erased && /^(interface|type)$/.test(snapshot.symbols.kindOf(type) ?? '');
  const edges = possibleUses(snapshot, file, field);
  const sees = edges.length > 0 && !typeOnly ? sightFrom(snapshot, [file]).sees : undefined;
  return edges.map((edge) => {
    const node = graph.from(edge);
    const kind = graph.bits(edge) & Flag.writes ? 'writes_field' : 'reads_field';
    const step = {
      kind,
      line: graph.line(edge),
      symbol: snapshot.nameOf(node),
      toPath: snapshot.file(file).path,
      toSymbol: field,
    };
    const home = graph.fileOf(node);
    return { file: home, node: sees?.(home, file) ? node : undefined, typeOnly, possible: true, step };
  });
}

const typeOf = (snapshot: Snapshot, field: number): number =>
  snapshot.graph().from(snapshot.graph().containerEdge(field));

/** The fields among these symbols. Those that stand for a column have had their users found as that column's. */
function plainFields(snapshot: Snapshot, { fields }: Seeds, symbols: readonly IndexedSymbol[]): IndexedSymbol[] {
  return symbols.filter(
    ({ id, kind }) => kind === 'property' && !fields.has(id) && isCode(snapshot.file(snapshot.graph().fileOf(id)).path),
  );
}

function seedPossibleUsers(snapshot: Snapshot, seeds: Seeds, type: number, field: string): void {
  for (const user of possibleUsers(snapshot, type, field)) seeds.known.push(user);
}

const isPartOfType = (snapshot: Snapshot, { id, isField }: IndexedSymbol): boolean =>
  isField === 1 && runsWithContainer(snapshot, snapshot.graph().containerEdge(id));

/** A field that is about to change reaches those who name it. Those who only have its type are possibly affected. */
export function seedTargetFields(snapshot: Snapshot, seeds: Seeds, targets: readonly IndexedSymbol[]): void {
  for (const field of plainFields(snapshot, seeds, targets)) {
    const node = typeOf(snapshot, field.id);
    seedPossibleUsers(snapshot, seeds, node, field.name);
    if (!isPartOfType(snapshot, field)) continue;
    const { id, fileId: file, path: toPath, name: toSymbol, startLine: line } = field;
    const step = { kind: 'contains', line, symbol: snapshot.nameOf(node), toPath, toSymbol };
    seeds.fields.add(id);
    seeds.known.push({ file, node, typeOnly: false, possible: true, step });
  }
}

/** A field that has changed alters its type too: what constructs it, and what reads it whole. */
export function seedChangedFields(snapshot: Snapshot, seeds: Seeds): void {
  const changed = seeds.nodes.flatMap((node) => snapshot.symbols.byId(node) ?? []);
  for (const field of plainFields(snapshot, seeds, changed)) {
    const type = typeOf(snapshot, field.id);
    seedPossibleUsers(snapshot, seeds, type, field.name);
    if (isPartOfType(snapshot, field) && !seeds.nodes.includes(type)) seeds.nodes.push(type);
  }
}

/** Of a file's symbols as they were, the fields that are gone from a type that is still there. */
export function seedLostFields(
  snapshot: Snapshot,
  seeds: Seeds,
  old: readonly Declaration[],
  current: readonly IndexedSymbol[],
): void {
  const byName = new Map(current.map((symbol) => [symbol.name, symbol]));
  for (const { name, kind, parent = '' } of old) {
    const type = kind === 'property' && !byName.has(name) ? byName.get(parent) : undefined;
    if (type && isCode(type.path)) seedPossibleUsers(snapshot, seeds, type.id, name);
  }
}
