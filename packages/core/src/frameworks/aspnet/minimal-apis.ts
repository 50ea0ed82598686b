// `app.MapGet(…)` and its groups.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type Traced, type TracedCall, UNTRACED } from '../../model/traced.js';
import { patternOf } from './templates.js';

const VERB = /^Map(Get|Post|Put|Patch|Delete|Methods)?$/;
/** These describe a group or an endpoint, and give it back. */
const KEEPS_BUILDER =
  /^(With(Name|Tags|Summary|Description|OpenApi|Metadata|GroupName|DisplayName|Order|ApiVersionSet|\w*Validation|RequestTimeout)|Require(Authorization|Cors|Host|RateLimiting)|Has\w*ApiVersion|NewVersionedApi|(MapTo|Report)ApiVersions?|AllowAnonymous|AddEndpointFilter\w*|Disable(Antiforgery|RateLimiting)|Produces\w*|Accepts|CacheOutput|ExcludeFromDescription)$/;

export const builderBehind = ({ callee }: TracedCall, name: string): Traced | undefined =>
  callee.kind === 'member' && KEEPS_BUILDER.test(name) ? callee.holder : undefined;

const isApplication = (file: FrameworkFile, call: Call): boolean =>
  file.origin(call.value)?.steps.some(({ name }) => /^WebApplication(Builder)?$/.test(name)) ?? false;

function readEndpoint(file: FrameworkFile, call: Call, verb: string | undefined): void {
  const handler = call.argument('handler', verb === 'Methods' ? 2 : 1);
  // Mappers have a `Map` too.
  if (!verb && !(file.text(call.args[0])?.startsWith('/') && file.isFunction(handler))) return;
  const methods = verb === 'Methods' ? file.items(call.args[1]).map(file.settle) : [];
  const names = methods.flatMap((one) => (one.kind === 'foreign' ? one.name.replace(/.*\./, '') : file.texts(one)));
  const path = patternOf(file, call.argument('pattern', 0));
  file.route(call, {
    router: call.receiver,
    method: verb === 'Methods' ? names : verb,
    path,
    handler: handler.kind === 'absent' ? UNTRACED : handler,
  });
}

export function readMinimalApis(file: FrameworkFile): void {
  const app = { isApp: true, ignoresCase: true };
  for (const call of file.calls) {
    const { name } = call;
    const endpoint = VERB.exec(name);
    if (!(endpoint || /^(MapGroup|Build|Create|UseEndpoints)$/.test(name)) || call.target.kind === 'symbol') continue;
    if (endpoint) readEndpoint(file, call, endpoint[1]);
    else if (name === 'MapGroup')
      file.mount(call, call.receiver, call.value, { prefix: patternOf(file, call.argument('prefix', 0)) });
    else if (name === 'UseEndpoints' && call.args[0]) {
      file.router(call.args[0], app);
      file.explain(call);
    } else if (isApplication(file, call)) file.router(call.value, app);
  }
}
