import { placeOrder } from './api';

export async function checkoutScreen(email: string, skus: string[]): Promise<string> {
  try {
    await placeOrder(email, skus);
    return 'Thank you for your order.';
  } catch {
    return 'Your order did not go through.';
  }
}
