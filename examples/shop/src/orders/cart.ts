import type { Product } from '@/catalog/products';
import type { Cents } from '@/money';
import { applyDiscount, type Coupon, shippingCost } from '@/pricing';

export class Cart {
  readonly lines: { product: Product; quantity: number }[] = [];
  coupon?: Coupon;

  add(product: Product, quantity = 1): void {
    this.lines.push({ product, quantity });
  }

  total(): Cents {
    const goods = this.lines.reduce((sum, line) => sum + line.product.cents * line.quantity, 0);
    const discounted = applyDiscount(goods, this.coupon);
    return discounted + shippingCost(discounted);
  }
}
