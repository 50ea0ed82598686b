// What became of a symbol that is no longer where it was.

import { type SymbolFact, shortName } from '../../model/facts.js';
import type { SymbolRef } from '../../model/traced.js';
import type { FileChange } from '../diff/compare.js';
import type { Sides } from './check.js';

/** A shorter body, such as `return null`, is too common to tell a symbol by. */
const MIN_TOKENS = 3;

const onlyIn = (one: readonly SymbolFact[] = [], other: readonly SymbolFact[] = []): SymbolFact[] =>
  one.filter(({ name }) => !other.some((symbol) => symbol.name === name));

const addedBy = ({ oldFacts, newFacts }: FileChange): SymbolFact[] => onlyIn(newFacts?.symbols, oldFacts?.symbols);

/** Its new name, if just one symbol beside it is new and has the same code. */
export function renamedTo({ changes }: Sides, { path, symbol }: SymbolRef): string | undefined {
  const change = changes.find(({ oldPath }) => oldPath === path);
  const gone = onlyIn(change?.oldFacts?.symbols, change?.newFacts?.symbols);
  const old = gone.find(({ name }) => name === symbol);
  if (!change || !old) return undefined;
  const isTwin = ({ parent, fingerprint }: SymbolFact): boolean =>
    parent === old.parent && fingerprint === old.fingerprint;
  const [twin, ...others] = addedBy(change).filter(isTwin);
  const isSure = old.tokens >= MIN_TOKENS || twin?.startLine === old.startLine;
  return twin && isSure && others.length === 0 && gone.filter(isTwin).length === 1 ? shortName(twin) : undefined;
}

/** Ends a sentence about the symbol. */
export function fateOf(sides: Sides, ref: SymbolRef | undefined, otherwise: string): string {
  if (!ref) return otherwise;
  const name = renamedTo(sides, ref);
  if (name) return `was renamed to \`${name}\``;
  const homes = sides.changes.filter((change) => addedBy(change).some((added) => added.name === ref.symbol));
  const hasLeft = !sides.after.world.module(ref.path)?.symbols.has(ref.symbol);
  return hasLeft && homes.length === 1 && ref.symbol !== 'default' ? `moved to ${homes[0]?.path}` : otherwise;
}
