// Rows carry the generation in which they last changed, so any process can tell what has happened since it last looked.

import type { Database } from '../../support/sqlite.js';
import type { Delta } from '../delta.js';

/** Adds the symbols and the edges that changed after a generation. */
export function addStoredChanges(db: Database, since: number, delta: Delta): void {
  const links = db.sql<{ id: number; reshaped: number }>(
    'SELECT file_id AS id, reshaped FROM links WHERE generation > ?',
  );
  for (const { id, reshaped } of links.all(since)) (reshaped > since ? delta.relinked : delta.shifted).add(id);
  const linked = db.sql<{ id: number }>('SELECT file_id AS id FROM lookups WHERE generation > ?');
  for (const { id } of linked.all(since)) delta.linked.add(id);
  const symbols = db.sql<{ id: number }>(
    `SELECT symbols.id FROM files JOIN symbols ON file_id = files.id
     WHERE files.generation > ? AND symbols.generation > ?`,
  );
  for (const { id } of symbols.all(since, since)) delta.symbols.add(id);
}
