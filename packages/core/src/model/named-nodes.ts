// Nodes that code serves or asks for by name: an event, a route, a token.

import type { NamedKind } from './edges.js';
import type { CodePlace } from './sites.js';

export interface NodeFact extends CodePlace {
  role: 'provides' | 'consumes';
  kind: NamedKind;
  name: string;
  /** It counts only if a manifest above the file lists this package. */
  dependency?: string;
}

type Provider = Pick<NodeFact, 'from' | 'dependency'>;

/** The key among `Surface.provides` under which consumers find a node's providers. */
export const providerKey = ({ kind, name }: Pick<NodeFact, 'kind' | 'name'>): string => JSON.stringify([kind, name]);

/** It holds no line, so that moving a provider links no consumer again. */
export function providerEntry({ kind, name, from, dependency }: Omit<NodeFact, 'role' | 'line'>): [string, string] {
  return [providerKey({ kind, name }), JSON.stringify({ from, dependency } satisfies Provider)];
}

export const providerOf = (value: string): Provider => JSON.parse(value);
