// Which of the database's repositories a clone belongs to. A repository has several names, and a clone knows some.
import { randomId } from '../../records/hash.js';
import { FIRST_COMMIT } from '../team/identity.js';
import { inBatch } from './batches.js';
import type { Connection } from './connection.js';
import { asciiJson, putRows, ROWS_AT_ONCE, type Row, SELECT_ROWS } from './rows.js';

interface Match {
  name: string;
  repository: string;
  /** Whether a clone with the whole history has said which repository this is. */
  rooted: boolean;
}

export interface Found {
  /** Undefined until some clone has sent a record. */
  repository?: string;
  /** Whether `claim` has something to add. */
  isPartial: boolean;
}

const stored = (name: string): string => asciiJson(name).slice(1, -1);

/** In the order of the names, of which the first that is known decides. */
function matchesOf(connection: Connection, names: string[]): Promise<Match[]> {
  const text = `SELECT name, repository,
      EXISTS (SELECT FROM cograph.names WHERE repository = own.repository AND starts_with(name, $2)) AS rooted
    FROM cograph.names AS own WHERE name = ANY ($1) ORDER BY array_position($1, name)`;
  return connection.query<Match>(text, [names.map(stored), FIRST_COMMIT]);
}

/** What shallow clones began under an address alone. Two histories are never joined, whatever a remote is set to. */
const straysAmong = (matches: Match[]): Match[] =>
  matches.filter(({ repository, rooted }) => repository !== matches[0]?.repository && !rooted);

export async function findRepository(connection: Connection, names: string[]): Promise<Found> {
  const matches = await matchesOf(connection, names);
  return {
    repository: matches[0]?.repository,
    isPartial: matches.length < names.length || straysAmong(matches).length > 0,
  };
}

/** The stray's clients find that their batches have gone, and compare everything. */
async function absorb(connection: Connection, repository: string, stray: string): Promise<void> {
  for (const turn of [repository, stray]) await connection.waitFor(turn);
  await connection.query(`DECLARE stray CURSOR FOR ${SELECT_ROWS} WHERE repository = $1`, [stray]);
  await inBatch(connection, repository, async (position) => {
    for (let stored = 0; ; ) {
      const rows = await connection.query<Row>(`FETCH ${ROWS_AT_ONCE} FROM stray`);
      if (rows.length === 0) return stored;
      stored += await putRows(connection, repository, position, rows);
    }
  });
  await connection.query('CLOSE stray');
  await connection.query('DELETE FROM cograph.records WHERE repository = $1', [stray]);
  await connection.query('UPDATE cograph.names SET repository = $1 WHERE repository = $2', [repository, stray]);
}

/** Makes the names lead to one repository, which is made if need be. */
export function claim(connection: Connection, names: string[]): Promise<string> {
  return connection.write('names', async () => {
    const matches = await matchesOf(connection, names);
    const repository = matches[0]?.repository ?? randomId();
    for (const stray of straysAmong(matches)) await absorb(connection, repository, stray.repository);
    const text = 'INSERT INTO cograph.names SELECT unnest($1::text[]), $2 ON CONFLICT (name) DO NOTHING';
    await connection.query(text, [names.map(stored), repository]);
    return repository;
  });
}

/** Differs whenever there may be news for these names. It is one short query, for asking often. */
export async function markOf(connection: Connection, names: string[]): Promise<string> {
  const text = `SELECT (SELECT token FROM cograph.batches WHERE repository = own.repository ORDER BY position DESC LIMIT 1)
    FROM cograph.names AS own WHERE name = ANY ($1) ORDER BY name`;
  return JSON.stringify(await connection.query(text, [names.map(stored)]));
}
