import { takeFromStock } from '@/catalog/products';
import { query } from '@/db/client';
import type { Cart } from './cart';
import { charge } from './payments';

export async function checkout(cart: Cart, email: string): Promise<void> {
  const cents = cart.total();
  await charge(email, cents);
  for (const { product, quantity } of cart.lines) await takeFromStock(product.sku, quantity);
  await query('INSERT INTO orders (email, cents) VALUES ($1, $2)', [email, cents]);
}
