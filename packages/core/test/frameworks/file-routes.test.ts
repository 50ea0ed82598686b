// Frameworks that find routes by where their files lie.
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const manifest = (name: string) => ({ 'package.json': JSON.stringify({ dependencies: { [name]: '1' } }) });
const fn = (...names: string[]) =>
  names
    .map((name) => (name === 'default' ? 'export default function Page() {}' : `export function ${name}() {}`))
    .join('\n');
const listed = async (project) => (await routesOf(project)).sort();
const reached = async (project, target: string) =>
  (await project.blast(target)).routes.map(({ method, path }) => `${method} ${path}`).sort();

test('Next.js serves both routers below its base, behind layouts and middleware', async () => {
  const project = await projectOf({
    ...manifest('next'),
    'next.config.js': "module.exports = {\n  // basePath: '/old',\n  basePath: '/v',\n};",
    'src/middleware.ts': `${fn('middleware')}\nexport const config = { matcher: ['/api/users/:path*'] };`,
    'src/lib.ts': fn('list', 'title'),
    'src/app/(shop)/layout.tsx':
      "import { title } from '../../lib';\nexport const metadata = { title: title() };\nexport default function Shop() {}",
    'src/app/(shop)/cart/page.tsx': 'export default function Cart() { fetch(`/v/api/users/${id}`); }',
    'src/app/docs/[[...slug]]/page.tsx': fn('default', 'generateMetadata'),
    'src/app/_drafts/page.tsx': fn('default'),
    'src/app/api/users/route.ts': "export { list as GET } from '../../../lib';",
    'src/app/api/users/[id]/route.ts': "import { auth } from 'guards';\nexport const GET = auth(async () => 1);",
    'src/app/api/auth/route.ts': "import { handlers } from 'guards';\nexport const { GET, POST } = handlers;",
    'src/pages/_app.tsx': 'export default function App() {}',
    'src/pages/blog/index.tsx': fn('default', 'getStaticProps'),
    'src/pages/api/ping.ts': 'export default function ping() {}',
  });
  expect(await listed(project)).toEqual([
    'ANY /v/api/ping ping',
    'GET /v/api/auth GET',
    'GET /v/api/users list',
    'GET /v/api/users/{id} GET < src/app/(shop)/cart/page.tsx Cart',
    'GET /v/blog Page',
    'GET /v/cart Cart',
    'GET /v/docs/{slug*} Page',
    'POST /v/api/auth POST',
  ]);
  expect(await reached(project, 'Shop')).toEqual(['GET /v/cart']);
  expect(await reached(project, 'title')).toEqual(['GET /v/cart']);
  expect(await reached(project, 'getStaticProps')).toEqual(['GET /v/blog']);
  expect(await reached(project, 'App')).toEqual(['GET /v/blog']);
  expect(await reached(project, 'src/middleware.ts#middleware')).toEqual([
    'GET /v/api/users',
    'GET /v/api/users/{id}',
    'GET /v/cart',
  ]);
  expect(await project.blast('src/app/api/users/[id]/route.ts#GET')).toMatchObject({ complete: true });
});

test('a package beside a Next.js application has no routes', async () => {
  const project = await projectOf({ ...manifest('next'), 'ui/package.json': '{}', 'ui/pages/a.tsx': fn('default') });
  expect(await listed(project)).toEqual([]);
});

test('SvelteKit serves endpoints, pages and actions behind its hooks', async () => {
  const project = await projectOf({
    ...manifest('@sveltejs/kit'),
    'src/hooks.server.ts': fn('handle'),
    'src/lib.ts': fn('save'),
    'src/routes/+layout.server.ts': fn('load'),
    'src/routes/[[lang]]/about/+page.svelte': '<p>About</p>',
    'src/routes/(app)/notes/+page.svelte': '<p>Notes</p>',
    'src/routes/(app)/notes/+page.server.ts': `import { save } from '../../../lib';\n${fn('load')}\nexport const actions = { default: () => save() };`,
    'src/routes/api/[id=integer]/+server.ts': fn('DELETE'),
  });
  const pages = ['GET /about', 'GET /notes', 'GET /{lang}/about'];
  expect(await listed(project)).toEqual([
    'DELETE /api/{id} DELETE',
    'GET /about default',
    'GET /notes load',
    'GET /{lang}/about default',
    'POST /notes actions',
  ]);
  expect(await reached(project, 'src/routes/+layout.server.ts#load')).toEqual(pages);
  expect(await reached(project, 'save')).toContain('POST /notes');
  expect(await reached(project, 'handle')).toHaveLength(5);
});

test('Nuxt takes a method from the name of a file', async () => {
  const handler = 'export default defineEventHandler(() => 1);';
  const project = await projectOf({
    ...manifest('nuxt'),
    'server/api/users/index.post.ts': handler,
    'server/api/users/[id].ts': handler,
    'server/routes/feed.xml.get.ts': handler,
    'server/middleware/log.ts': handler,
  });
  expect(await listed(project)).toEqual([
    'ANY /api/users/{id} default',
    'GET /feed.xml default',
    'POST /api/users default',
  ]);
  expect(await reached(project, 'server/middleware/log.ts#default')).toHaveLength(3);
});

test('Astro serves pages and endpoints', async () => {
  const project = await projectOf({
    ...manifest('astro'),
    'src/middleware.ts': fn('onRequest'),
    'src/pages/index.astro': '<p>Home</p>',
    'src/pages/_part.astro': '<p>Part</p>',
    'src/pages/api/[id].json.ts': fn('GET', 'ALL'),
  });
  expect(await listed(project)).toEqual(['ANY /api/{id}.json ALL', 'GET / default', 'GET /api/{id}.json GET']);
  expect(await reached(project, 'onRequest')).toHaveLength(3);
});

test('React Router reads flat names', async () => {
  const project = await projectOf({
    ...manifest('@remix-run/dev'),
    'app/routes/_index.tsx': fn('default'),
    'app/routes/_auth+/_layout.tsx': fn('loader', 'default'),
    'app/routes/_auth+/t.$team+/users_.$id.tsx': fn('loader', 'action', 'default'),
    'app/routes/($lang).help/route.tsx': fn('default'),
    'app/routes/($lang).help/card.tsx': fn('default'),
    'app/routes/[robots.txt].ts': fn('loader'),
    'app/routes/files.$.ts': fn('loader'),
  });
  expect(await listed(project)).toEqual([
    'GET / Page',
    'GET /files/{path*} loader',
    'GET /help Page',
    'GET /robots.txt loader',
    'GET /t/{team}/users/{id} loader',
    'GET /{lang}/help Page',
    'POST /t/{team}/users/{id} action',
  ]);
  expect(await reached(project, 'app/routes/_auth+/_layout.tsx#loader')).toEqual(['GET /t/{team}/users/{id}']);
});

test('React Router reads its list of routes', async () => {
  const project = await projectOf({
    ...manifest('@react-router/dev'),
    'app/routes.ts': `import { index, layout, prefix, route } from '@react-router/dev/routes';
export default [index('./home.tsx'), layout('shell.tsx', [...prefix('users', [route(':id', 'routes/user.tsx')])])];`,
    'app/home.tsx': fn('default'),
    'app/shell.tsx': fn('loader', 'default'),
    'app/routes/user.tsx': fn('loader', 'action', 'default'),
  });
  expect(await listed(project)).toEqual(['GET / Page', 'GET /users/{id} loader', 'POST /users/{id} action']);
  expect(await reached(project, 'app/shell.tsx#loader')).toEqual(['GET /users/{id}']);
});

test.each([
  ['the handler that it passes on', "export { a as GET } from '../../lib';", 'a as', 'b as'],
  ['a setting', `${fn('GET')}\nexport const revalidate = 1;`, '= 1', '= 2'],
])('an edit to %s in a route’s file selects the test that requests it', async (_, code, before, after) => {
  const root = makeRepo({
    ...manifest('next'),
    'lib.ts': fn('a', 'b'),
    'app/x/route.ts': code,
    'x.test.ts': "test('a', () => fetch('/x'));",
  });
  const project = await openAt(root);
  writeFiles(root, { 'app/x/route.ts': code.replace(before, after) });
  expect((await project.diff()).tests).toEqual(['x.test.ts']);
});
