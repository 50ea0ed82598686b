// The standard functions that build a URL or a name from its parts.

import { HOLE, joined, memberOf, type Traced, type TracedCall, type Tracer, UNTRACED } from '../../model/traced.js';
import type { Framework } from '../framework.js';

/** Methods that leave a path as good as it was. */
const KEEPS_RECEIVER =
  /^(toString|to_string|to_owned|as_str|into|clone|String|trim\w*|[lr]?strip|toLowerCase|toUpperCase|upper|lower|toUriString|build|toUri|remove(pre|suf)fix)$/;
const KEEPS_ARGUMENT =
  /^(String|str|encodeURI|Trim(Suffix|Right|Space)|unref|toValue|ref|useMemo|computed|freeze|fromPath|fromUriString|fromHttpUrl|list|tuple)$/;
/** What they give takes the same arguments as the function that they are given. */
const KEEPS_FUNCTION = /^(useCallback|use\w*Event|memoize|debounce|throttle|cache)$/;
const FORMATS = /^(Sprintf|format|formatted)$/;
const JOINS = /^(urljoin|urlJoin|joinURL|JoinPath|Join|join)$/;

function formatted(tracer: Tracer, format: Traced, args: readonly Traced[], keywords: Traced): Traced | undefined {
  const text = tracer.text(format);
  let next = 0;
  const parts = text?.split(/(%[+#]?[sdvq]|\{\w*\})/).map((part, at) => {
    if (at % 2 === 0) return part;
    const name = /^\{([A-Za-z_]\w*)\}$/.exec(part)?.[1];
    return name ? memberOf(keywords, name) : (args[next++] ?? UNTRACED);
  });
  return parts && joined(...parts);
}

function valueOfCall({ callee, args, keywords }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  const receiver = callee.kind === 'member' ? callee.holder : undefined;
  const [first, second] = args;
  if (
    receiver &&
    args.length <= 1 &&
    KEEPS_RECEIVER.test(name) &&
    /^(text|join|either|first|parameter|member)$/.test(receiver.kind)
  )
    return receiver;
  if (receiver && name === 'replace' && second?.kind === 'text' && !/\w/.test(second.value)) return receiver;
  if (receiver && name === 'concat') return joined(receiver, ...args);
  if (!first) return undefined;
  if (FORMATS.test(name))
    return receiver ? formatted(tracer, receiver, args, keywords) : formatted(tracer, first, args.slice(1), keywords);
  if (name === 'URL') return second ? joined(HOLE, first) : first;
  if (receiver) return undefined;
  if (KEEPS_FUNCTION.test(name) && first.kind === 'function') return first;
  if (name === 'append' && second) return joined(first, { kind: 'list', parts: args.slice(1) });
  if (KEEPS_ARGUMENT.test(name) && first.kind !== 'object') return first.kind === 'function' ? first.returns : first;
  return JOINS.test(name) && second && first.kind !== 'list'
    ? joined(...args.flatMap((part, at) => (at === 0 ? [part] : ['/', part])))
    : undefined;
}

export const strings: Framework = {
  name: 'Strings',
  languages: ['TypeScript', 'Python', 'Go', 'Java', 'Kotlin', 'Rust'],
  valueOfCall,
};
