// Edits whose effect is easy to overlook. Each must select the test, `a.test.js`.
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { callersOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const TEST = { 'a.test.js': "import { f } from './a'; f();" };
const G = { 'g.ts': 'export function g() { return 1; }' };
const F = 'export function f() { return 1; }';

/** The edit replaces text in the first file; null deletes that file. */
test.each([
  [
    'a CommonJS export that its module calls',
    { 'a.js': 'exports.g = () => 1; exports.f = () => exports.g();' },
    '1',
    '2',
  ],
  [
    'one called through this',
    { 'a.js': 'module.exports = { g() { return 1; }, f() { return this.g(); } };' },
    '1',
    '2',
  ],
  [
    'a member of an exported object',
    { 'a.js': 'const api = (module.exports = {}); api.f = function () { return 1; };' },
    '1',
    '2',
  ],
  ['a private function that goes', { 'a.ts': 'function g() {}\nexport const f = () => g();' }, 'function g() {}', ''],
  ['a handler in a constant that nothing names', { 'a.ts': `${F} const server = listen(() => 7);` }, '7', '8'],
  [
    'an import that becomes type-only',
    { 'a.ts': "import { g } from './g'; export const f = () => g();", ...G },
    'import',
    'import type',
  ],
  ['a space in JSX', { 'a.tsx': 'export const f = (n) => <p>Hello {n}</p>;' }, 'o {', 'o{'],
  ['a space between expressions', { 'a.tsx': "export const f = (n) => <p>{n}{' '}{n}</p>;" }, "{' '}", ''],
  [
    'a method moved past a spread',
    { 'a.ts': 'const o = { m() {}, ...base }; export const f = () => o.m();' },
    'm() {}, ...base',
    '...base, m() {}',
  ],
  ['a clause of a for loop', { 'a.ts': 'export function f(i) { for (; i--; ) {} }' }, '; i--; ', ';; i--'],
  ['an escape in a raw template', { 'a.ts': 'export const f = () => String.raw`\\d`;' }, '\\d', 'd'],
  ['the end of an optional chain', { 'a.ts': 'export const f = (a) => (a?.b).c;' }, '(a?.b)', 'a?.b'],
  [
    'the order of constants',
    { 'a.ts': 'const n = 1; export const f = n;' },
    'const n = 1; export const f = n;',
    'export const f = n; const n = 1;',
  ],
  [
    'a new import that leads to an effect',
    { 'a.ts': `${F}\n`, 'b.ts': "import './c'; export const b = 1;", 'c.ts': 'start();' },
    '\n',
    "\nexport { b } from './b';",
  ],
  [
    'a guard that a framework calls, though a unit test does too',
    {
      'guard.ts':
        "import type { CanActivate } from 'nest'; export class Guard implements CanActivate { canActivate() { return 1; } }",
      'guard.test.ts': "import { Guard } from './guard'; new Guard().canActivate();",
      'a.ts': "import { Guard } from './guard'; export const f = () => useGuards(Guard);",
    },
    '1',
    '2',
  ],
  [
    'a class that decorators get from an annotation',
    {
      'dto.ts': 'export class Dto { @Min(1) n; }',
      'a.ts': "import { Dto } from './dto'; export class f { @Post() add(@Body() dto: Dto) {} }",
    },
    '1',
    '2',
  ],
  [
    'a method that only markup calls',
    {
      'store.ts':
        'class Store { go() { return 1; } } export const store = new Store(); export const other = () => store.go();',
      'View.vue': "<script setup>import { store } from './store';</script><template>{{ store.go() }}</template>",
      'a.ts': "export { default as f } from './View.vue';",
    },
    '1',
    '2',
  ],
  [
    'a class that stands in for a default argument',
    {
      'b.js': 'export class B { save() { return 1; } } export const own = () => new B().save();',
      'a.js':
        "import { B } from './b'; class A { save() {} } const run = (r = new A()) => r.save(); export const f = () => run(new B());",
    },
    '1',
    '2',
  ],
  [
    'the code behind a package’s types',
    {
      'lib/main.js': 'exports.f = () => 1;',
      'lib/package.json': '{ "name": "lib", "main": "main.js", "types": "index.d.ts" }',
      'lib/index.d.ts': 'export function f(): number;',
      'package.json': '{ "workspaces": ["lib"] }',
      'a.ts': "export { f } from 'lib';",
    },
    '1',
    '2',
  ],
  [
    'a file behind an unknown alias',
    { 'src/g.ts': G['g.ts'], 'a.ts': "import { g } from '@utils/g'; export const f = () => g();" },
    '1',
    '2',
  ],
  [
    'a file at a joined path',
    { 'lib/g.js': 'exports.g = () => 1;', 'a.js': "exports.f = () => require(path.join(__dirname, 'lib', 'g')).g();" },
    '1',
    '2',
  ],
  [
    'a file loaded by another name for require',
    { ...G, 'a.ts': "const req = createRequire(import.meta.url); export const f = () => req('./g');" },
    '1',
    '2',
  ],
  [
    'what mocha requires',
    { 'tools/init.js': 'start(1);', '.mocharc.json': '{ "require": ["./tools/init.js"] }' },
    '1',
    '2',
  ],
  [
    'a set-up file at a joined path',
    {
      'tools/init.ts': 'start(1);',
      'vitest.config.ts': "export default { test: { setupFiles: [resolve(__dirname, 'tools', 'init.ts')] } };",
    },
    '1',
    '2',
  ],
  [
    'a set-up file that goes',
    { 'init.ts': 'start();', 'vitest.config.ts': "export default { test: { setupFiles: ['./init.ts'] } };" },
    null,
    null,
  ],
  [
    'a shared tsconfig',
    {
      'shared/base.json': '{ "n": 1 }',
      'shared/package.json': '{}',
      'tsconfig.json': '{ "extends": "./shared/base.json" }',
    },
    '1',
    '2',
  ],
])('%s', async (_, files, before, after) => {
  const root = makeRepo({ ...files, ...TEST });
  const [[path, text]] = Object.entries(files);
  writeFiles(root, { [path]: before === null ? null : text.replace(before, after) });
  expect((await (await openAt(root)).diff()).tests).toContain('a.test.js');
});

test('a test is known by its code as well as its name', async () => {
  const use = "const { g } = require('../g');";
  const project = await projectOf({
    ...G,
    'test/plain.js': `${use} describe('g', () => g());`,
    'test/support.js': `${use} exports.help = () => g();`,
    '__tests__/utils.js': `${use} test('g', () => g());`,
    'src/inline.ts': "import { g } from '../g'; if (import.meta.vitest) { it('g', () => g()); }",
  });
  expect((await project.tests(['g.ts#g'])).tests).toEqual(['__tests__/utils.js', 'src/inline.ts', 'test/plain.js']);
});

test('what a later spread or assignment may replace is not exact', async () => {
  const project = await projectOf({
    'a.js': 'export class A { save() {} } export class B { save() {} } export function f() {} export function g() {}',
    'use.js': `import { A, B, f, g } from './a';
      export class Holder { constructor() { this.r = new A(); } swap() { this.r = new B(); } run() { this.r.save(); } }
      export function spread() { const o = { f, ...{ f: g } }; o.f(); }`,
  });
  expect([await callersOf(project, 'A.save'), await callersOf(project, 'B.save')]).toEqual([
    ['use.js Holder.run?'],
    ['use.js Holder.run?'],
  ]);
  const { calls } = await project.graph();
  expect(calls.filter(({ caller }) => caller === 'spread').map(({ symbol }) => symbol)).toEqual(['g']);
});

test('a promisified function keeps its side effect', async () => {
  const project = await projectOf({
    'a.ts':
      "import { exec } from 'node:child_process'; import { promisify } from 'node:util'; const run = promisify(exec); export const list = () => run('ls');",
  });
  expect((await project.effects('list')).effects.map(({ kind }) => kind)).toContain('process');
});

test('a file that a set-up file runs selects every test, whether it is named whole or by a symbol', async () => {
  const project = await projectOf({
    ...G,
    'vitest.setup.ts': "import { g } from './g'; g();",
    'other.test.ts': "test('a', () => {});",
  });
  for (const target of ['g.ts', 'g.ts#g']) expect((await project.tests([target])).tests).toEqual(['other.test.ts']);
});
