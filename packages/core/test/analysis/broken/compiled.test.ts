import { describe, expect, test } from 'vitest';
import { brokenBy, type Case } from './support.js';

describe('Go', () => {
  const APP = {
    'go.mod': 'module example.com/shop\n',
    'cart/cart.go': `package cart
type Cart struct { Size int }
type Store interface { Save(id string) }
func Total(items []int, tax int) int { return len(items) * tax }
func (c *Cart) Add(id string) { c.Size++ }
func helper() int { return 1 + 2 }`,
    'cart/more.go': 'package cart\nfunc More() int { return helper() }',
    'main.go': `package main
import "example.com/shop/cart"
type Disk struct{}
func (Disk) Save(id string) {}
func open() cart.Store { return &Disk{} }
func main() {
	c := cart.Cart{Size: 1}
	c.Add("a")
	n := cart.Total(nil, 2)
}`,
  };
  const cart = (before: string, after: string) => ({ 'cart/cart.go': [before, after] as [string, string] });
  test.each<Case>([
    ['a variadic parameter', cart('tax int)', 'tax int, more ...int)'), []],
    [
      'a parameter',
      cart('tax int)', 'tax, fee int)'),
      ['main.go:9 `Total` needs 1 more argument: it takes `items`, `tax`, `fee`'],
    ],
    ['a result', cart('tax int) int', 'tax int) (int, error)'), ['main.go:9 `Total` returns 2 values, not 1']],
    ['a method', cart('Add(', 'Put('), ['main.go:8 `Cart.Add` was renamed to `Put`']],
    [
      'a field',
      cart('{ Size int }', '{}'),
      ['cart/cart.go:5 `Cart.Size` was removed', 'main.go:7 `Cart.Size` was removed'],
    ],
    ['a field of the underlying type', cart('type Cart struct', 'type Cart Box\ntype Box struct'), []],
    ['a function of the package', cart('func helper', 'func aide'), ['cart/more.go:2 `helper` was renamed to `aide`']],
    [
      'a function that moves within its package',
      {
        ...cart('func helper() int { return 1 + 2 }', ''),
        'cart/h.go': 'package cart\nfunc helper() int { return 3 }',
      },
      [],
    ],
    [
      'a method of an interface',
      cart('Save(id string)', 'Save(id string); Load()'),
      ['main.go:5 `Disk` lacks `Load` of `Store`'],
    ],
    [
      'a deleted package',
      { 'cart/cart.go': null, 'cart/more.go': null },
      ['main.go:2 imports cart/cart.go, which was deleted'],
    ],
  ])('%s', async (_, edits, broken) => {
    expect(await brokenBy(APP, edits)).toEqual(broken);
  });
});

describe('Java', () => {
  const APP = {
    'shop/Cart.java': `package shop;
public class Cart {
  public int size;
  public Cart() {}
  public void add(String id) { grow(); }
  public void add(String id, int count) {}
  private void grow() { size += 1; }
}`,
    'shop/Store.java': 'package shop;\npublic interface Store { void save(String id); }',
    'shop/Gift.java': 'package shop;\npublic class Gift extends Cart {}',
    'app/Main.java': `package app;
import shop.Cart;
import shop.Store;
class Main implements Store {
  @Override public void save(String id) {
    Cart cart = new Cart();
    cart.add("a");
    cart.add(id, cart.size);
  }
  Store other = new Store() { public void save(String id) {} };
}`,
  };
  const cart = (before: string, after: string) => ({ 'shop/Cart.java': [before, after] as [string, string] });
  test.each<Case>([
    ['another overload', cart('public Cart() {}', 'public Cart() {} Cart(int a) {} void add() {}'), []],
    ['varargs', cart('String id, int count', 'Object... all'), []],
    [
      'an overload that changes',
      cart('int count', 'int count, int price'),
      ['app/Main.java:8 no overload of `Cart.add` fits: it takes (id) or (id, count, price)'],
    ],
    [
      'a type',
      cart('add(String id) {', 'add(long id) {'),
      ['app/Main.java:7 no overload of `Cart.add` fits: it takes (id) or (id, count)'],
    ],
    [
      'a constructor, which a subclass runs too',
      cart('Cart()', 'Cart(int size)'),
      ['app/Main.java:6 `Cart` needs 1 more argument: `size`', 'shop/Gift.java:2 `Cart` needs 1 more argument: `size`'],
    ],
    [
      'a field',
      cart('public int size;', ''),
      ['app/Main.java:8 `Cart.size` was removed', 'shop/Cart.java:7 `size` was removed from shop/Cart.java'],
    ],
    ['a private method', cart('void grow', 'void swell'), ['shop/Cart.java:5 `grow` was renamed to `swell`']],
    [
      'members that Lombok may write',
      { 'shop/Cart.java': 'package shop;\nimport lombok.Data;\n@Data public class Cart { public int size; }' },
      [],
    ],
    ['a default method', { 'shop/Store.java': ['id);', 'id); default void load() {}'] }, []],
    [
      'a method of an interface',
      { 'shop/Store.java': ['id);', 'id); void load();'] },
      ['app/Main.java:4 `Main` lacks `load` of `Store`', 'app/Main.java:10 `new Store` lacks `load` of `Store`'],
    ],
    [
      'an override of nothing',
      { 'shop/Store.java': ['void save(String id);', ''] },
      ['app/Main.java:5 `Main.save` overrides a member that is gone'],
    ],
    [
      'a deleted class',
      { 'shop/Cart.java': null },
      [
        'app/Main.java:2 imports shop/Cart.java, which was deleted',
        'shop/Gift.java:2 `Cart` was removed from shop/Cart.java',
      ],
    ],
  ])('%s', async (_, edits, broken) => {
    expect(await brokenBy(APP, edits)).toEqual(broken);
  });
});

describe('Rust', () => {
  const APP = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/cart.rs': `pub struct Cart { pub size: u32 }
pub trait Store { fn save(&self, id: u32); }
pub enum Color { Red, Blue }
impl Cart { pub fn add(&mut self, id: u32) { helper(id); } }
impl Default for Cart { fn default() -> Self { todo!() } }
pub fn total(tax: u32) -> u32 { tax * 2 }
fn helper(id: u32) -> u32 { id + 1 }`,
    'src/main.rs': `mod cart;
use cart::{total, Cart, Color, Store};
struct Disk;
impl Store for Disk { fn save(&self, id: u32) {} }
fn main() {
    let mut cart = Cart { size: 1 };
    cart.add(1);
    Cart::add(&mut cart, 2);
    assert_eq!(total(2), 4);
    let other = (Color::Red, Cart { ..Cart::default() });
}`,
  };
  const cart = (before: string, after: string) => ({ 'src/cart.rs': [before, after] as [string, string] });
  test.each<Case>([
    [
      'a parameter, inside a macro',
      cart('total(tax: u32)', 'total()'),
      ['src/main.rs:9 `total` takes 0 arguments, not 1'],
    ],
    [
      'a method, by value and by path',
      cart('add(&mut self, id: u32)', 'add(&mut self)'),
      ['src/main.rs:7 `Cart.add` takes 0 arguments, not 1', 'src/main.rs:8 `Cart.add` takes 1 argument, not 2'],
    ],
    ['a new field', cart('size: u32', 'size: u32, pub open: bool'), ['src/main.rs:6 `Cart` needs the field `open`']],
    ['a field that goes', cart('pub size: u32', ''), ['src/main.rs:6 `Cart.size` was removed']],
    ['a variant', cart('Red, ', ''), ['src/main.rs:10 `Color.Red` was removed']],
    [
      'a renamed function',
      cart('fn total', 'fn sum'),
      ['src/main.rs:2 `total` was renamed to `sum`', 'src/main.rs:9 `total` was renamed to `sum`'],
    ],
    [
      'a function that its own file calls',
      cart('fn helper', 'fn aide'),
      ['src/cart.rs:4 `helper` was renamed to `aide`'],
    ],
    [
      'a function that a macro may now declare',
      cart('pub fn total(tax: u32) -> u32 { tax * 2 }', 'doubler!(total);'),
      [],
    ],
    [
      'an implementation that is now derived',
      cart('impl Default for Cart { fn default() -> Self { todo!() } }', ''),
      [],
    ],
    [
      'a method of a trait',
      cart('id: u32); }', 'id: u32); fn load(&self); fn close(&self) {} }'),
      ['src/main.rs:4 `Disk` lacks `load` of `Store`'],
    ],
    [
      'a parameter of a trait’s method',
      cart('save(&self, id: u32);', 'save(&self);'),
      ['src/main.rs:4 `Disk.save` must take 0 parameters, as `Store.save` does'],
    ],
    [
      'a deleted module',
      { 'src/cart.rs': null },
      ['src/main.rs:1 imports src/cart.rs, which was deleted', 'src/main.rs:2 imports src/cart.rs, which was deleted'],
    ],
  ])('%s', async (_, edits, broken) => {
    expect(await brokenBy(APP, edits)).toEqual(broken);
  });
});
