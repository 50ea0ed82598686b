// The server has one row for each record, with its latest version. So a tombstone takes the place of the text.
import { CographError } from '../../../support/errors.js';
import { sha256 } from '../../records/hash.js';
import { fromPortable, toPortable } from '../../records/record-check.js';
import { idText, isLater, type StoredRecord } from '../../records/records.js';
import type { Connection } from './connection.js';

export interface Row {
  owner_hash: string;
  record_hash: string;
  clock: string;
  owner: string;
  body: string;
}

const COLUMNS = ['owner_hash', 'record_hash', 'clock', 'owner', 'body'] as const;
export const SELECT_ROWS = `SELECT ${COLUMNS.join(', ')} FROM cograph.records`;

export const ROWS_AT_ONCE = 2000;
const CHARACTERS_AT_ONCE = 2_000_000;

const UPSERT = `INSERT INTO cograph.records (repository, position, ${COLUMNS.join(', ')})
  SELECT $1, $2, * FROM unnest($3::uuid[], $4::uuid[], $5::bigint[], $6::text[], $7::text[])
  ON CONFLICT (repository, owner_hash, record_hash)
  DO UPDATE SET position = excluded.position, clock = excluded.clock, body = excluded.body`;

/** `OFFSET 0` keeps it one look in the index for each, whatever the planner believes of the table's size. */
const eachOf = (list: string, match: string): string =>
  `SELECT found.* FROM ${list}, LATERAL (${SELECT_ROWS} WHERE repository = $1 AND ${match} OFFSET 0) AS found`;
const OF_OWNERS = eachOf('unnest($2::uuid[]) AS wanted (o)', 'owner_hash = o');
const OF_RECORDS = eachOf('unnest($2::uuid[], $3::uuid[]) AS wanted (o, r)', 'owner_hash = o AND record_hash = r');

const hashOf = (json: string): string => sha256(json).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
const ownerHash = (owner: string): string => hashOf(JSON.stringify(owner));

/** JSON in ASCII, which a database of any encoding can hold. */
export const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

const toRow = (record: StoredRecord): Row => ({
  owner_hash: ownerHash(record.owner),
  record_hash: hashOf(idText(record)),
  clock: String(record.clock),
  owner: asciiJson(record.owner),
  body: asciiJson(toPortable(record)),
});

/** The error, for a row that is damaged or that a later version wrote. */
export function recordIn({ body }: Row): StoredRecord | Error {
  try {
    return { ...fromPortable(JSON.parse(body)), personal: 0 };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof CographError) return error;
    throw error;
  }
}

function replaces(row: Row, held: Row | undefined): boolean {
  if (!held) return true;
  if (row.clock !== held.clock) return Number(row.clock) > Number(held.clock);
  const [ours, theirs] = [recordIn(row), recordIn(held)];
  return !(ours instanceof Error) && (theirs instanceof Error || isLater(ours, theirs));
}

export function* rowsInParts(records: StoredRecord[]): Generator<Row[]> {
  let [part, characters]: [Row[], number] = [[], 0];
  for (const record of records) {
    if (part.length >= ROWS_AT_ONCE || characters >= CHARACTERS_AT_ONCE) {
      yield part;
      [part, characters] = [[], 0];
    }
    const row = toRow(record);
    part.push(row);
    characters += row.body.length;
  }
  yield part;
}

export const rowsOfOwners = (connection: Connection, repository: string, owners: readonly string[]): Promise<Row[]> =>
  connection.query<Row>(OF_OWNERS, [repository, owners.map(ownerHash)]);

/** Stores those that are later than what is there, and counts them. Call it in the repository's turn. */
export async function putRows(
  connection: Connection,
  repository: string,
  position: number,
  rows: Row[],
): Promise<number> {
  const ids = [rows.map((row) => row.owner_hash), rows.map((row) => row.record_hash)];
  const held = new Map(
    (await connection.query<Row>(OF_RECORDS, [repository, ...ids])).map((row) => [row.record_hash, row]),
  );
  const later = new Map<string, Row>();
  for (const row of rows)
    if (replaces(row, later.get(row.record_hash) ?? held.get(row.record_hash))) later.set(row.record_hash, row);
  const columns = COLUMNS.map((column) => [...later.values()].map((row) => row[column]));
  if (later.size > 0) await connection.query(UPSERT, [repository, position, ...columns]);
  return later.size;
}
