import { expect, test } from 'vitest';
import { brokenBy, type Case } from './support.js';

const APP = {
  'cart.ts': `export function total(items: number[], tax: number) { return items.length * tax; }
export class Cart {
  size = 0;
  constructor(owner: string) {}
  add(id: string) { this.size += id.length; }
}
export enum Color { Red, Blue }
export interface Store { save(id: string): void; }
export interface Options { url: string; retries?: number }
export function connect({ url }: Options) { return url; }
const helper = () => 1 + 2;
export const useHelper = () => helper();`,
  'index.ts': "export * from './cart';",
  'shop.ts': `import { Cart, Color, connect, type Options, type Store, total } from './index';
export function buy(args: [number[], number]) {
  const cart = new Cart('me');
  cart.add('a');
  total([cart.size], 2);
  total(...args);
  connect({ url: 'x', retries: Color.Red });
}
export class Disk implements Store { save() {} }
export class Gift extends Cart {}
export const options: Options = { url: 'y' };`,
  'gift.ts': "import { Gift } from './shop';\nexport const gift = new Gift('you');",
  'button.tsx': `import { memo } from 'react';
type Props = { label: string };
function Button({ label }: Props) { return <b>{label}</b>; }
export default memo(Button);`,
  'page.tsx': `import Button from './button';
export const Page = (rest: any) => <><Button label="a" />
<Button {...rest} /></>;`,
  'lib.js':
    'function greet(user) { return user.name; }\nfunction other() { return 1; }\nmodule.exports = { greet, other };',
  'main.js': "const { greet } = require('./lib');\ngreet({});",
};

test.each<Case>([
  ['a body', { 'cart.ts': ['* tax', '+ tax'] }, []],
  ['an optional parameter', { 'cart.ts': ['tax: number', 'tax: number, round = true'] }, []],
  ['a rest parameter', { 'cart.ts': ['tax: number', '...taxes: number[]'] }, []],
  [
    'an overload',
    {
      'cart.ts': [
        'export function total(',
        'export function total(items: number[], a: number): number;\nexport function total(a: 1, b: 1, c: 1): number;\nexport function total(',
      ],
    },
    [],
  ],
  [
    'a required parameter',
    { 'cart.ts': ['tax: number', 'tax: number, round: boolean'] },
    ['shop.ts:5 `total` needs 1 more argument: it takes `items`, `tax`, `round`'],
  ],
  ['a parameter that goes', { 'cart.ts': [', tax: number', ''] }, ['shop.ts:5 `total` takes 1 argument, not 2']],
  [
    'a parameter of another type',
    { 'cart.ts': ['add(id: string)', 'add(id: number[])'] },
    ['shop.ts:4 `Cart.add` takes no string for `id`'],
  ],
  [
    'a constructor, and the class that inherits it',
    { 'cart.ts': ['owner: string', ''] },
    ['gift.ts:2 `Gift` takes 0 arguments, not 1', 'shop.ts:3 `Cart` takes 0 arguments, not 1'],
  ],
  [
    'a renamed function',
    { 'cart.ts': ['function total', 'function sum'] },
    [1, 5, 6].map((line) => `shop.ts:${line} \`total\` was renamed to \`sum\``),
  ],
  [
    'an export that goes',
    { 'cart.ts': ['export function connect', 'function connect'] },
    ['shop.ts:1 `connect` is no longer exported by index.ts', 'shop.ts:7 `connect` is no longer exported by index.ts'],
  ],
  ['a renamed method', { 'cart.ts': ['add(', 'put('] }, ['shop.ts:4 `Cart.add` was renamed to `put`']],
  [
    'a field, in its own file too',
    { 'cart.ts': ['  size = 0;\n', '\n'] },
    ['cart.ts:5 `Cart.size` was removed', 'shop.ts:5 `Cart.size` was removed'],
  ],
  ['a constant of an enum', { 'cart.ts': ['Red, ', ''] }, ['shop.ts:7 `Color.Red` was removed']],
  [
    'a function that its own file calls',
    { 'cart.ts': ['const helper', 'const aide'] },
    ['cart.ts:12 `helper` was renamed to `aide`'],
  ],
  [
    'a member of an interface',
    { 'cart.ts': ['void; }', 'void; load(): void; close?(): void }'] },
    ['shop.ts:9 `Disk` lacks `load` of `Store`'],
  ],
  [
    'a required option',
    { 'cart.ts': ['url: string;', 'url: string; port: number;'] },
    ['shop.ts:7 `connect` needs the property `port`', 'shop.ts:11 `Options` needs the field `port`'],
  ],
  ['an option that goes', { 'cart.ts': ['; retries?: number', ''] }, ['shop.ts:7 `Options.retries` was removed']],
  [
    'a required prop',
    { 'button.tsx': ['string }', 'string; size: number }'] },
    ['page.tsx:2 `Button` needs the prop `size`'],
  ],
  [
    'a default export',
    { 'button.tsx': ['export default', 'export const Memo ='] },
    [1, 2, 3].map((line) => `page.tsx:${line} button.tsx has no default export any more`),
  ],
  ['a deleted file', { 'button.tsx': null }, ['page.tsx:1 imports button.tsx, which was deleted']],
  [
    'a call that the edit itself gets wrong',
    { 'shop.ts': ["cart.add('a')", 'cart.add()'] },
    ['shop.ts:4 `Cart.add` needs 1 more argument: `id`'],
  ],
  [
    'callers that are mended too',
    { 'cart.ts': ['add(id: string)', 'add(id: string, n: number)'], 'shop.ts': ["add('a')", "add('a', 1)"] },
    [],
  ],
  ['an error that is expected', { 'shop.ts': ["cart.add('a')", '// @ts-expect-error\ncart.add()'] }, []],
  ['a file in mid-edit', { 'cart.ts': ['export function total(', 'export function ((('] }, []],
  [
    'a member that moves to a subclass',
    {
      'cart.ts': ['  add(id: string) { this.size += id.length; }', ''],
      'shop.ts': ['Cart {}', 'Cart { add(id: string) {} }'],
    },
    [],
  ],
  ['in JavaScript, a parameter that is tested', { 'lib.js': ['(user) { return', '(user, a) { return a ? a.b :'] }, []],
  [
    'in JavaScript, a parameter that is needed',
    { 'lib.js': ['(user) { return', '(user, a) { return a.b +'] },
    ['main.js:2 `greet` needs 1 more argument: it takes `user`, `a`'],
  ],
  [
    'a CommonJS export',
    { 'lib.js': 'function other() { return 1; }\nmodule.exports = { other };' },
    ['main.js:1 `greet` was removed from lib.js', 'main.js:2 `greet` was removed from lib.js'],
  ],
])('%s', async (_, edits, broken) => {
  expect(await brokenBy(APP, edits)).toEqual(broken);
});

test('a name that the platform has too may be meant as that', async () => {
  const files = {
    'a.ts': 'function requestIdleCallback(f: () => void) { f(); }\nexport const a = () => requestIdleCallback(a);',
  };
  expect(await brokenBy(files, { 'a.ts': 'export const a = () => requestIdleCallback(a);' })).toEqual([]);
});

test('an override that goes leaves the member of a foreign base, and a renamed method does not', async () => {
  const files = {
    'user.ts':
      "import { Model } from 'orm';\nexport class User extends Model {\n  save() { return 1; }\n  greet() { return 'hi ' + this.id; }\n}",
    'use.ts': "import { User } from './user';\nnew User().save();\nnew User().greet();",
  };
  expect(await brokenBy(files, { 'user.ts': ['save() { return 1; }\n  greet', 'hail'] })).toEqual([
    'use.ts:3 `User.greet` was renamed to `hail`',
  ]);
});

test('each line that reads a field is listed, not only the first in its function', async () => {
  const files = {
    'user.ts': 'export interface User { name: string }',
    'use.ts':
      "import type { User } from './user';\nexport function f(user: User) {\n  log(user.name);\n  return user.name;\n}",
  };
  expect(await brokenBy(files, { 'user.ts': ['name: string', ''] })).toEqual([
    'use.ts:3 `User.name` was removed',
    'use.ts:4 `User.name` was removed',
  ]);
});

test.each([
  ["export const f = (a: A) => ('x' in a ? a.x : 0);", []],
  ["export function f(a: A) {\n  if (!('x' in a)) return;\n  return a.x;\n}", []],
  ["export function f(a: A) {\n  if ('z' in a) log();\n  return a.x;\n}", ['b.ts:4 `A.x` was removed']],
])('a key that the code asks for may be there: %j', async (code, broken) => {
  const files = { 'a.ts': 'export interface A { x: number; y: 1 }', 'b.ts': `import type { A } from './a';\n${code}` };
  expect(await brokenBy(files, { 'a.ts': ['x: number; ', ''] })).toEqual(broken);
});

test('an enum may become a constant and a type of its name', async () => {
  const files = { 'a.ts': 'export enum E { A, B }', 'b.ts': "import { E } from './a';\nexport const first = E.A;" };
  const text = 'export const E = { A: 0, B: 1 } as const;\nexport type E = 0 | 1;';
  expect(await brokenBy(files, { 'a.ts': text })).toEqual([]);
});

test.each([
  ['', ['use.ts:2 `Store.save` was removed']],
  ['export const isDisk = (store: Store): store is Disk => true;', []],
])('a method that leaves an interface and stays in its class: %j', async (guard, broken) => {
  const files = {
    'store.ts': 'export interface Store { save(): void; load(): void }',
    'disk.ts': `import type { Store } from './store';\nexport class Disk implements Store { save() {} load() {} }\n${guard}`,
    'use.ts': "import type { Store } from './store';\nexport const keep = (store: Store) => store.save();",
  };
  expect(await brokenBy(files, { 'store.ts': ['save(): void; ', ''] })).toEqual(broken);
});

test.each([
  ['', ['b.ts:2 `send` takes no property `copy`']],
  ['[key: string]: unknown', []],
])('an option leaves a type that is written in place, for %j', async (replacement, broken) => {
  const use = "import { send } from './a';\nsend({ to: 'me', copy: true });";
  const files = { 'a.ts': 'export function send(mail: { to: string; copy?: boolean }) {}', 'b.ts': use, 'c.js': use };
  expect(await brokenBy(files, { 'a.ts': ['copy?: boolean', replacement] })).toEqual(broken);
});

test('a field that is taken into a local name is wrong where it is taken', async () => {
  const files = {
    'a.ts': 'export interface A { x: () => void; y: 1 }',
    'b.ts': `import type { A } from './a';
export function f({ x }: A, other: A) {
  const copy = other.x;
  x();
  return { x, copy };
}`,
  };
  expect(await brokenBy(files, { 'a.ts': ['x: () => void; ', ''] })).toEqual([
    'b.ts:2 `A.x` was removed',
    'b.ts:3 `A.x` was removed',
  ]);
});
