import { roundCents } from './money.js';
import type { Item } from './types';

export const MAX_ITEMS = 50;
export const LIMITS = { lines: 20, label: `at most ${MAX_ITEMS}` } as const;
let opened = 0;

function logged<T>(method: T, _context: unknown): T {
  return method;
}

/** What a customer is about to buy. */
export class Cart<T extends Item = Item> {
  static readonly currency = 'EUR';
  private items: T[] = [];
  readonly number = ++opened;
  #coupon?: string;
  onChange = (item: T) => this.items.indexOf(item);

  static {
    opened = 100;
  }

  constructor(public owner: string) {}

  get size(): number {
    return this.items.length;
  }

  set coupon(code: string) {
    this.#coupon = code.replace(/\s+/g, '');
  }

  @logged
  add(item: T): void {
    if (this.size >= MAX_ITEMS) throw new Error("The cart is full");
    this.items.push(item);
  }

  total(): number {
    return roundCents(this.items.reduce((sum, { price }) => sum + price, 0) * 1.19);
  }
}

export function describe(cart: Cart): string;
export function describe(cart: Cart, long: boolean): string;
export function describe(cart: Cart, long = false): string {
  return long ? `${cart.owner}: ${cart.size}` : cart.owner;
}

export const loadReceipt = async () => (await import('./Receipt')).Receipt;
export const pages = import.meta.glob('./*.vue');
export const api = {
  base: '/api',
  list(db: { query(sql: string): unknown }) {
    return db.query('SELECT id, total FROM orders');
  },
};

export default function emptyCart() {
  return new Cart('nobody');
}
