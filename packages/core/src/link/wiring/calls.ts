// A file's calls as frameworks see them.

import { UNKNOWN } from '../../model/expr.js';
import type { Call } from '../../model/framework-file.js';
import type { CallFact, Term } from '../../model/sites.js';
import { ABSENT, firstGiven, memberOf, type Traced, type TracedCall } from '../../model/traced.js';
import { tracedExpr } from './bind.js';
import type { Tracing } from './settle.js';

/** A class, so that the calls that no framework looks into cost next to nothing. */
export class FileCall implements Call {
  readonly from: string;
  readonly line: number;
  readonly name: string;
  readonly on: string | undefined;
  readonly term: CallFact['term'];
  private readonly tracing: Tracing;
  private typed: Traced | undefined;

  constructor(tracing: Tracing, { from, line, name, on, term }: CallFact) {
    this.from = from;
    this.line = line;
    this.name = name;
    this.on = on;
    this.term = term;
    this.tracing = tracing;
  }

  private bound(term: Term): Traced {
    return this.tracing.bind(this.tracing.linking.module, term);
  }

  get calleeTerm(): Term {
    return this.term[2] as Term;
  }

  get value(): TracedCall {
    return this.bound(this.term) as TracedCall;
  }

  get receiver(): Traced {
    const callee = this.calleeTerm;
    return callee[0] === 'member' ? this.bound(callee[1]) : ABSENT;
  }

  get receiverType(): Traced {
    const { linking } = this.tracing;
    const callee = this.calleeTerm;
    const member = callee[0] === 'member' ? callee[3] : UNKNOWN;
    return tracedExpr(linking, linking.module, member[0] === 'member' ? member[1] : UNKNOWN);
  }

  get args(): Traced[] {
    return (this.term.slice(4) as Term[]).map((argument) => this.bound(argument));
  }

  get target(): Traced {
    const { linking } = this.tracing;
    const callee = this.calleeTerm;
    this.typed ??= tracedExpr(
      linking,
      linking.module,
      callee[0] === 'member' ? callee[3] : callee[0] === 'name' ? callee[2] : UNKNOWN,
    );
    return this.typed;
  }

  argument(keyword: string, position?: number): Traced {
    const positional = position === undefined ? undefined : (this.term[4 + position] as Term | undefined);
    if (positional) return this.bound(positional);
    const keywords = this.term[3] as Term;
    return keywords.length > 1 ? firstGiven(memberOf(this.bound(keywords), keyword)) : ABSENT;
  }
}
