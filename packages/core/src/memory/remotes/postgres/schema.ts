import { CographError } from '../../../support/errors.js';
import type { Connection } from './connection.js';
import { KEPT_HERE } from './failures.js';

/**
 * Step n leads from format n to format n + 1. A released step never changes.
 *
 * A name may be longer than an index allows, so records are found by hashes. `owner` and `body` are JSON, kept as text
 * because jsonb refuses NUL. `version` sorts last, so a restore fills it after the other tables.
 */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE cograph.names (name text PRIMARY KEY, repository uuid NOT NULL);
  CREATE TABLE cograph.batches (
    repository uuid NOT NULL, position bigint NOT NULL, token uuid NOT NULL, PRIMARY KEY (repository, position)
  );
  CREATE TABLE cograph.records (
    repository uuid NOT NULL, owner_hash uuid NOT NULL, record_hash uuid NOT NULL,
    position bigint NOT NULL, clock bigint NOT NULL, owner text NOT NULL, body text NOT NULL,
    PRIMARY KEY (repository, owner_hash, record_hash)
  );
  CREATE INDEX records_by_position ON cograph.records (repository, position);
  CREATE TABLE cograph.version (format integer NOT NULL);
  INSERT INTO cograph.version VALUES (0)`,
];

/** The catalog is read as tables. A lookup by name could be answered from before the wait for a turn. */
const PRESENCE = `SELECT EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = 'version') AS filled
  FROM pg_namespace AS n WHERE nspname = 'cograph'`;

/** Zero for a schema without tables, and undefined where there is no schema. */
async function formatOf(connection: Connection): Promise<number | undefined> {
  const [schema] = await connection.query<{ filled: boolean }>(PRESENCE);
  if (!schema?.filled) return schema && 0;
  const [row] = await connection.query<{ format: number }>('SELECT format FROM cograph.version');
  const store = `The team store ${connection.address.shown}`;
  if (!row) {
    const state = 'is being restored, or was restored only in part: cograph.version is empty';
    throw new CographError('BACKEND_UNAVAILABLE', `${store} ${state}. ${KEPT_HERE}`);
  }
  if (row.format <= MIGRATIONS.length) return row.format;
  const versions = `has format ${row.format}, and this cograph reads up to ${MIGRATIONS.length}`;
  throw new CographError('MEMORY_TOO_NEW', `${store} ${versions}. It was left as it is: upgrade.`);
}

/** Whether it has the tables of this version. It throws for one that must not be touched. */
export const isReady = async (connection: Connection): Promise<boolean> =>
  (await formatOf(connection)) === MIGRATIONS.length;

export function migrate(connection: Connection): Promise<void> {
  return connection.write('schema', async () => {
    // Another client may have done it while this one waited.
    const format = await formatOf(connection);
    if (format === MIGRATIONS.length) return;
    // IF NOT EXISTS would need the right to create schemas even where it exists.
    if (format === undefined) await connection.query('CREATE SCHEMA cograph');
    for (const step of MIGRATIONS.slice(format)) await connection.query(step);
    await connection.query('UPDATE cograph.version SET format = $1', [MIGRATIONS.length]);
  });
}
