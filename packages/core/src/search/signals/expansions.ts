// Which chunks were worth opening, and for what. It lies beside the index, so that writing never waits for an update.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Snapshot } from '../../index/snapshot.js';
import type { Database } from '../../support/sqlite.js';
import { EXPANSIONS } from '../rank/weights.js';
import { type SideStore, sideStore } from '../side-store.js';
import { queryTerms } from '../terms.js';

const KEPT = 1000;
const SCHEMA =
  'CREATE TABLE IF NOT EXISTS expansions (id INTEGER PRIMARY KEY, chunk TEXT NOT NULL, terms TEXT NOT NULL)';

export const expansionsPath = ({ indexPath }: Snapshot): string => join(dirname(indexPath), 'expansions-v1.sqlite');

export interface ExpansionLog {
  record(id: string, query: string): void;
  /** What earlier expansions add to each of these chunks under this query. */
  boosts(ids: string[], query: string): Map<string, number>;
  count(): number;
  close(): void;
}

function boostsIn(db: Database, ids: string[], query: string): Map<string, number> {
  const wanted = new Set(queryTerms(query));
  const boosts = new Map<string, number>();
  const rows = db.sql<{ chunk: string; terms: string }>(
    'SELECT chunk, terms FROM expansions WHERE chunk IN (SELECT value FROM json_each(?))',
  );
  for (const row of rows.all(JSON.stringify(ids))) {
    const terms = row.terms.split(' ');
    const likeness = terms.filter((term) => wanted.has(term)).length / Math.max(terms.length, wanted.size);
    const boost = EXPANSIONS.otherQuery + likeness * (EXPANSIONS.likeQuery - EXPANSIONS.otherQuery);
    boosts.set(row.chunk, Math.min(EXPANSIONS.most, (boosts.get(row.chunk) ?? 0) + boost));
  }
  return boosts;
}

export function openExpansionLog(path: string, warn: (message: string) => void): ExpansionLog {
  const store: SideStore = sideStore(path, SCHEMA, warn);
  const ifStored = <T>(read: (db: Database) => T): T | undefined => (existsSync(path) ? store.use(read) : undefined);
  return {
    record: (id, query) =>
      store.use((db) => {
        const insert = db.sql('INSERT INTO expansions (chunk, terms) VALUES (?, ?)');
        const { lastInsertRowid } = insert.run(id, queryTerms(query).join(' '));
        db.sql('DELETE FROM expansions WHERE id <= ?').run(Number(lastInsertRowid) - KEPT);
      }),
    boosts: (ids, query) => ifStored((db) => boostsIn(db, ids, query)) ?? new Map(),
    count: () => ifStored((db) => db.sql<{ n: number }>('SELECT count(*) AS n FROM expansions').get()?.n) ?? 0,
    close: store.close,
  };
}
