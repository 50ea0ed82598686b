// Where a tRPC router is served.

import { folderOf } from '../../files/paths.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, type Given, memberOf, type Traced } from '../../model/traced.js';

const ADAPTER = /^@trpc\/server\/adapters|^@trpc\/server$|^@hono\/trpc-server$|^trpc-(koa-adapter|nuxt)/;

function serveRouter(file: FrameworkFile, call: Call, options: Given, prefix: Given, parent?: Traced): void {
  const router = memberOf(options, 'router');
  const own = `tRPC adapter ${call.value.id}`;
  if (!parent) file.router(own, { isApp: true });
  file.mount(call, parent ?? own, router, { prefix });
  // The symbol around an inline function also names the whole router, which would put each procedure behind all others.
  const context = file.options(memberOf(options, 'createContext'));
  const code = context.map((one) => (one.kind === 'function' && one.isInline ? one.returns : one));
  file.middleware(call, router, code);
}

/** These handlers lie in a file like `pages/api/trpc/[trpc].ts`. */
const endpointOfFile = (path: string): string =>
  /(?:^|\/)(?:pages|server\/routes|server)(\/(?!.*\/(?:pages|server)\/).*)$/.exec(folderOf(path))?.[1] ?? '/api/trpc';

/** `app.use('/trpc', createExpressMiddleware({ router }))` */
function readUse(file: FrameworkFile, call: Call): void {
  for (const given of call.args) {
    const { name, call: made } = file.origin(given)?.steps.at(-1) ?? {};
    if (name !== 'createExpressMiddleware' || !made) continue;
    const [first] = call.args;
    serveRouter(
      file,
      call,
      made.args[0],
      file.texts(first).some((text) => text.includes('/')) ? first : '',
      call.receiver,
    );
  }
}

export function readAdapter(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (name === 'use') {
    readUse(file, call);
    return;
  }
  if (name === 'register') {
    const [plugin, options] = call.args;
    if (plugin?.kind === 'foreign' && plugin.name.endsWith('fastifyTRPCPlugin'))
      serveRouter(file, call, memberOf(options, 'trpcOptions'), memberOf(options, 'prefix'), call.receiver);
    return;
  }
  if (!/(Handler|Server|Middleware)$/.test(name)) return;
  const { target, args } = call;
  if (target.kind !== 'foreign' || !ADAPTER.test(target.module)) return;
  const setting = (key: string, fallback?: string): Traced => firstGiven(memberOf(args[0], key), fallback);
  if (name === 'fetchRequestHandler') serveRouter(file, call, args[0], setting('endpoint'));
  else if (name === 'trpcServer') serveRouter(file, call, args[0], setting('endpoint', '/trpc'));
  else if (name === 'createKoaMiddleware') serveRouter(file, call, args[0], setting('prefix'));
  else if (/^createHTTP2?(Server|Handler)$/.test(name)) serveRouter(file, call, args[0], setting('basePath'));
  else if (/^create(NextApi|NuxtApi|TRPCNuxt)Handler$/.test(name))
    serveRouter(file, call, args[0], endpointOfFile(file.path));
  else if (name === 'createExpressMiddleware') file.explain(call);
}
