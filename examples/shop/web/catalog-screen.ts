import { listProducts } from './api';

export async function catalogScreen(): Promise<string> {
  return (await listProducts()).join('\n');
}
