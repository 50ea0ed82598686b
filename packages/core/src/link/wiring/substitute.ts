// Puts a call's arguments in the place of its function's parameters.

import { RECEIVER_POSITION } from '../../model/sites.js';
import {
  ABSENT,
  firstGiven,
  memberOf,
  type Traced,
  type TracedCall,
  type TracedParameter,
  UNTRACED,
} from '../../model/traced.js';

export interface Application {
  /** The id of the function that is called. */
  owner: string;
  call: Pick<TracedCall, 'args' | 'keywords'>;
  /** What `this` is inside it. */
  receiver?: Traced;
}

function argumentFor({ position, name, fallback }: TracedParameter, { args, keywords }: Application['call']): Traced {
  if (position < 0) return keywords;
  const hasKeywords = keywords.kind === 'object' && keywords.entries.length > 0;
  const given = args[position] ?? (hasKeywords ? memberOf(keywords, name) : ABSENT);
  return fallback.kind === 'absent' ? given : firstGiven(given, fallback);
}

export function substitute(whole: Traced, { owner, call, receiver }: Application): Traced {
  // Values share their parts, so without this a few nested variables would take exponential time.
  const done = new Map<Traced, Traced>();
  const compute = (value: Traced): Traced => {
    switch (value.kind) {
      case 'parameter':
        if (value.owner !== owner) return value;
        return value.position === RECEIVER_POSITION ? (receiver ?? UNTRACED) : argumentFor(value, call);
      case 'this':
        return receiver ?? value;
      case 'join':
      case 'list':
      case 'either':
      case 'first':
        return { ...value, parts: value.parts.map(of) };
      case 'object':
        return { ...value, entries: value.entries.map(([key, part]) => [key, of(part)]) };
      case 'member':
        return { ...value, holder: of(value.holder) };
      case 'element':
        return { ...value, list: of(value.list) };
      case 'call':
        return { ...value, callee: of(value.callee), args: value.args.map(of), keywords: of(value.keywords) };
      case 'function':
        return { ...value, returns: of(value.returns), closure: [...value.closure, { owner, call }] };
      default:
        return value;
    }
  };
  const of = (value: Traced): Traced => {
    let result = done.get(value);
    if (!result) {
      result = compute(value);
      done.set(value, result);
    }
    return result;
  };
  return of(whole);
}
