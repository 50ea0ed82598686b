// What the markup of Vue and Svelte components uses.
import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const LIB =
  'export function total() {}\nexport class Cart { add() {} clear() {} pay() {} idle() {} }\nexport const cart = new Cart();';
const callersOf = async (project, target: string) =>
  (await project.callers(target)).callers.map(({ path, line, kind }) => `${path}:${line} ${kind}`);

test.each([
  ['A.vue', '<template><p>{{ total(1) }} {{ cart!.add() }} {{ cart\n  .clear() }} {{ a.b.pay() }}</p></template>'],
  ['A.svelte', '<p>{total(1)} {cart!.add()} {cart\n  .clear()} {a.b.pay()}</p>'],
])('the markup of %s calls functions and names members', async (path, markup) => {
  const script = '<script lang="ts">import { cart, total } from "./lib";</script>';
  const project = await projectOf({ 'lib.ts': LIB, [path]: `${script}\n${markup}` });
  expect(await callersOf(project, 'total')).toContain(`${path}:2 calls`);
  for (const member of ['add', 'clear', 'pay']) expect(await callersOf(project, `Cart.${member}`)).toHaveLength(1);
  expect(await callersOf(project, 'Cart.idle')).toEqual([]);
});

test('a Vue template uses the members of its class, and the options of its object', async () => {
  const project = await projectOf({
    'lib.ts': LIB,
    'A.vue': `<template><p @click="pay">idle {{ own }}</p></template>
<script>import { Cart } from './lib'; export default class Page extends Cart { get own() { return 1; } }</script>`,
    'B.vue': `<template><p>{{ sum }}</p></template>
<script>import { total } from './lib'; export default { computed: { sum() { return total(); } } };</script>`,
    'b.test.ts': "import B from './B.vue'; test('a', () => mount(B));",
  });
  expect(await callersOf(project, 'Cart.pay')).toEqual(['A.vue:1 references']);
  expect(await callersOf(project, 'Page.own')).toEqual(['A.vue:1 references']);
  expect(await callersOf(project, 'Cart.idle')).toEqual([]);
  expect((await project.blast('total')).tests).toEqual(['b.test.ts']);
});

test('Nuxt finds components, composables and the server’s utilities without an import', async () => {
  const project = await projectOf({
    'package.json': '{ "dependencies": { "nuxt": "4" } }',
    'app/components/base/BaseButton.vue': '<template><button /></template>',
    'app/components/shop/Price.vue': '<template><p /></template>',
    'app/composables/cart.ts': 'export function useCart() {}',
    'app/pages/index.vue': '<template><base-button />\n<LazyShopPrice /></template>\n<script setup>useCart();</script>',
    'app/pages/own.vue': '<script setup>import { useCart } from "carts"; useCart();</script>',
    'server/utils/db.ts': 'export const find = () => 1;',
    'server/api/cart.get.ts': 'export default defineEventHandler(() => find());',
  });
  expect(await callersOf(project, 'app/components/base/BaseButton.vue#default')).toEqual([
    'app/pages/index.vue:1 calls',
  ]);
  expect(await callersOf(project, 'app/components/shop/Price.vue#default')).toEqual(['app/pages/index.vue:2 calls']);
  expect(await callersOf(project, 'useCart')).toEqual(['app/pages/index.vue:3 calls']);
  expect((await project.blast('find')).routes).toMatchObject([{ path: '/api/cart' }]);
});
