import { expect, test } from 'vitest';
import { brokenBy, type Case } from './support.js';

const APP = {
  'shop/Cart.kt': `package shop
interface Store { fun save(id: Int); val label: String }
class Cart(val owner: String, var size: Int = 0) {
  fun add(id: Int, count: Int = 1) { size += id * count }
  fun each(limit: Int, action: (Int) -> Unit) { action(limit) }
  companion object { fun empty(owner: String) = Cart(owner) }
}
fun Cart.total(tax: Int) = tax * 2 + 1
fun audit(id: Int) = id + 2 + 3`,
  'app/Main.kt': `package app
import shop.*
class Disk : Store { override fun save(id: Int) {}; override val label = "" }
fun main() {
  val cart = Cart.empty("a")
  cart.add(1, count = 2)
  cart.each(1) { audit(it) }
  cart.total(3)
  println(cart.owner)
}`,
  'app/Old.java':
    'package app;\nimport shop.*;\nclass Old { String f(Cart c) { CartKt.total(c, 1); return c.getOwner(); } }',
};
const cart = (before: string, after: string) => ({ 'shop/Cart.kt': [before, after] as [string, string] });

test.each<Case>([
  ['a parameter with a default', cart('limit: Int, action', 'limit: Int, step: Int = 1, action'), []],
  [
    'a parameter before a lambda',
    cart('limit: Int, action', 'limit: Int, step: Int, action'),
    ['app/Main.kt:7 `Cart.each` needs 1 more argument: it takes `limit`, `step`, `action`'],
  ],
  [
    "a parameter's name",
    cart('count: Int = 1) { size += id * count }', 'times: Int = 1) {}'),
    ['app/Main.kt:6 `Cart.add` takes no keyword `count`'],
  ],
  [
    "a companion's parameter",
    cart('empty(owner: String)', 'empty(owner: String, size: Int)'),
    ['app/Main.kt:5 `Cart.Companion.empty` needs 1 more argument: it takes `owner`, `size`'],
  ],
  ['a method', cart('fun add(', 'fun put('), ['app/Main.kt:6 `Cart.add` was renamed to `put`']],
  ['a function', cart('fun audit', 'fun check'), ['app/Main.kt:7 `audit` was renamed to `check`']],
  [
    'an extension',
    cart('Cart.total', 'Cart.sum'),
    ['app/Main.kt:8 `total` was renamed to `sum`', 'app/Old.java:3 `total` was renamed to `sum`'],
  ],
  [
    'a property',
    cart('(val owner', '(owner'),
    ['app/Main.kt:9 `Cart.owner` was removed', 'app/Old.java:3 `Cart.getOwner` was removed'],
  ],
  [
    'a method that becomes an extension',
    { ...cart('fun add(', 'fun put('), 'shop/More.kt': 'package shop\nfun Cart.add(id: Int, count: Int) {}' },
    [],
  ],
  [
    'an abstract member',
    cart('fun save(id: Int);', 'fun save(id: Int); fun load();'),
    ['app/Main.kt:3 `Disk` lacks `load` of `Store`'],
  ],
])('Kotlin: %s', async (_, edits, expected) => {
  expect(await brokenBy(APP, edits)).toEqual(expected);
});
