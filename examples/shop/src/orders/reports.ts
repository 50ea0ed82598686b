import { query } from '@/db/client';
import { formatMoney } from '@/money';

export async function revenueToday(): Promise<string> {
  const [row] = await query<{ cents: number }>(
    'SELECT sum(cents) AS cents FROM orders WHERE placed_at >= current_date',
  );
  return formatMoney(row?.cents ?? 0);
}
