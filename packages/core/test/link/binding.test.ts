import { expect, test } from 'vitest';
import { callersOf, dependentsOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

test('every consumer of a re-exported function calls the original', async () => {
  const project = await projectOf({
    'original.ts': 'export function work() {}',
    'renamed.ts': "export { work as toil } from './original';",
    'as-default.ts': "import { work } from './original'; export default work;",
    'star.ts': "export * from './original';",
    'spaced.ts': "export * as ns from './star';",
    'common.js': "const { work } = require('./original'); module.exports = { labour: work };",
    'whole.js': "module.exports = require('./original').work;",
    'named.js': "exports.task = require('./common').labour;",
    'a.ts': "import { toil } from './renamed'; export const a = () => toil();",
    'b.ts': "import anything from './as-default'; export const b = () => anything();",
    'c.ts': "import * as all from './star'; export const c = () => all.work();",
    'd.ts': "import { ns } from './spaced'; export const d = () => ns['work']();",
    'e.js': "const common = require('./common'); function e() { common.labour(); }",
    'f.js': "const run = require('./whole'); function f() { run(); }",
    'g.ts': "import named from './named'; export const g = () => named.task();",
    'h.ts': "export async function h() { const { work } = await import('./star'); work(); }",
    'i.ts': "export const i = () => import('./star').then((m) => m.work());",
  });
  const { calls } = await project.graph();
  expect(calls.map(({ caller, to, symbol, confidence }) => `${caller} ${to}#${symbol} ${confidence}`)).toEqual(
    [...'abcdefghi'].map((name) => `${name} original.ts#work exact`),
  );
});

test('a package, a global or a local variable never binds to a look-alike', async () => {
  const project = await projectOf({
    'auth0.ts': 'export function login() {}',
    'helpers.ts': 'export function fetch() {} export function record() {} export function t() {}',
    'main.ts': `import { login } from 'auth0';
      import { record } from './helpers';
      export function main(t, { record }) { login(); fetch('/'); t(); record(); }
      export function hoisted() { record(); if (1) { var record = () => 1; } }
      export function caught() { try {} catch (record) { record(); } for (const record of []) record(); }`,
  });
  const { imports, calls } = await project.graph();
  expect(imports.map(({ to }) => to)).toEqual(['helpers.ts']);
  expect(calls).toEqual([]);
});

const TWO_SAVERS = { 'a.ts': 'export class A { save() {} }', 'b.ts': 'export class B { save() {} }' };

test('a call on an untyped value is possible for each class, and exact for none', async () => {
  const project = await projectOf({ ...TWO_SAVERS, 'use.js': 'export function use(thing) { thing.save(); }' });
  expect(await callersOf(project, 'A.save')).toEqual(['use.js use?']);
  expect(await callersOf(project, 'B.save')).toEqual(['use.js use?']);
  expect((await project.blast('A.save')).dependents).toMatchObject([{ path: 'use.js', confidence: 'possible' }]);
});

test('a receiver is bound through declared and inferred types', async () => {
  const project = await projectOf({
    ...TWO_SAVERS,
    'make.ts':
      "import { A } from './a'; export const makeA = () => new A(); export const shared = new A(); export type Each = (visit: (a: A) => void) => void;",
    'use.ts': `import { A } from './a';
      import { type Each, makeA, shared } from './make';
      export function parameter(a?: A) { a?.save(); }
      export function constructed() { new A().save(); }
      export function returned() { const a = makeA(); a.save(); }
      export async function awaited(load: () => Promise<A>) { (await load()).save(); }
      export function listed(all: A[]) { all.forEach((a) => a.save()); }
      export function mapped(all: Map<string, A>) { all.get('')!.save(); }
      export function destructured({ a }: { a: A }) { a.save(); }
      export function contextual(each: Each) { each((a) => a.save()); }
      export function narrowed(thing: unknown) { if (thing instanceof A) thing.save(); }
      export function constant() { shared.save(); }
      export class Holder { constructor(private a: A) {} field() { this.a.save(); } }
      export class Heir extends A { inherited() { this.save(); } above() { super.save(); } }`,
  });
  const names =
    'Heir.above Heir.inherited Holder.field awaited constant constructed contextual destructured listed mapped narrowed parameter returned';
  expect(await callersOf(project, 'A.save')).toEqual(names.split(' ').map((name) => `use.ts ${name}`));
  expect(await callersOf(project, 'B.save')).toEqual([]);
});

test('a method of an object that a factory returns is found', async () => {
  const project = await projectOf({
    'repo.ts': 'export function makeRepo() { return { save() {}, load() {} }; }',
    'use.ts': "import { makeRepo } from './repo'; export function use() { const r = makeRepo(); r.save(); }",
  });
  expect(await callersOf(project, 'repo.ts#save')).toEqual(['use.ts use']);
});

test('a function that is passed, stored, rendered or used as a decorator is used by that declaration', async () => {
  const project = await projectOf({
    'helper.tsx': 'export function Helper() {}',
    'use.tsx': `import { Helper } from './helper';
      export const wrapped = wrap(() => Helper());
      export const mapper = (list) => list.map(Helper);
      export const table = { find: Helper };
      export const short = { Helper };
      export const View = () => <Helper />;
      @Helper export class Decorated {}
      export const unrelated = { Helper: 1 };`,
  });
  expect(await callersOf(project, 'helper.tsx#Helper')).toEqual(
    ['Decorated', 'View', 'mapper', 'short', 'table', 'wrapped'].map((name) => `use.tsx ${name}`),
  );
});

test('an implementation reaches the callers of its interface and of its base method', async () => {
  const project = await projectOf({
    'port.ts': 'export interface Store { put(): void } export abstract class Base { flush() {} }',
    'disk.ts':
      "import { Base, type Store } from './port'; export class Disk extends Base implements Store { put() {} flush() {} }",
    'duck.ts': 'export class Duck { put() {} }',
    'literal.ts': "import type { Store } from './port'; export const memory: Store = { put() {} };",
    'save.ts': "import type { Store } from './port'; export function save(store: Store) { store.put(); }",
    'close.ts': "import type { Base } from './port'; export function close(base: Base) { base.flush(); }",
    'sibling.ts': "import { Base } from './port'; export class Sibling extends Base { flush() { super.flush(); } }",
  });
  expect((await project.callers('Disk.put')).callers).toMatchObject([
    { path: 'save.ts', confidence: 'exact', through: 'Store.put' },
  ]);
  expect(await callersOf(project, 'memory.put')).toEqual(['save.ts save']);
  expect(await callersOf(project, 'Duck.put')).toEqual(['save.ts save?']);
  expect(await dependentsOf(project, 'Disk.flush')).toEqual(['close.ts']);
  expect(await dependentsOf(project, 'disk.ts')).toEqual(['close.ts', 'save.ts']);
  expect(await dependentsOf(project, 'Base.flush')).toEqual(['close.ts', 'disk.ts', 'sibling.ts']);
});

test('a namespace that is indexed by a computed key uses all its exports; one member uses only that', async () => {
  const project = await projectOf({
    'handlers.ts': 'export function one() {} export function two() {}',
    'any.ts': "import * as handlers from './handlers'; export const run = (key) => handlers[key]();",
    'one.ts': "import * as handlers from './handlers'; const { one } = handlers; export const run = () => one();",
  });
  expect(await dependentsOf(project, 'handlers.ts#two')).toEqual(['any.ts']);
  expect(await dependentsOf(project, 'handlers.ts#one')).toEqual(['any.ts', 'one.ts']);
});

test('cycles of re-exports, aliases and bases end', async () => {
  const project = await projectOf({
    'a.ts':
      "export * from './b'; export { loop } from './b'; import { B, y } from './b'; export class A extends B {} export const x = y;",
    'b.ts':
      "export * from './a'; export { loop } from './a'; import { A, x } from './a'; export class B extends A {} export const y = x; export function real() {}",
    'self.js': "module.exports = require('./a'); module.exports = require('./self');",
    'use.ts': "import { A, loop, real, x } from './a'; export function use() { loop(); new A().go(); x.go(); real(); }",
  });
  expect(await callersOf(project, 'real')).toEqual(['use.ts use']);
});
