// A type that is declared in parts, in several files.
import { declarationIn } from './evaluate.js';
import { moduleValue } from './exports.js';
import type { Declared, Evaluation } from './values.js';

/** The given part comes first. Any other type is its only part. */
export function partsOf<Type extends Declared>(evaluation: Evaluation, type: Type): Type[] {
  const { partsIn, name } = type.symbol;
  const found = partsIn === undefined ? undefined : moduleValue(evaluation.world, type.module, partsIn);
  const others = (found?.kind === 'module' ? (found.peers ?? []) : []).flatMap((module) => {
    const symbol = module === type.module ? undefined : declarationIn(evaluation, module, name);
    return symbol ? [{ ...type, module, symbol }] : [];
  });
  return [type, ...others];
}
