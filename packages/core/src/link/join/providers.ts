import { Edge, Flag, type NodeKey } from '../../model/edges.js';
import type { SymbolRef } from '../../model/traced.js';
import { type AddEdge, OWN_LINE, type Placed } from './placed.js';

export function addProvider(
  add: AddEdge,
  provider: SymbolRef,
  node: NodeKey,
  { isShared, holder, line, file }: Placed<'route' | 'provide'>,
): void {
  add(
    provider,
    node,
    Edge.provides | (isShared ? 0 : Flag.served),
    isShared && provider.path === file ? line : OWN_LINE,
  );
  // A handler that is a method needs an object of its class.
  if (holder) add(provider, { path: provider.path, symbol: holder }, Edge.references, OWN_LINE);
}
