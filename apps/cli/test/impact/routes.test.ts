import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { commitAll, git, makeFolder, writeFiles } from '#test/folders.js';
import { makeShop } from '#test/shop.js';

test('the example runs from a function through a route to the screen and its test', () => {
  const root = makeShop();
  expect(cographJson(root, 'routes', 'POST', '/orders').routes).toMatchObject([
    { path: '/orders', clients: [{ path: 'web/api.ts', symbol: 'placeOrder', confidence: 'exact', isTest: false }] },
  ]);
  expect(cograph(root, ['routes']).stdout).toMatch(/^3 routes.*POST \/orders.*web\/api.ts:16 placeOrder/s);
  expect(cograph(root, ['routes', 'nothing']).stdout).toContain('No route was found for nothing');
  expect(cograph(root, ['blast', 'applyDiscount']).stdout).toMatch(
    /web\/checkout-screen.ts.*Routes \(1\).*POST \/orders.*Tests to run.*test\/checkout-screen.test.ts/s,
  );
  expect(cograph(root, ['tests', 'route:POST /orders']).stdout).toBe('test/checkout-screen.test.ts\n');
});

test('the README shows what the example gives', () => {
  const readme = readFileSync(new URL('../../../../README.md', import.meta.url), 'utf8');
  const [, command, shown] = /^\$ cograph (.*)\n([^`]*)/m.exec(readme) ?? [];
  const printed = cograph(makeShop(), command.split(' ')).stdout.split('\n');
  expect(printed).toEqual(expect.arrayContaining(shown.split('\n').filter((line) => line.trim() !== '…')));
});

test('the comment names the routes that a diff reaches, and who requests them', () => {
  const root = makeShop();
  git(root, 'init', '-q');
  commitAll(root);
  writeFiles(root, { 'src/orders/payments.ts': 'export async function charge() {}' });
  expect(cograph(root, ['diff']).stdout).toContain('POST /orders');
  expect(cograph(root, ['diff', '--format', 'markdown']).stdout).toContain(
    '`POST /orders`: served at `src/api/routes.ts:11`; requested in `web/api.ts`',
  );
});

test('router files fold into one line, and a file that calls the handler does not', () => {
  const routers = Array.from({ length: 5 }, (_, at) => [
    `routers/v${at}.ts`,
    `import express from 'express'; import { show } from '../show'; express().get('/v${at}/item', show);`,
  ]);
  const root = makeFolder({
    'show.ts': 'export function show() {}',
    'preview.ts': "import { show } from './show'; show();",
    ...Object.fromEntries(routers),
  });
  const { stdout } = cograph(root, ['blast', 'show']);
  expect(stdout).toMatch(/Dependents \(1\)\n.*\n.*preview.ts/);
  expect(stdout).toMatch(/Dependents that set it up \(5\): routers\/v0.ts, .* and 2 more files: add --all\n/);
  expect(cograph(root, ['blast', 'show', '--all']).stdout).toContain('routers/v4.ts  registers show.ts#show');
  expect(cographJson(root, 'blast', 'show').dependents).toHaveLength(6);
});

test('module lists fold, with the file that starts them, but not their test', () => {
  const moduleOf = (name: string, list: string, item: string, from: string) =>
    `import { Module } from '@nestjs/common'; import { ${item} } from '${from}';
     @Module({ ${list}: [${item}] }) export class ${name} {}`;
  const start = "import { AppModule } from './app.module'; console.log(AppModule);";
  const root = makeFolder({
    'users.ts': 'export class Users {}',
    'user.module.ts': moduleOf('UserModule', 'providers', 'Users', './users'),
    'app.module.ts': moduleOf('AppModule', 'imports', 'UserModule', './user.module'),
    'main.ts': start,
    'app.test.ts': start,
  });
  expect(cograph(root, ['blast', 'users.ts']).stdout).toMatch(
    /Dependents \(1\)\n.*\n.*app.test.ts.*\n\nDependents that set it up \(3\): user.module.ts, app.module.ts, main.ts\n/,
  );
});
