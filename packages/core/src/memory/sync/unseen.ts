import { findRecord, idText, type LiveRecord, partsOf, type Reader, type StoredRecord } from '../store/records.js';
import { CLOCK_STEP, type Writer } from '../store/writer.js';

/**
 * A teammate deleted their own entity, and ours merely has its name: it was made apart from theirs, and holds text
 * that no change file has. Returns the records of such entities that must outlive the deletion.
 */
export function unseenByDeleter(reader: Reader, news: StoredRecord[], shared: Map<string, StoredRecord>): LiveRecord[] {
  return news.flatMap(({ kind, owner, value, clock }) => {
    const head = kind === 'entity' && value === null ? findRecord(reader, 'entity', owner) : undefined;
    if (!head?.value || head.origin !== reader.origin || clock - head.clock < CLOCK_STEP) return [];
    const parts = partsOf(reader, owner).filter((part) => part.kind !== 'observation' || !shared.has(idText(part)));
    const isUnseenText = (part: LiveRecord): boolean =>
      (part.kind === 'observation' || part.kind === 'description') && !shared.has(idText(part));
    return parts.some(isUnseenText) ? parts : [];
  });
}

/** Writes again each of the records that has been deleted since. */
export function revive(writer: Writer, records: LiveRecord[]): void {
  for (const { kind, owner, key, value, at, origin, personal } of records) {
    writer.put(kind, owner, key, JSON.parse(value), { at, origin, personal: personal === 1, ifAbsent: true });
  }
}
