import { expect, test } from 'vitest';
import { describeProduct } from '../src/catalog/listing';

test('a dear product ships free', () => {
  expect(describeProduct({ sku: 'pot', title: 'Teapot', cents: 5400 })).toBe('Teapot, $54.00 with free shipping');
});
