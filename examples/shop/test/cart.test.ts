import { expect, test } from 'vitest';
import { Cart } from '../src/orders/cart';

test('a small order pays for shipping', () => {
  const cart = new Cart();
  cart.add({ sku: 'mug', title: 'Mug', cents: 1200 }, 2);
  expect(cart.total()).toBe(2895);
});
