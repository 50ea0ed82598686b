// What the index has to tell the type checker, and what it needs to ask.
import { languageOf } from '../../frameworks/registry.js';
import type { IndexView } from '../../index/snapshot.js';
import { storedBody } from '../../index/store/facts.js';
import { FileFlag } from '../../index/store/schema.js';
import { namedNodes, nameOfNode } from '../../index/store/symbols.js';
import type { ScriptFile, Site, SymbolName } from '../../languages/typescript/checker/protocol.js';
import { typescript } from '../../languages/typescript/index.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import { currentWorld } from '../diff/lost-edges.js';

const METHOD_NAMES = NodeKind.method(typescript.semantics.family);

export const isScript = (path: string): boolean => languageOf(path) === typescript;
export const lastName = (symbol: string): string => symbol.slice(symbol.lastIndexOf('.') + 1);
export const siteKey = ({ path, line, name }: Site): string => `${path}:${line} ${name}`;
export const labelOf = ({ path, symbol }: SymbolName): string => `${path}#${symbol}`;

export function symbolNameOf(view: IndexView, node: number): SymbolName {
  return { path: view.file(view.graph().fileOf(node)).path, symbol: nameOfNode(view, node) };
}

/** Our own resolution makes workspaces and aliases work in a checkout where nothing is installed or built. */
export function scriptFiles(view: IndexView): ScriptFile[] {
  return view.cached('script files', () => {
    const world = currentWorld(view);
    const symbols = new Map<number, ScriptFile['symbols']>();
    const rows = view.db.sql<{ id: number; name: string; start: number; end: number }>(
      'SELECT file_id AS id, name, start_line AS start, end_line AS end FROM symbols ORDER BY name',
    );
    for (const { id, name, start, end } of rows.all()) pushTo(symbols, id, [name, start, end]);
    const files = [...view.byPath.values()].filter(({ path, flags }) => flags & FileFlag.hasFacts && isScript(path));
    return files.map(({ id, path, hash }) => {
      const imports = (storedBody(view.db, id)?.imports ?? []).flatMap(({ specifier, kind }): ScriptFile['imports'] => {
        const found = kind === 'pattern' ? undefined : typescript.resolve?.(specifier, path, world, kind);
        return found?.kind === 'files' && found.files[0] ? [[specifier, found.files[0]]] : [];
      });
      return { path, hash, imports, symbols: symbols.get(id) ?? [] };
    });
  });
}

/** A call whose receiver the index could not bind, with the symbol that makes it. */
export type UnboundCall = Site & { caller: string };

export function unboundCalls(
  view: IndexView,
  names: Iterable<string> = namedNodes(view, METHOD_NAMES).keys(),
): UnboundCall[] {
  const graph = view.graph();
  const members = namedNodes(view, METHOD_NAMES);
  return [...names].flatMap((name) => {
    const node = members.get(name);
    return [...(node === undefined ? [] : graph.incoming.of(node))]
      .filter((edge) => graph.kind(edge) === Edge.calls && !(graph.bits(edge) & (Flag.structural | Flag.eager)))
      .map((edge) => {
        const { path, symbol } = symbolNameOf(view, graph.from(edge));
        return { path, line: graph.line(edge), name, caller: symbol };
      })
      .filter(({ path }) => isScript(path));
  });
}

/** The methods of the project's scripts, by name. */
export function methodsByName(view: IndexView): Map<string, SymbolName[]> {
  const graph = view.graph();
  const methods = new Map<string, SymbolName[]>();
  for (const [name, node] of namedNodes(view, METHOD_NAMES)) {
    for (const member of graph.overriders(node)) {
      const method = symbolNameOf(view, member);
      if (isScript(method.path)) pushTo(methods, name, method);
    }
  }
  return methods;
}

/** The uses that the index bound to one of several declarations, by line and callee. The checker may merge those. */
export function alternatives(view: IndexView): Set<string> {
  const graph = view.graph();
  const found = new Set<string>();
  graph.forEachEdge((edge) => {
    if (!(graph.bits(edge) & Flag.possible) || !graph.fileOf(graph.to(edge))) return;
    const { path } = view.file(graph.fileOf(graph.from(edge)));
    found.add(`${path}:${graph.line(edge)} ${labelOf(symbolNameOf(view, graph.to(edge)))}`);
  });
  return found;
}
