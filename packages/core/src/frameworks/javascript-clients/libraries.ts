// axios and the clients that look like it: an object with a method for each verb, made with a base URL.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, type Given, memberOf, type Origin, type Traced } from '../../model/traced.js';
import { underBase } from '../../model/wiring.js';

export const VERB = /^\$?(get|post|put|patch|delete|del|head|options)$/i;

export const CLIENT_MODULE =
  /^(.*axios.*|ky|ky-universal|got|superagent|supertest|supertest\/.*|ofetch|openapi-fetch|wretch|chai-http|@playwright\/test)$/;
const BASE_OPTIONS = ['baseURL', 'baseUrl', 'prefixUrl', 'prefix'];

export const methodOfVerb = (verb: string): string => verb.replace('$', '').replace(/^del$/, 'delete');

/** The base that the client was made with. One that is extended again takes the later. */
function baseOf(file: FrameworkFile, { steps }: Origin): Given {
  const bases = steps
    .filter(({ name }) => /^(create|extend|createClient|newContext|default|)$/.test(name))
    .flatMap(({ call }) => (call?.args[0] && file.settle(call.args[0]).kind === 'object' ? [call.args[0]] : []))
    .flatMap((options) => BASE_OPTIONS.map((name) => memberOf(options, name)));
  return bases.findLast((base) => file.options(base).length > 0);
}

/** `client(url, options)` and `client({ url, method })`, which `client.request` takes too. */
export function requestIn(file: FrameworkFile, [first, second]: readonly Traced[]): { url: Given; method: Given } {
  const settled = file.settle(first);
  const isOptions =
    settled.kind === 'object' || (settled.kind === 'parameter' && /^(conf|opt|req|param|arg|$)/i.test(settled.name));
  const options = isOptions ? first : second;
  return { url: isOptions ? memberOf(first, 'url') : first, method: firstGiven(memberOf(options, 'method'), 'GET') };
}

/** `origin` is that of the client: the receiver of a method, or the function that is called. */
export function readLibraryCall(file: FrameworkFile, call: Call, origin: Origin): void {
  const { url, method } = VERB.test(call.name)
    ? { url: call.args[0], method: methodOfVerb(call.name) }
    : requestIn(file, call.args);
  const base = baseOf(file, origin);
  file.request(call, { method, url: base ? underBase(base, url) : url });
}
