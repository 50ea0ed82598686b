// What the languages share in reading contracts from a tree that their extractor has walked.
import type { Contracts, LiteralKind } from '../../model/contracts.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { Extract } from '../../model/language.js';
import type { SourceFile } from './file.js';
import { descend, type Node } from './node.js';

/** Runs an extractor for the sake of its tree, in which each use then has its `refersTo`. */
export async function readerOfTrees<File extends SourceFile>(
  load: (finish: (file: File) => void, keepsEveryUse: boolean) => Promise<Extract>,
  read: (file: File) => Contracts,
): Promise<(path: string, text: string) => Contracts> {
  const results: Contracts[] = [];
  const extract = await load((file) => results.push(read(file)), true);
  return (path, text) => {
    const { references } = extract(path, text);
    return { ...(results.pop() as Contracts), references };
  };
}

/** What a plain literal is, by the type of its node. */
export function literalKind({ type }: Node): LiteralKind | undefined {
  if (type.endsWith('string_literal')) return 'string';
  if (/^(true|false|boolean_literal)$/.test(type)) return 'boolean';
  return /(^int|integer|^float|floating_point)_literal$/.test(type) ? 'number' : undefined;
}

const isOutside = (target: Expr): boolean =>
  target === UNKNOWN || target[0] === 'free' || target[0] === 'first' || target[0] === 'member';

/**
 * The bare names that are used and bound nowhere. Scopes are gone once the walk is over, so a name that the file binds
 * anywhere counts as bound everywhere. `isLabel` tells the names that neither use nor bind, such as `b` in `a.b`.
 */
export function unboundNames(root: Node, isLabel: (name: Node) => boolean): Contracts['unbound'] {
  const used: Contracts['unbound'] = [];
  const bound = new Set<string>();
  descend(root, (node) => {
    if (!/^(type_|shorthand_field_)?identifier$/.test(node.type) || isLabel(node)) return;
    const target = node.refersTo ?? (node.field === 'function' ? node.parent?.refersTo : undefined);
    if (!target) bound.add(node.text);
    else if (isOutside(target)) used.push({ name: node.text, line: node.line, target });
  });
  return used.filter(({ name }) => !bound.has(name));
}
