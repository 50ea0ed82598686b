import { expect, test } from 'vitest';
import { applyDiscount } from '../src/pricing';

test('an expired coupon takes nothing off', () => {
  expect(applyDiscount(1000, { percent: 10, expiresAt: new Date(0) })).toBe(1000);
});
