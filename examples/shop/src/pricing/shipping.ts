import type { Cents } from '@/money';

const FREE_FROM: Cents = 5000;

export function shippingCost(amount: Cents): Cents {
  return amount >= FREE_FROM ? 0 : 495;
}
