// What the index has to tell the type checker, and what it needs to ask.
import { languageOf } from '../../frameworks/registry.js';
import { currentWorld } from '../../index/current-world.js';
import { perSnapshot } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import type { ScriptFile, Site, SymbolName } from '../../languages/typescript/checker/protocol.js';
import { typescript } from '../../languages/typescript/index.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';

const METHOD_NAMES = NodeKind.method(typescript.semantics.family);

export const isScript = (path: string): boolean => languageOf(path)?.name === typescript.name;
export const lastName = (symbol: string): string => symbol.slice(symbol.lastIndexOf('.') + 1);
export const siteKey = ({ path, line, name }: Site): string => `${path}:${line} ${name}`;
export const labelOf = ({ path, symbol }: SymbolName): string => `${path}#${symbol}`;

export function symbolNameOf(snapshot: Snapshot, node: number): SymbolName {
  return { path: snapshot.file(snapshot.graph().fileOf(node)).path, symbol: snapshot.nameOf(node) };
}

const SCRIPT_FILES = perSnapshot((snapshot) => {
  const world = currentWorld(snapshot);
  const symbols = new Map<number, ScriptFile['symbols']>();
  for (const { fileId, name, startLine, endLine } of snapshot.symbols.spans())
    pushTo(symbols, fileId, [name, startLine, endLine]);
  const files = [...snapshot.byPath.values()].filter(({ path, flags }) => flags & FileFlag.hasFacts && isScript(path));
  return files.map(({ id, path, hash }) => {
    const imports = (snapshot.facts.body(id)?.imports ?? []).flatMap(({ specifier, kind }): ScriptFile['imports'] => {
      const found = kind === 'pattern' ? undefined : typescript.resolve?.(specifier, path, world, kind);
      return found?.kind === 'files' && found.files[0] ? [[specifier, found.files[0]]] : [];
    });
    return { path, hash, imports, symbols: symbols.get(id) ?? [] };
  });
});

/** Our own resolution makes workspaces and aliases work in a checkout where nothing is installed or built. */
export const scriptFiles = (snapshot: Snapshot): ScriptFile[] => snapshot.get(SCRIPT_FILES);

/** A call whose receiver the index could not bind, with the symbol that makes it. */
export type UnboundCall = Site & { caller: string };

export function unboundCalls(
  snapshot: Snapshot,
  names: Iterable<string> = snapshot.namedNodes(METHOD_NAMES).keys(),
): UnboundCall[] {
  const graph = snapshot.graph();
  const members = snapshot.namedNodes(METHOD_NAMES);
  return [...names].flatMap((name) => {
    const node = members.get(name);
    return [...(node === undefined ? [] : graph.incoming.of(node))]
      .filter((edge) => graph.kind(edge) === Edge.calls && !(graph.bits(edge) & (Flag.structural | Flag.eager)))
      .map((edge) => {
        const { path, symbol } = symbolNameOf(snapshot, graph.from(edge));
        return { path, line: graph.line(edge), name, caller: symbol };
      })
      .filter(({ path }) => isScript(path));
  });
}

/** The methods of the project's scripts, by name. */
export function methodsByName(snapshot: Snapshot): Map<string, SymbolName[]> {
  const graph = snapshot.graph();
  const methods = new Map<string, SymbolName[]>();
  for (const [name, node] of snapshot.namedNodes(METHOD_NAMES)) {
    for (const member of graph.overriders(node)) {
      const method = symbolNameOf(snapshot, member);
      if (isScript(method.path)) pushTo(methods, name, method);
    }
  }
  return methods;
}

/** The uses that the index bound to one of several declarations, by line and callee. The checker may merge those. */
export function alternatives(snapshot: Snapshot): Set<string> {
  const graph = snapshot.graph();
  const found = new Set<string>();
  graph.forEachEdge((edge) => {
    if (!(graph.bits(edge) & Flag.possible) || !graph.fileOf(graph.to(edge))) return;
    const { path } = snapshot.file(graph.fileOf(graph.from(edge)));
    found.add(`${path}:${graph.line(edge)} ${labelOf(symbolNameOf(snapshot, graph.to(edge)))}`);
  });
  return found;
}
