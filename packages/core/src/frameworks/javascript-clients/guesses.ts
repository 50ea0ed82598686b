// Requests on a client that cannot be traced, such as one that is injected or that a generator wrote. Only names speak
// for them, so one that finds no route is forgotten.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { memberOf, type Traced } from '../../model/traced.js';
import { methodOfVerb } from './libraries.js';

const NAMES_A_CLIENT = /(client|http|api|axios|requests?|server|agent|fetcher|instance|service|^\$|^jQuery)$/i;
export const NAMES_A_SENDER = /request|fetch|http|ajax|axios|^(send|api|client|service|instance|)$/i;

function nameOf(value: Traced): string {
  if (value.kind === 'call') return nameOf(value.callee);
  if (value.kind === 'symbol' || value.kind === 'instance') return value.symbol;
  if (value.kind === 'unknown') return value.written ?? '';
  return 'name' in value ? value.name : '';
}

/** `this.api.post(url, body)`. With a function for its last argument it sets up a route instead. */
export function guessVerb(file: FrameworkFile, call: Call): void {
  const { args, receiver, name } = call;
  const [first] = args;
  const isRoute = args.length > 1 && file.isFunction(args.at(-1));
  if (!first || isRoute || !NAMES_A_CLIENT.test(nameOf(receiver))) return;
  const url = first.kind === 'object' ? memberOf(first, 'url') : first;
  file.request(call, { method: methodOfVerb(name), url, isGuess: true });
}

/** `send({ method, url })` and `send(url, { method })`. */
export function guessFromOptions(file: FrameworkFile, call: Call): void {
  const { args } = call;
  const has = (value: Traced, key: string): boolean =>
    value.kind === 'object' && value.entries.some(([name]) => name === key);
  const options = args.find((value) => has(value, 'method'));
  if (!options || has(options, 'handler')) return;
  const key = ['url', 'path'].find((name) => has(options, name));
  const url = key ? memberOf(options, key) : options === args[1] ? args[0] : undefined;
  if (url) file.request(call, { method: memberOf(options, 'method'), url, isGuess: true });
}
