import { isStored } from '../knowledge/presence.js';
import { CLOCK_STEP } from '../records/clock.js';
import { findRecord, partsOf, type RecordKind, type StoredRecord } from '../records/records.js';
import type { Writer } from '../records/writer.js';

/** What two entities of one name have in common by chance, so that deleting one takes it from the other. */
const LABELS: ReadonlySet<RecordKind> = new Set([
  'entity',
  'type',
  'importance',
  'parent',
  'tag',
  'lookup',
  'anchor',
  'sighting',
]);

/**
 * Somebody deleted their own entity, and another merely has its name: it was made apart from theirs, and holds text
 * that the deletion did not touch. That one comes back. `beaten` are the live versions that lost to a tombstone.
 */
export function reviveUnseen(writer: Writer, beaten: StoredRecord[]): void {
  const tombstoneOf = ({ kind, owner, key }: StoredRecord): StoredRecord | undefined => {
    const record = findRecord(writer, kind, owner, key);
    return record?.value === null && !record.personal ? record : undefined;
  };
  const isSpared = (head: StoredRecord): boolean =>
    (tombstoneOf(head)?.clock ?? 0) - head.clock >= CLOCK_STEP &&
    partsOf(writer, head.owner).some(({ kind }) => kind === 'observation' || kind === 'description');
  const spared = new Set(beaten.filter((one) => one.kind === 'entity' && isSpared(one)).map(({ owner }) => owner));
  for (const record of beaten) {
    // An entity that outlived the deletion by being newer still needs its type, which the other may have set later.
    const isWanted = spared.has(record.owner)
      ? LABELS.has(record.kind)
      : record.kind === 'type' && isStored(writer, record.owner);
    const tombstone = isWanted ? tombstoneOf(record) : undefined;
    if (tombstone) writer.store({ ...record, clock: tombstone.clock + 1 });
  }
}
