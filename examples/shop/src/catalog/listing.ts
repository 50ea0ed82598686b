import { formatMoney } from '@/money';
import { shippingCost } from '@/pricing';
import type { Product } from './products';

export function describeProduct({ title, cents }: Product): string {
  return `${title}, ${formatMoney(cents)}${shippingCost(cents) === 0 ? ' with free shipping' : ''}`;
}
