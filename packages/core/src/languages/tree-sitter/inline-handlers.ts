// A function that is written where a route is set up is a symbol of its own, named by that route.
import type { SymbolFact } from '../../model/facts.js';
import { declare, type SourceFile } from './file.js';
import { fingerprintFile } from './fingerprints.js';
import { descend, type Node } from './node.js';
import { named, refer, type Walk, within } from './walk.js';

export interface InlineHandler {
  node: Node;
  /** `GET /users` */
  route: string;
}

function ownerAround({ owners }: SourceFile, { parent }: Node): [Node, SymbolFact] | undefined {
  for (let node = parent; node; node = node.parent) {
    const [symbol] = owners.get(node) ?? [];
    if (symbol) return [node, symbol];
  }
  return undefined;
}

/**
 * Call once the file has its fingerprints. Memory stores those, so they go on covering the handlers, and only
 * `ownFingerprint`, which a diff compares, leaves them out.
 */
export function declareInlineHandlers(file: SourceFile, handlers: readonly InlineHandler[], directive?: RegExp): void {
  const { facts, symbols } = file;
  const kept = handlers.filter(({ node }) => !ownerAround(file, node)?.[1].test);
  if (kept.length === 0) return;
  const before = new Map(facts.symbols.map((symbol) => [symbol, { ...symbol }]));
  const { fingerprint } = facts;
  const around = new Set(kept.map(({ node }) => ownerAround(file, node)?.[1]));
  for (const { node, route } of kept) {
    // Ids and targets are split at these two.
    const plain = route.replace(/[~#]/g, '-').replace(/\s+/g, ' ').trim();
    let name = plain;
    for (let count = 2; symbols.has(name); count++) name = `${plain} (${count})`;
    declare(file, node, name, 'function');
  }
  fingerprintFile(file, directive);
  facts.fingerprint = fingerprint;
  for (const [symbol, old] of before) {
    if (around.has(symbol)) symbol.ownFingerprint = symbol.fingerprint;
    [symbol.fingerprint, symbol.tokens] = [old.fingerprint, old.tokens];
  }
}

/** `declaredBy` gives the part of a node that names the variables it declares. */
function usesLocalsOf(outer: Node, handler: Node, declaredBy: (node: Node) => Node | undefined): boolean {
  const namesIn = (node: Node | undefined): string[] => node?.text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
  const locals = new Set<string>();
  descend(outer, (node) => {
    const isInReach = node.start < handler.start && (node.type !== 'block' || node.end >= handler.end);
    if (isInReach) for (const name of namesIn(declaredBy(node))) locals.add(name);
    return isInReach;
  });
  for (const { children } of handler.get('parameters')?.children ?? []) locals.delete(children[0]?.text ?? '');
  locals.delete('_');
  let uses = false;
  descend(handler, ({ type, text }) => {
    uses ||= type === 'identifier' && locals.has(text);
  });
  return uses;
}

/** Runs `work` on a function's code. For a handler, it also ties that to the code around it, whose variables it may use. */
export function asInlineHandler<T>(
  walk: Walk,
  node: Node,
  declaredBy: (node: Node) => Node | undefined,
  work: () => T,
): T {
  const [symbol] = walk.owners.get(node) ?? [];
  if (!symbol) return work();
  const mention = ({ name }: SymbolFact): void => refer(walk, 'references', named(walk.make('symbol', name)), node);
  const outer = ownerAround(walk, node);
  mention(symbol);
  return within(walk, { from: symbol.name }, () => {
    if (outer && usesLocalsOf(outer[0], node, declaredBy)) mention(outer[1]);
    return work();
  });
}
