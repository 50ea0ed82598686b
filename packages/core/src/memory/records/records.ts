// Memory is a set of small records. Kind, owner and key are a record's global id, so the same fact made in two
// stores is one record, and merging two stores means keeping the later version of each. All other tables are derived.
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import type { Vocabulary } from './vocabulary.js';

/** An entity has at most one of each, so they have no key. */
export const SINGLE_VALUES = ['entity', 'type', 'description', 'importance', 'parent', 'archived', 'touched'] as const;

/** Records that belong to the entity named by `owner`, and go when it does. */
export const ENTITY_PARTS = [
  ...SINGLE_VALUES,
  'tag',
  'observation',
  'lookup',
  'occurrence',
  'anchor',
  'sighting',
] as const;

export const RECORD_KINDS = [...ENTITY_PARTS, 'relation', 'alias', 'search', 'search-use'] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

export interface RecordId {
  kind: RecordKind;
  owner: string;
  key: string;
}

export interface Stamp {
  /** Logical time: later than every version of this record that its writer had seen. */
  clock: number;
  origin: string;
  /** Wall time, for people. It decides between two versions only where a clock was years ahead. */
  at: string;
  personal: 0 | 1;
}

export interface StoredRecord extends RecordId, Stamp {
  /** JSON, or null for a tombstone. */
  value: string | null;
}

export interface LiveRecord extends StoredRecord {
  value: string;
}

export interface Reader {
  db: Database;
  /** This store's own origin. */
  origin: string;
  /** It lives as long as the connection, and is empty until `vocabularyOf` fills it. */
  vocabulary: Vocabulary;
}

const PARTS: ReadonlySet<RecordKind> = new Set(ENTITY_PARTS);
export const isEntityPart = (kind: RecordKind): boolean => PARTS.has(kind);

export const idText = ({ kind, owner, key }: RecordId): string => JSON.stringify([kind, owner, key]);

/** A total order on the versions of one record, so that every store picks the same winner. */
export function isLater(a: StoredRecord, b: StoredRecord): boolean {
  if (a.clock !== b.clock) return a.clock > b.clock;
  if ((a.value === null) !== (b.value === null)) return a.value === null;
  if (a.origin !== b.origin) return a.origin > b.origin;
  return a.value === b.value ? a.at > b.at : (a.value ?? '') > (b.value ?? '');
}

/** What a live record is looked up by, besides its owner. */
export function targetOf({ kind, key, value }: StoredRecord): string | null {
  if (value === null) return null;
  if (kind === 'relation') return JSON.parse(key)[0];
  if (kind === 'parent') return JSON.parse(value);
  if (kind === 'tag' || kind === 'lookup') return key;
  return kind === 'anchor' || kind === 'sighting' ? '' : null;
}

/** The entities that a record is about or names. */
export function namesIn({ kind, owner, key, value }: StoredRecord): string[] {
  if (kind === 'relation') return [owner, JSON.parse(key)[0]];
  if (kind === 'parent' && value) return [owner, JSON.parse(value)];
  return isEntityPart(kind) ? [owner] : [];
}

export const SELECT = 'SELECT kind, owner, key, value, clock, origin, at, personal FROM records';
export const IN_ORDER = 'ORDER BY clock, origin, owner, key';

const SELECT_PARTS = `${SELECT} WHERE owner = ? AND kind NOT IN ('relation', 'alias', 'search', 'search-use')
  AND value IS NOT NULL ${IN_ORDER}`;

export function findRecord({ db }: Reader, kind: RecordKind, owner: string, key = ''): StoredRecord | undefined {
  return db.sql<StoredRecord>(`${SELECT} WHERE owner = ? AND kind = ? AND key = ?`).get(owner, kind, key);
}

/** A record's JSON: null if it was deleted, undefined if it never existed. */
export function currentValue({ db }: Reader, kind: RecordKind, owner: string, key = ''): string | null | undefined {
  const find = db.sql<{ value: string | null }>('SELECT value FROM records WHERE owner = ? AND kind = ? AND key = ?');
  return find.get(owner, kind, key)?.value;
}

export function readValue<T>(reader: Reader, kind: RecordKind, owner: string, key = ''): T | undefined {
  const value = currentValue(reader, kind, owner, key);
  return value ? JSON.parse(value) : undefined;
}

export function recordsOf({ db }: Reader, kind: RecordKind, owner: string): LiveRecord[] {
  const text = `${SELECT} WHERE owner = ? AND kind = ? AND value IS NOT NULL ${IN_ORDER}`;
  return db.sql<LiveRecord>(text).all(owner, kind);
}

export function recordsAimedAt({ db }: Reader, kind: RecordKind, target: string): LiveRecord[] {
  return db.sql<LiveRecord>(`${SELECT} WHERE kind = ? AND target = ? ${IN_ORDER}`).all(kind, target);
}

/** Every live record of a kind that has a target. */
export function recordsOfKind({ db }: Reader, kind: RecordKind): LiveRecord[] {
  return db.sql<LiveRecord>(`${SELECT} WHERE kind = ? AND target IS NOT NULL ${IN_ORDER}`).all(kind);
}

/** Every record of a kind, tombstones too. It reads the whole table. */
export function allOfKind({ db }: Reader, kind: RecordKind): StoredRecord[] {
  return db.sql<StoredRecord>(`${SELECT} WHERE kind = ?`).all(kind);
}

/** Every record of these owners, tombstones too, oldest first. */
export function recordsOfOwners({ db }: Reader, owners: Iterable<string>): StoredRecord[] {
  const select = db.sql<StoredRecord>(`${SELECT} WHERE owner = ?`);
  return [...owners]
    .flatMap((owner) => select.all(owner))
    .sort(
      (a, b) =>
        a.clock - b.clock ||
        compareText(a.origin, b.origin) ||
        compareText(a.owner, b.owner) ||
        compareText(a.key, b.key),
    );
}

export function tombstonesOfKind({ db }: Reader, kind: RecordKind): StoredRecord[] {
  return db.sql<StoredRecord>(`${SELECT} WHERE kind = ? AND value IS NULL`).all(kind);
}

/** An entity's live records. */
export function partsOf({ db }: Reader, owner: string): LiveRecord[] {
  return db.sql<LiveRecord>(SELECT_PARTS).all(owner);
}

export function allRecords({ db }: Pick<Reader, 'db'>): StoredRecord[] {
  return db.sql<StoredRecord>(`${SELECT} ${IN_ORDER}, kind`).all();
}

export function readSetting(db: Database, name: string): string | undefined {
  return db.sql<{ value: string }>('SELECT value FROM settings WHERE name = ?').get(name)?.value;
}

export function writeSetting(db: Database, name: string, value: string | number): void {
  db.sql('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, String(value));
}
