import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const FILES = { 'a.ts': 'export const a = 1;' };
const SYNCHRONOUS = ['exists', 'findImportable', 'close'];

/** Every call of an object and of the objects in it, with its dotted name. */
const callsIn = (object, prefix = '') =>
  Object.entries(object).flatMap(([name, member]) => {
    if (typeof member === 'function') return SYNCHRONOUS.includes(name) ? [] : [[prefix + name, member]];
    return typeof member === 'object' ? callsIn(member, `${prefix}${name}.`) : [];
  });

async function notCancelled(calls, ...args) {
  const outcomes = calls.map(async ([name, call]) => [name, await call(...args).catch((error) => error.code)]);
  return (await Promise.all(outcomes)).filter(([, outcome]) => outcome !== 'ABORTED').map(([name]) => name);
}

test('every call of memory takes a signal in its last argument, and then does nothing', async () => {
  const { memory } = await projectOf(FILES);
  expect(callsIn(memory).length).toBeGreaterThan(70);
  expect(await notCancelled(callsIn(memory), 'a', { signal: AbortSignal.abort() })).toEqual([]);
  expect(memory.exists()).toBe(false);
});

test("the project's signal is the default, and a call's own replaces it", async () => {
  const { memory } = await projectOf(FILES, { signal: AbortSignal.abort() });
  expect(await notCancelled(callsIn(memory), 'a')).toEqual([]);
  const { signal } = new AbortController();
  await memory.graph.createEntities([{ name: 'Cart' }], { signal });
  expect((await memory.graph.read({ signal })).entities).toMatchObject([{ name: 'Cart' }]);
});

test('every method of a project takes a signal', async () => {
  const project = await projectOf(FILES);
  await project.index();
  const call = { signal: AbortSignal.abort() };
  const withoutTarget = [
    'index',
    'diff',
    'broken',
    'links',
    'checkLinks',
    'graph',
    'streamGraph',
    'overview',
    'embed',
    'searchStatus',
    'recordTests',
  ];
  const targets = { tests: ['a.ts'], runTests: ['a.ts'], sourceLines: [], expandChunk: 'a.ts#a' };
  const calls = callsIn({ ...project, memory: {} }).map(([name, method]) => [
    name,
    () => (withoutTarget.includes(name) ? method(call) : method(targets[name] ?? 'a.ts', call)),
  ]);
  expect(await notCancelled(calls)).toEqual([]);
});
