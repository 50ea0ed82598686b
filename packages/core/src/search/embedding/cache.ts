// Model vectors, by content. All of a user's projects and worktrees share one file, which may be deleted at any time.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { transaction } from '../../support/sqlite.js';
import { stateFolder } from '../../support/state-folder.js';
import { sideStore } from '../side-store.js';

export const KEY_BYTES = 16;
const KEPT_DAYS = 90;
/** Reading an entry renews it, but no more often than this. */
const RENEW_DAYS = 7;
const SCHEMA = `CREATE TABLE IF NOT EXISTS entries (key BLOB NOT NULL UNIQUE, day INTEGER NOT NULL, value BLOB NOT NULL);
  CREATE INDEX IF NOT EXISTS entries_by_day ON entries (day)`;

export interface VectorCache {
  get(keys: readonly Uint8Array[]): (Uint8Array | undefined)[];
  /** The first value for a key stays. */
  put(entries: readonly [key: Uint8Array, value: Uint8Array][]): void;
  close(): void;
}

export const cacheKey = (...parts: (string | number)[]): Uint8Array =>
  createHash('sha256').update(parts.join('\0')).digest().subarray(0, KEY_BYTES);

const today = (): number => Math.floor(Date.now() / 86_400_000);

export function openVectorCache(warn: (message: string) => void): VectorCache {
  const store = sideStore(join(stateFolder(), 'vectors-v1.sqlite'), SCHEMA, warn);
  return {
    get(keys) {
      const rows = store.use((db) => {
        const select = db.sql<{ day: number; value: Uint8Array }>('SELECT day, value FROM entries WHERE key = ?');
        return transaction(db, 'read', () => keys.map((key) => select.get(key)));
      });
      const aging = keys.filter((_, at) => (rows?.[at]?.day ?? today()) < today() - RENEW_DAYS);
      if (aging.length > 0) {
        store.use((db) =>
          transaction(db, 'write', () => {
            for (const key of aging) db.sql('UPDATE entries SET day = ? WHERE key = ?').run(today(), key);
          }),
        );
      }
      return keys.map((_, at) => rows?.[at]?.value);
    },
    put(entries) {
      if (entries.length === 0) return;
      store.use((db) =>
        transaction(db, 'write', () => {
          for (const [key, value] of entries)
            db.sql('INSERT OR IGNORE INTO entries VALUES (?, ?, ?)').run(key, today(), value);
          db.sql('DELETE FROM entries WHERE day < ?').run(today() - KEPT_DAYS);
        }),
      );
    },
    close: store.close,
  };
}
