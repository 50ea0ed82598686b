// The calls that a query is built from, which may be spread over branches, helpers and scopes.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { nameOf } from '../axum/chains.js';

export const GORM = /^(gorm\.io\/gorm|github\.com\/jinzhu\/gorm)$/;
/** The calls that only add to a query. */
export const BUILDS =
  /^(Model|Table|G|Where|Or|Not|Select|Omit|Distinct|Order|Group|Having|Joins|InnerJoins|Preload|Scopes|Clauses|Unscoped|Attrs|Assign|Association)$/;
const MAX_STEPS = 300;

export interface Chain {
  /** The last comes first. */
  links: TracedCall[];
  /** Its beginning could not be followed. */
  isBroken: boolean;
  /** It begins with a parameter, which a caller may have given a model. */
  isOpen: boolean;
}

/** What a function such as `func(db *gorm.DB) *gorm.DB` returns. */
export function scopeResults(file: FrameworkFile, scope: Traced): Traced[] {
  return file.resultsOf({ kind: 'call', id: '', callee: scope, args: [], keywords: { kind: 'absent' } });
}

export function chainOf(file: FrameworkFile, start: readonly Traced[]): Chain {
  const chain: Chain = { links: [], isBroken: false, isOpen: false };
  const seen = new Set(start);
  const visit = (values: readonly Traced[]): void => {
    for (const value of seen.size < MAX_STEPS ? values : []) seen.add(value);
  };
  for (const value of seen) {
    if (value.kind === 'either') visit(value.parts);
    else if (value.kind === 'parameter') chain.isOpen = true;
    else if (value.kind === 'unknown') chain.isBroken ||= !value.written;
    else if (value.kind === 'member' && !/^(Error|RowsAffected)$/.test(value.name)) {
      // A repository may keep `db.Model(&User{})` in a field.
      const kept = file.settle(value);
      if (kept.kind === 'call' && BUILDS.test(nameOf(kept))) visit([kept]);
    }
    if (value.kind !== 'call') continue;
    const { callee, args } = value;
    if ((callee.kind === 'member' ? callee.typed : callee).kind === 'symbol') visit(file.resultsOf(value));
    else {
      chain.links.push(value);
      if (callee.kind === 'member' && nameOf(value) !== 'Transaction') visit([callee.holder]);
      if (nameOf(value) === 'Scopes') visit(args.flatMap((scope) => scopeResults(file, scope)));
    }
  }
  return chain;
}

export const linksNamed = ({ links }: Chain, names: RegExp): TracedCall[] =>
  links.filter((link) => names.test(nameOf(link)));

export function isGormCall(file: FrameworkFile, call: Call): boolean {
  const { target } = call;
  if (target.kind === 'foreign' && GORM.test(target.module)) return true;
  if (target.kind === 'symbol' || call.receiver.kind === 'absent') return false;
  if (GORM.test(file.origin(call.receiver)?.module ?? '')) return true;
  // The connection may come from somewhere that has no type, or from a package that wraps it.
  const isUntyped = target.kind !== 'foreign' || /gorm/i.test(target.module);
  return isUntyped && linksNamed(chainOf(file, [call.value]), /^(Model|Where|Preload|Unscoped|G)$/).length > 0;
}
