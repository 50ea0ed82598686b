import { expect, test } from 'vitest';
import { brokenBy, type Case } from './support.js';

const APP = {
  'shop/__init__.py': '',
  'shop/cart.py': `from abc import ABC, abstractmethod
from dataclasses import dataclass
def total(items, tax=0):
    return len(items) * tax
class Cart:
    def __init__(self, owner):
        self.owner = owner
    def add(self, item):
        return total([item])
class Store(ABC):
    @abstractmethod
    def save(self): ...
@dataclass
class Line:
    price: int
`,
  'shop/util.py': 'def noop():\n    pass\n',
  'shop/buy.py': `from shop.cart import Cart, Line, Store, total
from shop import util
def buy(args, options):
    cart = Cart("me")
    cart.add(cart.owner)
    Cart.add(cart, Line(1))
    total([], tax=2)
    total(*args, **options)
    util.noop()
class Disk(Store):
    def save(self): ...
class Gift(Cart):
    def __init__(self):
        super().__init__("you")
`,
};
const cart = (before: string, after: string) => ({ 'shop/cart.py': [before, after] as [string, string] });

test.each<Case>([
  ['a default', cart('tax=0', 'tax=0, *, exact=False'), []],
  ['any keyword', cart('tax=0', '**rest'), []],
  ['a decorator that may supply it', cart('def total(items', '@inject\ndef total(db, items'), []],
  ['a renamed keyword', cart('tax=0', 'rate=0'), ['shop/buy.py:7 `total` takes no keyword `tax`']],
  [
    'a required keyword',
    cart('tax=0', 'tax=0, *, unit'),
    ['shop/buy.py:7 `total` needs 1 more argument: `unit`', 'shop/cart.py:9 `total` needs 1 more argument: `unit`'],
  ],
  [
    'a method, bound or not',
    cart('add(self, item)', 'add(self)'),
    ['shop/buy.py:5 `Cart.add` takes 0 arguments, not 1', 'shop/buy.py:6 `Cart.add` takes 1 argument, not 2'],
  ],
  [
    'a constructor',
    cart('self, owner)', 'self)'),
    ['shop/buy.py:4 `Cart` takes 0 arguments, not 1', 'shop/buy.py:14 `Cart.__init__` takes 0 arguments, not 1'],
  ],
  [
    'a field of a dataclass',
    cart('price: int', 'price: int\n    count: int'),
    ['shop/buy.py:6 `Line` needs 1 more argument: it takes `price`, `count`'],
  ],
  [
    'an attribute that is read twice',
    { ...cart('self.owner = owner', 'pass'), 'shop/buy.py': ['util.noop()', 'print(cart.owner)'] },
    ['shop/buy.py:5 `Cart.owner` was removed', 'shop/buy.py:9 `Cart.owner` was removed'],
  ],
  ['an attribute', cart('self.owner = owner', 'pass'), ['shop/buy.py:5 `Cart.owner` was removed']],
  [
    'an attribute that `__getattr__` may give',
    cart('self.owner = owner', 'pass\n    def __getattr__(self, name): ...'),
    [],
  ],
  [
    'a renamed function',
    cart('def total', 'def amount'),
    [
      'shop/buy.py:1 `total` was renamed to `amount`',
      'shop/buy.py:7 `total` was renamed to `amount`',
      'shop/buy.py:8 `total` was renamed to `amount`',
      'shop/cart.py:9 `total` was renamed to `amount`',
    ],
  ],
  [
    'an abstract method',
    cart('save(self): ...', 'save(self): ...\n    @abstractmethod\n    def load(self): ...'),
    ['shop/buy.py:10 `Disk` lacks `load` of `Store`'],
  ],
  [
    'a deleted module',
    { 'shop/util.py': null },
    ['shop/buy.py:2 uses shop/util.py, which is gone', 'shop/buy.py:9 uses shop/util.py, which is gone'],
  ],
  ['a failure that a test expects', { 'shop/buy.py': ['util.noop()', 'with raises(TypeError):\n        total()'] }, []],
])('%s', async (_, edits, broken) => {
  expect(await brokenBy(APP, edits)).toEqual(broken);
});

test.each([
  ['class Other:\n    size = 2\nclass Both(Mixin, Other): ...', []],
  ['from lib import View\nclass Both(Mixin, View): ...', []],
  ['class Plain(Mixin): ...', ['a.py:3 `Mixin.size` was removed']],
])('a mixin may get an attribute from another base of its heir: %j', async (heir, broken) => {
  const files = { 'a.py': `class Mixin:\n    size = 1\n    def f(self):\n        return self.size\n${heir}\n` };
  expect(await brokenBy(files, { 'a.py': ['    size = 1\n', ''] })).toEqual(broken);
});
