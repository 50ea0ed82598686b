import { statSync } from 'node:fs';
import { transaction } from '../../support/sqlite.js';
import { rebuildCatalog } from './catalog.js';
import { checkBeforeWriting } from './connection.js';
import type { Store } from './store.js';

/** Rebuilds the text indexes, gives free pages back and empties the write-ahead log. */
export function compactStore(store: Store): { logBytesBefore: number; logBytesAfter: number } {
  if (!store.exists()) return { logBytesBefore: 0, logBytesAfter: 0 };
  return store.use((connection) => {
    const { db, path } = connection;
    const logBytes = (): number => statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    const logBytesBefore = logBytes();
    checkBeforeWriting(connection);
    transaction(db, 'write', () => rebuildCatalog(connection));
    db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
    return { logBytesBefore, logBytesAfter: logBytes() };
  });
}
