// The names of nodes, read once and kept for as long as they are true.

import type { SymbolKind } from '../api/types/impact.js';
import type { NamedKind } from '../model/edges.js';
import { getOrCreate } from '../support/collections.js';
import type { Database } from '../support/sqlite.js';
import type { Derived } from './derived.js';
import type { Graph } from './graph/graph.js';
import type { Snapshot } from './snapshot.js';
import { type NodeName, storedNames, storedNamesNear } from './store/symbols.js';

/** Ids are given in the order of a file's symbols, so one that is asked for is seldom the only one of its neighbours. */
const NEIGHBOURS = 32;

interface UsedNames {
  byKind: Map<NamedKind, Map<string, number>>;
  graph: Graph;
  /** How much of the graph's log is accounted for. */
  read: number;
}

export interface NodeNames {
  of(snapshot: Snapshot, node: number): NodeName | undefined;
  kindOfSymbol(snapshot: Snapshot, node: number): SymbolKind | undefined;
  used(snapshot: Snapshot, kind: NamedKind): ReadonlyMap<string, number>;
}

export function nodeNames(db: Database): NodeNames {
  // An id is never given to another name, but a symbol may change its kind.
  const known: Derived<Map<number, NodeName>> = {
    build: () => new Map(),
    update(names, { symbols, removed }) {
      for (const id of symbols) names.delete(id);
      return removed.size > NEIGHBOURS ? undefined : names;
    },
  };
  const of: NodeNames['of'] = (snapshot, node) => {
    const names = snapshot.get(known);
    const kept = names.get(node);
    if (kept || node === 0 || snapshot.byId.has(node)) return kept;
    const first = node - (node % NEIGHBOURS);
    for (const name of storedNamesNear(db, first, first + NEIGHBOURS)) names.set(name[0], name);
    return names.get(node);
  };
  const used: Derived<UsedNames> = {
    build: (snapshot) => ({ byKind: new Map(), graph: snapshot.graph(), read: snapshot.graph().log.length }),
    update({ byKind, graph, read }, _delta, snapshot) {
      if (graph !== snapshot.graph()) return undefined;
      for (const node of new Set(graph.log.slice(read))) {
        const [, name = '', kind = '', isSymbol = 1] = (!graph.fileOf(node) && of(snapshot, node)) || [];
        if (!isSymbol && byKind.get(kind)?.has(name) !== graph.incoming.count(node) > 0) byKind.delete(kind);
      }
      return { byKind, graph, read: graph.log.length };
    },
  };
  return {
    of,
    kindOfSymbol(snapshot, node) {
      const name = of(snapshot, node);
      return name?.[3] ? (name[2] as SymbolKind) : undefined;
    },
    used(snapshot, kind) {
      const { byKind, graph } = snapshot.get(used);
      // A name stays in the index after its last use goes.
      return getOrCreate(
        byKind,
        kind,
        () => new Map(storedNames(db, kind).filter(([, node]) => graph.incoming.count(node) > 0)),
      );
    },
  };
}

/** Something that is worked out from the names of one kind alone, and kept while they are the same. */
export function fromNames<Value>(
  kind: NamedKind,
  build: (names: ReadonlyMap<string, number>) => Value,
): (snapshot: Snapshot) => Value {
  const kept = new WeakMap<object, Value>();
  return (snapshot) => {
    const names = snapshot.namedNodes(kind);
    if (!kept.has(names)) kept.set(names, build(names));
    return kept.get(names) as Value;
  };
}
