import { type Cents, percentOf } from '@/money';

export interface Coupon {
  percent: number;
  expiresAt: Date;
}

export function isExpired(coupon: Coupon, now = new Date()): boolean {
  return coupon.expiresAt <= now;
}

/** An expired coupon is ignored, so that a stale link still checks out. */
export function applyDiscount(amount: Cents, coupon?: Coupon): Cents {
  if (!coupon || isExpired(coupon)) return amount;
  return amount - percentOf(amount, coupon.percent);
}
