import { expect, test } from 'vitest';
import { callersOf, dependentsOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const STORE = 'export class Store { persist() {} }';
const CALLER = 'export const keep = (store) => store.persist();';
const BUS = "import { EventEmitter } from 'node:events'; const bus = new EventEmitter();";
const LISTENS = "export function onPaid() {} bus.on('paid', onPaid);";
const SENDS = "export const pay = () => bus.emit('paid');";

const twoPackages = (files) =>
  projectOf({ 'a/package.json': '{}', 'b/package.json': '{}', 'a/store.ts': STORE, 'b/use.ts': CALLER, ...files });

test.each([
  ['has a method of that name, and no tie', { 'b/store.ts': STORE }, []],
  ['has no method of that name', {}, ['b/use.ts keep?']],
  ['is imported by the first', { 'b/store.ts': STORE, 'a/main.ts': "import '../b/use';" }, ['b/use.ts keep?']],
  [
    'shares a third package with the first',
    {
      'b/store.ts': `import '../c/sdk'; ${STORE}`,
      'a/main.ts': "import '../c/sdk';",
      'c/package.json': '{}',
      'c/sdk.ts': '',
    },
    ['b/use.ts keep?'],
  ],
])('a call by name from another package that %s', async (_name, files, expected) => {
  const project = await twoPackages(files);
  expect(await callersOf(project, 'a/store.ts#Store.persist')).toEqual(expected);
  expect(await dependentsOf(project, 'a/store.ts#Store.persist')).toHaveLength(expected.length);
  const { calls } = await project.graph();
  expect(calls.filter(({ to }) => to === 'a/store.ts')).toHaveLength(expected.length);
});

test('a package inside another may be handed its objects', async () => {
  const project = await twoPackages({ 'a/plug/package.json': '{}', 'a/plug/use.ts': `${STORE} ${CALLER}` });
  expect(await callersOf(project, 'a/store.ts#Store.persist')).toContain('a/plug/use.ts keep?');
});

test.each([
  ['both send and listen', SENDS + LISTENS, SENDS + LISTENS, {}, false],
  ['the listener’s project does not send', LISTENS, SENDS + LISTENS, {}, true],
  ['the sender’s project does not listen', SENDS + LISTENS, SENDS, {}, true],
  ['one manifest is above both', SENDS + LISTENS, SENDS + LISTENS, { 'package.json': '{}' }, true],
])('an event between two projects, where %s', async (_name, first, second, more, isJoined) => {
  const project = await twoPackages({ 'a/bus.ts': BUS + first, 'b/bus.ts': BUS + second, ...more });
  expect((await callersOf(project, 'a/bus.ts#onPaid')).includes('b/bus.ts pay?')).toBe(isJoined);
});

test.each([
  ['has routes of its own', true, []],
  ['has none', false, ['b/any.test.ts']],
])('a test with a URL that cannot be read, in another package that %s', async (_name, hasRoutes, expected) => {
  const app = "import express from 'express'; export function list() {} express().get('/users', list);";
  const project = await twoPackages({
    'a/app.ts': app,
    'b/app.ts': hasRoutes ? app : '',
    'b/any.test.ts': "test('a', () => fetch(process.env.URL));",
  });
  expect(
    (await project.blast('a/app.ts#list')).ranked
      .filter(({ why }) => why === 'may run the change')
      .map(({ path }) => path),
  ).toEqual(expected);
});

test('a streamed graph has the same lists, however often it is read', async () => {
  const project = await twoPackages({
    'a/main.ts': "import { keep } from '../b/use'; keep(db.query('SELECT a FROM t'));",
  });
  const [stream, graph] = [await project.streamGraph(), await project.graph()];
  const read = () => Object.fromEntries(Object.entries(stream).map(([key, items]) => [key, [...items]]));
  expect([read(), read()]).toEqual([graph, graph]);
  expect(Object.values(graph).every(({ length }) => length > 0)).toBe(true);
});
