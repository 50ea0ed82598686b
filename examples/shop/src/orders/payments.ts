import type { Cents } from '@/money';

export async function charge(email: string, cents: Cents): Promise<void> {
  const response = await fetch(`${process.env.PAYMENTS_URL}/charges`, {
    method: 'POST',
    body: JSON.stringify({ email, cents }),
  });
  if (!response.ok) throw new Error(`The payment was declined (${response.status}).`);
}
