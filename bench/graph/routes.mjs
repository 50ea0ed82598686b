// Scores a checkout's routes against an OpenAPI file: npm run bench -- graph/routes <checkout> <openapi.json> [--prefix /api] [--skip /v2] [--any-case] [--show]
// --prefix is where the document's paths are served, and routes outside it are left out, as are those below a --skip. The names of parameters are
// ignored. A route that the application hides from its document counts as wrong, so read what --show lists.
// --any-case is for ASP.NET, which ignores the case of a path.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';

const METHODS = ['GET', 'PUT', 'POST', 'DELETE', 'OPTIONS', 'HEAD', 'PATCH', 'TRACE'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    prefix: { type: 'string', default: '' },
    skip: { type: 'string', multiple: true, default: [] },
    'any-case': { type: 'boolean' },
    show: { type: 'boolean' },
  },
});
if (positionals.length !== 2) {
  console.error('Give a checkout and an OpenAPI file in JSON.');
  process.exit(1);
}
const prefix = values.prefix.replace(/\/$/, '');
const isBelow = (path) => `${path}/`.startsWith(`${prefix}/`);
const isSkipped = (path) => values.skip.some((skipped) => `${path}/`.startsWith(`${skipped}/`));
const keyOf = (method, path) =>
  `${method} ${(values['any-case'] ? path.toLowerCase() : path).replace(/\{[^}]*\}/g, '{}')}`;

const paths = Object.entries(JSON.parse(readFileSync(positionals[1], 'utf8')).paths);
const base = paths.every(([path]) => isBelow(path)) ? '' : prefix;
const expected = new Set(
  paths.flatMap(([path, item]) =>
    METHODS.filter((method) => item[method.toLowerCase()]).map((method) => keyOf(method, base + path)),
  ),
);

const project = await openProject({ root: positionals[0] });
const { routes } = await project.routes();
await project.close();

const found = new Map();
for (const { method, path, handler } of routes.filter(({ path }) => isBelow(path) && !isSkipped(path))) {
  // A route for any method stands for those that the document has. OpenAPI cannot describe a WebSocket.
  const documented = method === 'ANY' ? METHODS.filter((one) => expected.has(keyOf(one, path))) : [];
  if (method !== 'ANY' && !METHODS.includes(method)) continue;
  for (const one of documented.length > 0 ? documented : [method]) found.set(keyOf(one, path), handler);
}

const extra = [...found].filter(([key]) => !expected.has(key));
const right = found.size - extra.length;
const share = (total) => `${total === 0 ? '-' : ((100 * right) / total).toFixed(1)}% (${right} of ${total})`;
console.log(`precision ${share(found.size)}, recall ${share(expected.size)}`);
if (values.show) {
  for (const [key, { path, line }] of extra) console.log(`  extra  ${key}  ${path}:${line}`);
  for (const key of expected) if (!found.has(key)) console.log(`  missed ${key}`);
}
