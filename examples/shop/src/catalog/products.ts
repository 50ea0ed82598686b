import { query } from '@/db/client';
import type { Cents } from '@/money';

export interface Product {
  sku: string;
  title: string;
  cents: Cents;
}

export function productsInStock(): Promise<Product[]> {
  return query('SELECT sku, title, cents FROM products WHERE stock > 0');
}

export async function takeFromStock(sku: string, quantity: number): Promise<void> {
  await query('UPDATE products SET stock = stock - $2 WHERE sku = $1', [sku, quantity]);
}
