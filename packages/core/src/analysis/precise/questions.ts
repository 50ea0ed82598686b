// What the index has to tell the type checker, and what it needs to ask.
import { languageOf } from '../../frameworks/registry.js';
import { perSnapshot } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import type { ScriptFile, Scripts, Site, SymbolName } from '../../languages/typescript/checker/protocol.js';
import { typescript } from '../../languages/typescript/index.js';
import { RULES_KEY } from '../../languages/typescript/resolve/alias-rules.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';

const METHOD_NAMES = NodeKind.method(typescript.semantics.family);

export const isScript = (path: string): boolean => languageOf(path)?.name === typescript.name;
export const siteKey = ({ path, line, name }: Site): string => `${path}:${line} ${name}`;
export const labelOf = ({ path, symbol }: SymbolName): string => `${path}#${symbol}`;

export function symbolNameOf(snapshot: Snapshot, node: number): SymbolName {
  return { path: snapshot.file(snapshot.graph().fileOf(node)).path, symbol: snapshot.nameOf(node) };
}

const SCRIPTS = perSnapshot((snapshot): Scripts => {
  const symbols = new Map<number, ScriptFile['symbols']>();
  for (const { fileId, name, startLine, endLine } of snapshot.symbols.spans())
    pushTo(symbols, fileId, [name, startLine, endLine]);
  const files = [...snapshot.byPath.values()].filter(({ path, flags }) => flags & FileFlag.hasFacts && isScript(path));
  return {
    files: files.map(({ id, path, hash }) => ({ path, hash, symbols: symbols.get(id) ?? [] })),
    paths: [...snapshot.byPath.keys()],
    aliasRules: snapshot.facts.providers(RULES_KEY),
  };
});

export const scriptsOf = (snapshot: Snapshot): Scripts => snapshot.get(SCRIPTS);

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

/** The uses in these files that the index bound to one of several declarations, by line and callee. The checker may merge those. */
export function alternatives(snapshot: Snapshot, paths: readonly string[]): Set<string> {
  const graph = snapshot.graph();
  const files = new Set(paths.map((path) => snapshot.byPath.get(path)?.id));
  const found = new Set<string>();
  graph.forEachEdge((edge) => {
    if (!(graph.bits(edge) & Flag.possible) || !graph.fileOf(graph.to(edge))) return;
    const file = graph.fileOf(graph.from(edge));
    if (files.has(file))
      found.add(`${snapshot.file(file).path}:${graph.line(edge)} ${labelOf(symbolNameOf(snapshot, graph.to(edge)))}`);
  });
  return found;
}
