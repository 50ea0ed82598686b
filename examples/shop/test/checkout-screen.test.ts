import { expect, test, vi } from 'vitest';
import { checkoutScreen } from '../web/checkout-screen';

test('an order that is taken is thanked for', async () => {
  vi.stubGlobal('fetch', async () => new Response(null, { status: 201 }));
  expect(await checkoutScreen('ada@example.com', ['mug'])).toBe('Thank you for your order.');
});
