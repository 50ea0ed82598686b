// Each transaction that writes a repository's records is a batch. It takes the next position while it has that
// repository's turn, and keeps the turn until it has committed. So positions become visible in order, and whoever has
// seen one has seen all before it. A sequence would not do: a transaction may draw early and commit late.
//
// A batch also has a random token. A server that was restored hands out the same positions again, with other tokens.
import { randomId } from '../../records/hash.js';
import type { Connection } from './connection.js';

export interface Batch {
  position: number;
  token: string;
}

export const NO_BATCH: Batch = { position: 0, token: '' };

export async function lastBatch(connection: Connection, repository: string): Promise<Batch> {
  const [last] = await connection.query<{ position: string; token: string }>(
    'SELECT position, token FROM cograph.batches WHERE repository = $1 ORDER BY position DESC LIMIT 1',
    [repository],
  );
  return last ? { position: Number(last.position), token: last.token } : NO_BATCH;
}

/** Whether the repository still has this batch, and so all that came before it. */
export async function hasBatch(connection: Connection, repository: string, batch: Batch): Promise<boolean> {
  if (batch.position === 0) return true;
  const text = 'SELECT FROM cograph.batches WHERE repository = $1 AND position = $2 AND token = $3';
  return (await connection.query(text, [repository, batch.position, batch.token])).length > 0;
}

/**
 * Call it in the repository's turn. `write` is given the next position and counts the rows that it stored. With none,
 * there is no new batch, and the last one is returned.
 */
export async function inBatch(
  connection: Connection,
  repository: string,
  write: (position: number) => Promise<number>,
): Promise<Batch> {
  const last = await lastBatch(connection, repository);
  const batch = { position: last.position + 1, token: randomId() };
  if ((await write(batch.position)) === 0) return last;
  await connection.query('INSERT INTO cograph.batches VALUES ($1, $2, $3)', [repository, batch.position, batch.token]);
  return batch;
}
