// A merge leaves a redirect: a `lookup` record on the surviving entity, whose key stands for the name that left. Being
// a part of the survivor, it travels with the next merge and goes with a deletion. So a live redirect on a deleted
// entity shows that whoever deleted it had not seen the merge.
import { compareText } from '../../support/collections.js';
import { sha256 } from '../records/hash.js';
import {
  findRecord,
  type Reader,
  recordsAimedAt,
  SELECT,
  type Stamp,
  type StoredRecord,
  tombstonesOfKind,
} from '../records/records.js';
import type { Writer } from '../records/writer.js';

/** The origin of a tombstone whose record lives on elsewhere. It sorts before a user's, so a deletion wins a tie. */
export const MOVED = '#moved';
/** The same, where the survivor had such a record already. */
export const DUPLICATE = '#duplicate';

/** Lifts a version above a deletion of the one before it, which is one tick later. */
export const PAST_DELETION = 2;

export const isMergeTombstone = (record: StoredRecord | undefined): boolean =>
  record?.value === null && (record.origin === MOVED || record.origin === DUPLICATE);

export const isDeletion = (record: StoredRecord | undefined): boolean =>
  record?.value === null && !isMergeTombstone(record);

const PREFIX = 'merged:';

/** A hash, since the name may be as long as a key can be, or may never have been shared. */
export const redirectKey = (name: string): string => PREFIX + sha256(name).slice(0, 32);

export const isRedirect = ({ kind, key }: StoredRecord): boolean => kind === 'lookup' && key.startsWith(PREFIX);

/** Removed ones too. */
export function allRedirects(reader: Reader): StoredRecord[] {
  const live = reader.db.sql<StoredRecord>(`${SELECT} WHERE kind = 'lookup' AND target >= ? AND target < ?`);
  return [...live.all(PREFIX, `${PREFIX}\u{10ffff}`), ...tombstonesOfKind(reader, 'lookup')].filter(isRedirect);
}

export const latestFirst = (a: StoredRecord, b: StoredRecord): number =>
  compareText(b.at, a.at) || compareText(a.owner, b.owner) || compareText(a.key, b.key);

/** The entity that this name was last merged into, unless the name has been used again. */
export function mergedInto(reader: Reader, name: string): string | undefined {
  if (!isMergeTombstone(findRecord(reader, 'entity', name))) return undefined;
  return recordsAimedAt(reader, 'lookup', redirectKey(name)).sort(latestFirst)[0]?.owner;
}

/** Ends the entity whose `head` this is, and leads its name to `survivor`. */
export function putRedirect(
  writer: Writer,
  head: StoredRecord,
  survivor: string,
  stamp: Omit<Stamp, 'personal'>,
): void {
  if (!isMergeTombstone(head)) writer.store({ ...head, value: null, origin: MOVED, clock: head.clock + 1 });
  const key = redirectKey(head.owner);
  const clock = Math.max(stamp.clock, (findRecord(writer, 'lookup', survivor, key)?.clock ?? 0) + PAST_DELETION);
  const { origin, at } = stamp;
  writer.store({ kind: 'lookup', owner: survivor, key, value: '{}', clock, origin, at, personal: head.personal });
}
