// tRPC's procedures as routes, and the code that calls them.
import { expect, test } from 'vitest';
import { routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const SERVER = {
  'package.json': '{ "dependencies": { "@trpc/server": "11", "express": "5" } }',
  'server/lib.ts':
    'export function check() {}\nexport function find() {}\nexport function context() {}\nexport function drop() {}',
  'server/base.ts': `import { initTRPC } from '@trpc/server';
import { check } from './lib';
export const t = initTRPC.context().create();
export const createRouter = t.router;
export const guarded = t.procedure.use(({ next }) => { check(); return next(); });`,
  'server/get.ts':
    "import { guarded } from './base';\nimport { find } from './lib';\nexport const get = guarded.input(String).query(() => find());",
  'server/root.ts': `import { createRouter, t } from './base';
import { get } from './get';
import { drop } from './lib';
export const users = createRouter({ get });
const admin = createRouter({ admin: { drop: t.procedure.mutation(drop) } });
export const root = t.mergeRouters(createRouter({ users }), admin);`,
  'server/serve.ts': `import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { context } from './lib';
import { root } from './root';
export const serve = (req) => fetchRequestHandler({ endpoint: '/rpc', req, router: root, createContext: () => context() });`,
  'web/trpc.ts': `import { createTRPCClient } from '@trpc/client';
import { createTRPCReact } from '@trpc/react-query';
import { createTRPCContext } from '@trpc/tanstack-react-query';
export const api = createTRPCReact();
export const plain = createTRPCClient({ links: [] });
export const { useTRPC } = createTRPCContext();`,
};
const GET = 'GET /rpc/users.get get';

test.each([
  ['api.users.get.useQuery()', `${GET} < web/page.ts page`],
  ['plain.admin.drop.mutate()', 'POST /rpc/admin.drop drop < web/page.ts page'],
  ['{ const trpc = useTRPC(); trpc.users.get.queryOptions(); }', `${GET} < web/page.ts page`],
  ['{ const utils = api.useUtils(); utils.users.get.fetch(); }', `${GET} < web/page.ts page`],
  ['{ const { client } = api.useUtils(); client.users.get.query(); }', `${GET} < web/page.ts page`],
  ['props.trpc.users.get.useQuery()', `${GET} < web/page.ts page?`],
  ["fetch('/rpc/users.get?input=1')", `${GET} < web/page.ts page`],
])('%s is a client', async (code, expected) => {
  const page = `import { api, plain, useTRPC } from './trpc';\nexport const page = (props) => ${code};`;
  const routes = await routesOf(await projectOf({ ...SERVER, 'web/page.ts': page }));
  expect(routes).toHaveLength(2);
  expect(routes.filter((route) => route.includes('<'))).toEqual([expected]);
});

test.each([
  [
    'server/serve.ts',
    "import express from 'express';\nimport * as adapter from '@trpc/server/adapters/express';\nexpress().use('/t', adapter.createExpressMiddleware({ router: root }));",
    '/t',
  ],
  [
    'pages/api/t/[trpc].ts',
    "import { createNextApiHandler } from '@trpc/server/adapters/next';\nexport default createNextApiHandler({ router: root });",
    '/api/t',
  ],
])('the endpoint is read from %s', async (path, code, endpoint) => {
  const from = path.startsWith('server') ? '.' : '../../../server';
  const project = await projectOf({
    ...SERVER,
    'server/serve.ts': '',
    [path]: `import { root } from '${from}/root';\n${code}`,
  });
  expect(await routesOf(project)).toContain(`GET ${endpoint}/users.get get`);
});

test('middleware and context reach the procedures behind them, and a caller reaches the one that it calls', async () => {
  const caller = (router: string, call: string) =>
    `import { t } from './base';\nimport { root, users } from './root';\ntest('a', () => { const caller = ${router}({}); caller.${call}(); });`;
  const project = await projectOf({
    ...SERVER,
    'web/page.ts': "import { api } from './trpc';\napi.users.get.useQuery();",
    'server/get.test.ts': caller('users.createCaller', 'get'),
    'server/drop.test.ts': caller('t.createCallerFactory(root)', 'admin.drop'),
  });
  const paths = async (target: string) => (await project.blast(target)).routes.map(({ path }) => path);
  expect(await paths('check')).toEqual(['/rpc/users.get']);
  expect(await paths('context')).toHaveLength(2);
  expect(await project.blast('find')).toMatchObject({
    complete: true,
    tests: expect.arrayContaining(['server/get.test.ts']),
  });
  expect((await project.blast('server/lib.ts#drop')).tests).toEqual(['server/drop.test.ts']);
});

test('a resolver that is written into its router reaches its own procedure alone', async () => {
  const project = await projectOf({
    ...SERVER,
    'server/root.ts': `import { createRouter, t } from './base';
import { drop, find } from './lib';
const users = createRouter({ get: t.procedure.query(() => find()), drop: t.procedure.input(String).mutation(() => drop()) });
export const root = createRouter({ users, health: t.procedure.query(() => 1) });`,
    'server/get.ts': '',
  });
  expect((await project.blast('find')).routes).toMatchObject([{ method: 'GET', path: '/rpc/users.get' }]);
});
