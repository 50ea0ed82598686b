// Gin and Echo, which differ in whether middleware stands before a handler or after it.

import type { Call, FrameworkFile, RouterRef } from '../../model/framework-file.js';
import { traced } from '../../model/traced.js';
import { serve } from '../go-http/serve.js';

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|CONNECT|TRACE|Any)$/;
const TAKES_METHODS = /^(Handle|Add|Match)$/;

export function readGroups(file: FrameworkFile, call: Call, router: RouterRef, library: 'gin' | 'echo'): void {
  const { name, args, value } = call;
  if (/^(New|Default)$/.test(file.origin(call.receiver)?.steps.at(-1)?.name ?? ''))
    file.router(router, { isApp: true });
  if (name === 'Group') {
    file.mount(call, router, value, { prefix: args[0] });
    file.middleware(call, value, args.slice(1));
    return;
  }
  if (name === 'Use' || name === 'Pre') file.middleware(call, router, args);
  else if (VERB.test(name) || TAKES_METHODS.test(name)) {
    serve(file, call, VERB.test(name) ? [traced(name), ...args] : args, ([method, path, ...given]) => {
      const middleware = given.flatMap((one) => (one.kind === 'list' ? one.parts : [one]));
      const handler = library === 'gin' ? middleware.pop() : middleware.shift();
      return { router, method, path, handler, middleware, keepsSlash: true };
    });
  } else return;
  if (library === 'gin') file.sameRouter(value, router);
}
