import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { dependentsOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const BARREL = {
  'lib/a.ts': 'export function a() {}',
  'lib/b.ts': 'export function b() {}',
  'lib/inner.ts': "export * from './a';",
  'lib/index.ts': "export * from './inner'; export { b } from './b';",
  'use-a.ts': "import { a } from './lib'; export const useA = () => a();",
  'use-b.ts': "import { b } from './lib'; export const useB = () => b();",
  'a.test.ts': "import { useA } from './use-a'; useA();",
  'b.test.ts': "import { useB } from './use-b'; useB();",
};

test('a barrel does not tie its users to all that it re-exports', async () => {
  const project = await projectOf(BARREL);
  expect(await dependentsOf(project, 'lib/a.ts')).toEqual(['a.test.ts', 'lib/inner.ts', 'use-a.ts']);
  expect((await project.blast('lib/a.ts')).tests).toEqual(['a.test.ts']);
  expect(await dependentsOf(project, 'lib/inner.ts')).toEqual(['a.test.ts', 'lib/index.ts', 'use-a.ts']);
  const closure = await project.blast('lib/a.ts', { imports: true });
  expect(closure.dependents).toHaveLength(6);
  expect(closure.tests).toEqual(['a.test.ts', 'b.test.ts']);
});

test('a file that acts on import reaches all who load it', async () => {
  const project = await projectOf({ ...BARREL, 'lib/a.ts': 'export function a() {}\nglobalThis.ready = true;' });
  expect((await project.blast('lib/a.ts')).tests).toEqual(['a.test.ts', 'b.test.ts']);
  expect((await project.blast('lib/a.ts#a')).tests).toEqual(['a.test.ts']);
});

test('a chain over two packages goes up, with each step, and a depth limit shortens only the list', async () => {
  const project = await projectOf({
    'package.json': '{ "workspaces": ["*"] }',
    'low/package.json': '{ "name": "low", "main": "b.ts" }',
    'low/c.ts': 'export function c() {}',
    'low/b.ts': "import { c } from './c'; export function b() { c(); }",
    'high/a.ts': "import { b } from 'low';\nexport function a() { b(); }",
    'high/a.test.ts': "import { a } from './a'; a();",
  });
  const whole = await project.blast('low/b.ts');
  expect(whole.dependents).toMatchObject([
    { path: 'high/a.ts', depth: 1, isTest: false, via: 'a calls low/b.ts#b (line 2)' },
    { path: 'high/a.test.ts', depth: 2, isTest: true, step: { toPath: 'high/a.ts', toSymbol: 'a' } },
  ]);
  expect(whole.risk.reasons).toContain('it is an entry point');
  const short = await project.blast('low/b.ts', { depth: 1 });
  expect(short.dependents).toHaveLength(1);
  expect([short.risk, short.tests, short.totals]).toEqual([whole.risk, ['high/a.test.ts'], whole.totals]);
});

test('type-only imports are dependents, and select no tests', async () => {
  const project = await projectOf({
    'a.ts': "import type { B } from './b'; export interface A { b: B } export const makeA = (): A => null;",
    'b.ts': "import type { A } from './a'; export interface B { a: A } export const makeB = () => 1;",
    'a.test.ts': "import { makeA } from './a'; makeA();",
  });
  const { dependents, tests } = await project.blast('b.ts');
  expect(dependents).toMatchObject([
    { path: 'a.ts', typeOnly: true },
    { path: 'a.test.ts', typeOnly: true },
  ]);
  expect(tests).toEqual([]);
});

test('a method is selected for the tests that can have its object', async () => {
  const project = await projectOf({
    'disk.js': 'export class Disk { put() {} drop() {} }',
    'save.js': 'export const save = (store) => store.put(); export const erase = (store) => store.drop();',
    'disk.test.js': "import { Disk } from './disk'; import { save } from './save'; save(new Disk());",
    'fake.test.js': "import { save } from './save'; save({});",
  });
  expect((await project.tests(['Disk.put'])).tests).toEqual(['disk.test.js']);
  expect((await project.tests(['Disk.drop'])).tests).toEqual([]);
});

test('a method that only a framework calls is reached through its class', async () => {
  const project = await projectOf({
    'stream.ts': "import { Transform } from 'node:stream'; export class Upper extends Transform { _transform() {} }",
    'stream.test.ts': "import { Upper } from './stream'; new Upper();",
  });
  expect(await project.blast('Upper._transform')).toMatchObject({
    tests: ['stream.test.ts'],
    dependents: [{ confidence: 'possible' }],
  });
});

test('what a set-up file runs selects every test that its config governs', async () => {
  const project = await projectOf({
    'vitest.config.ts': "export default { test: { setupFiles: ['./prepare.ts'] } };",
    'prepare.ts': "import { seed } from './db'; seed();",
    'db.ts': 'export function seed() {} export function other() {}',
    'one.test.ts': 'test();',
  });
  expect((await project.tests(['seed'])).tests).toEqual(['one.test.ts']);
  expect((await project.tests(['other'])).tests).toEqual([]);
});

test('risk rises with dependents, missing tests and core standing', async () => {
  const users = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [
      `user${at}.ts`,
      "import { hub } from './hub'; export const x = () => hub();",
    ]),
  );
  const files = { ...users, 'hub.ts': 'export function hub() {}', 'leaf.ts': 'function leaf() {}\nexport {};' };
  const untested = await projectOf(files);
  const tested = await projectOf({
    ...files,
    'hub.test.ts': "import { hub } from './hub'; hub();",
    'cograph.json': '{ "core": ["leaf.ts"] }',
  });
  const riskOf = async (project, target) => (await project.blast(target)).risk;
  expect(await riskOf(untested, 'leaf.ts')).toMatchObject({ level: 'low' });
  expect(await riskOf(untested, 'hub.ts')).toMatchObject({
    level: 'critical',
    reasons: expect.arrayContaining(['no test reaches it']),
  });
  expect((await riskOf(tested, 'hub.ts')).score).toBeLessThan((await riskOf(untested, 'hub.ts')).score);
  expect((await riskOf(tested, 'leaf.ts')).score).toBeGreaterThan((await riskOf(untested, 'leaf.ts')).score);
});

test('where the graph stops is listed, and a target that it cannot see is never low', async () => {
  const project = await projectOf({
    'target.ts': 'export function target() {}',
    'half.ts': "import { target } from './target';\nexport function half() { target(); if (",
    'globals.d.ts': 'declare const VERSION: string;',
    'deploy.tf': 'resource "a" "b" {}',
  });
  const { dependents, unknowns } = await project.blast('target.ts');
  expect(dependents).toMatchObject([{ path: 'half.ts' }]);
  expect(unknowns).toMatchObject([{ path: 'half.ts', line: 2 }]);
  for (const path of ['globals.d.ts', 'deploy.tf']) {
    const blast = await project.blast(path);
    expect([blast.risk.level, blast.unknowns[0].path]).toEqual(['medium', path]);
  }
});

test('a target may be written in many ways, and a wrong one is an error that helps', async () => {
  const outside = makeFolder({ 'secret.ts': 'export const secret = 1;' });
  const root = makeFolder({ ...BARREL, 'other/a.ts': 'export function a() {}', '.gitignore': 'out', 'out/x.ts': '' });
  symlinkSync(outside, join(root, 'link'), 'junction');
  const project = await openAt(root, { cwd: join(root, 'lib') });
  for (const written of ['b.ts', 'lib/b.ts', 'lib\\b.ts', './b.ts', join(root, 'lib/b.ts')])
    expect((await project.blast(written)).target).toBe('lib/b.ts');
  expect(await dependentsOf(project, '../lib')).toEqual(['a.test.ts', 'b.test.ts', 'use-a.ts', 'use-b.ts']);
  const errors = {
    'lib/indx.ts': ['NOT_FOUND', 'lib/index.ts'],
    'use-a.ts#usea': ['NOT_FOUND', 'useA'],
    usB: ['NOT_FOUND', 'useB'],
    a: ['AMBIGUOUS', 'other/a.ts#a'],
    'out/x.ts': ['NOT_FOUND', 'ignored'],
    [join(outside, 'secret.ts')]: ['OUTSIDE_ROOT', 'outside'],
    [join(root, 'link/secret.ts')]: ['OUTSIDE_ROOT', 'outside'],
    ' ': ['INVALID_INPUT', 'Name a file'],
  };
  for (const [written, [code, hint]] of Object.entries(errors)) {
    await expect(project.blast(written)).rejects.toMatchObject({ code, message: expect.stringContaining(hint) });
  }
  await expect(project.blast('b.ts', { depth: -1 })).rejects.toMatchObject({ code: 'INVALID_INPUT' });
  await expect((await projectOf({ 'notes.txt': '' })).blast('a.ts')).rejects.toMatchObject({ code: 'NO_SOURCE' });
});

test('the words of a planned change narrow the answer', async () => {
  const project = await projectOf({
    'cart.ts': 'export class Cart { total() {} clear() {} }',
    'pay.ts': "import type { Cart } from './cart'; export const pay = (cart: Cart) => cart.total();",
    'reset.ts': "import type { Cart } from './cart'; export const reset = (cart: Cart) => cart.clear();",
  });
  expect(await project.blast('cart.ts', { change: 'Round Cart.total() to cents.' })).toMatchObject({
    narrowedTo: ['cart.ts#Cart.total'],
    dependents: [{ path: 'pay.ts' }],
  });
  expect(await dependentsOf(project, 'cart.ts', { change: 'tidy up' })).toEqual(['pay.ts', 'reset.ts']);
});

test('a table, or the schema that defines it, reaches the code that touches it', async () => {
  const project = await projectOf({
    'schema.prisma': 'model User {\n id Int @id\n @@map("users")\n}\nmodel Post {\n id Int @id\n}',
    'rename.ts': 'export const rename = (prisma) => prisma.$transaction((tx) => tx.user.update({}));',
    'count.ts': "export const count = (db) => db.query('SELECT count(*) FROM users');",
    'posts.ts': 'export const posts = (prisma) => prisma.post.findMany();',
    'count.test.ts': "import { count } from './count'; count();",
  });
  expect(await dependentsOf(project, 'users')).toEqual(['count.test.ts', 'count.ts', 'rename.ts', 'schema.prisma']);
  expect(await dependentsOf(project, 'schema.prisma')).toEqual(['count.test.ts', 'count.ts', 'posts.ts', 'rename.ts']);
  expect((await project.tests(['table:users'])).tests).toEqual(['count.test.ts']);
  expect((await project.blast('rename.ts')).tables).toMatchObject([{ name: 'users', readers: [{ path: 'count.ts' }] }]);
});
