// gorilla/mux, where a route is a chain of calls in any order: `r.Path("/a").Methods("GET").Handler(h)`.

import type { Call, FrameworkFile, RouterRef } from '../../model/framework-file.js';
import { anyOf, joined } from '../../model/traced.js';
import { serve } from '../go-http/serve.js';

const SETS_OPTION = /^(StrictSlash|SkipClean|UseEncodedPath)$/;
const IN_CHAIN = /^(Handler?(Func)?|Path(Prefix)?|Methods|Name|Host|Schemes|Headers\w*|Queries|MatcherFunc|Subrouter)$/;

/** Each call that goes on with the route that this one begins. */
function chainFrom(file: FrameworkFile, call: Call): Call[] {
  if (call.name === 'Subrouter') return [call];
  const follows = ({ receiver }: Call): boolean => receiver.kind === 'call' && receiver.id === call.value.id;
  const next = file.calls.filter((other) => IN_CHAIN.test(other.name) && follows(other));
  return [call, ...next.flatMap((other) => chainFrom(file, other))];
}

export function readGorilla(file: FrameworkFile, call: Call, router: RouterRef): void {
  if (call.name === 'Use') file.middleware(call, router, call.args);
  if (SETS_OPTION.test(call.name)) file.sameRouter(call.value, router);
  if (!IN_CHAIN.test(call.name) && call.name !== 'NewRoute') return;
  const chain = chainFrom(file, call);
  const named = (name: RegExp): Call[] => chain.filter((one) => name.test(one.name));
  const paths = named(/^(Handle(Func)?|Path(Prefix)?)$/);
  const prefix = joined(...paths.map(({ args }) => args[0]));
  for (const child of named(/^Subrouter$/)) file.mount(child, router, child.value, { prefix });
  const methods = named(/^Methods$/).flatMap(({ args }) => args);
  const isSubtree = paths.every(({ name }) => name === 'PathPrefix');
  for (const place of named(/^Handler?(Func)?$/)) {
    serve(file, place, [prefix, ...place.args.slice(-1), ...methods], ([path, handler, ...given]) => ({
      router,
      method: anyOf(...given),
      path,
      handler,
      isSubtree,
      keepsSlash: true,
    }));
  }
}
