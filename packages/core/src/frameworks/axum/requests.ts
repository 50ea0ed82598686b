// The requests of `http::Request`, actix's `TestRequest`, reqwest and the test servers that are like it.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { type Chain, callsOf, chainsOf, isInTests, methodIn, nameOf, pathOf } from './chains.js';

export const VERB = /^(get|post|put|patch|delete|head|options|trace|connect)$/;
const BUILDER = /::(Request|TestRequest|request::Builder)\b/;
const CLIENT = /^(reqwest|axum_test|actix_test|awc)::(?!.*(header|Response))/;
const SENDS = /^(send|send_\w+)$/;

function methodOf(file: FrameworkFile, call: Call, chain: Chain): Traced | string | undefined {
  const later = file.calls.filter(
    (other) =>
      other.name === 'method' &&
      chainsOf(file, other.receiver).some((one) => callsOf(one).some(({ id }) => id === call.value.id)),
  );
  const set = [...callsOf(chain), ...later.map(({ value }) => value)].findLast((one) => nameOf(one) === 'method');
  return set
    ? methodIn(set.args[0])
    : (callsOf(chain)
        .map(nameOf)
        .find((name) => VERB.test(name)) ?? 'GET');
}

/** A client that is kept in a field has no known type, but what is sent is a request. */
const isSent = (file: FrameworkFile, { value }: Call): boolean =>
  file.calls.some(
    (other) =>
      SENDS.test(other.name) &&
      other.args.length === 0 &&
      chainsOf(file, other.receiver).some(({ links }) => links.some(({ id }) => id === value.id)),
  );

export function readRequest(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (!VERB.test(name) && !/^(uri|with_uri|request)$/.test(name)) return;
  const [first, second] = call.args;
  if (!first || call.target.kind === 'symbol') return;
  for (const chain of chainsOf(file, call.value)) {
    const path = pathOf(chain.root);
    const isBuilt = BUILDER.test(path) && (name === 'uri' || chain.links.length === 0);
    if (isBuilt) file.request(call, { method: methodOf(file, call, chain), url: first });
    else if (name.endsWith('uri') || chain.links.some((link) => nameOf(link) === 'headers')) continue;
    else if (CLIENT.test(path) || (file.dependsOn('reqwest') && isSent(file, call)))
      file.request(call, name === 'request' ? { method: methodIn(first), url: second } : { method: name, url: first });
    // A test may use any client, and would be missed if its requests were passed over.
    else if (
      (file.isTest || isInTests(call)) &&
      VERB.test(name) &&
      file.texts(first).some((text) => /^\0?\//.test(text))
    )
      file.request(call, { method: name, url: first, isLoose: true });
  }
}

/** `"/users".to_string()` is that string. */
export function valueOfCall({ callee, args }: TracedCall, name: string): Traced | undefined {
  const isSame = args.length === 0 && /^(to_string|to_owned|as_str|as_ref|into|clone)$/.test(name);
  return isSame && callee.kind === 'member' && /^(text|join|parameter)$/.test(callee.holder.kind)
    ? callee.holder
    : undefined;
}
