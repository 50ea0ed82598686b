import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transaction } from '../../support/sqlite.js';
import { connect, explainFailure } from './connection.js';
import type { Reader } from './records.js';
import type { Store } from './store.js';
import { startTracking } from './tracking.js';
import { Writer } from './writer.js';

/** What an import or a sync needs of a store. */
export type Transactions = Pick<Store, 'read' | 'write'>;

/** Runs the work on a copy of the store, and throws that away. So a long dry run locks nobody out. */
export async function onCopyOf<T>(store: Store, work: (copy: Transactions) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'cograph-dry-run-'));
  const path = join(folder, 'memory.sqlite');
  let copy: Reader | undefined;
  try {
    if (store.exists()) store.use(({ db }) => db.sql('VACUUM INTO ?').run(path));
    const reader = connect(path, undefined);
    copy = reader;
    reader.db.exec('PRAGMA synchronous = OFF');
    startTracking(reader);
    return await work({
      read: (read) => read(reader),
      write: (write) =>
        transaction(reader.db, 'write', () => {
          const writer = new Writer(reader);
          const result = write(writer);
          writer.finish();
          return result;
        }),
    });
  } catch (error) {
    throw explainFailure(error, path);
  } finally {
    copy?.db.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
