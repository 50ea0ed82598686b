import { carryRecords, redirectedId, type Survivors } from '../knowledge/carry.js';
import { isDeletion, MOVED, PAST_DELETION } from '../knowledge/redirects.js';
import { findRecord, idText, isEntityPart, namesIn, recordsOfOwners, type StoredRecord } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import type { Changes } from './changes.js';
import { settleRedirects } from './survivors.js';
import { markUnmarkedMerges } from './unmarked-merges.js';

/** A record that one clone moved in a merge while another deleted it. */
export interface Clash {
  moved: StoredRecord;
  deletion: StoredRecord;
}

export function clashOf(ours: StoredRecord | undefined, theirs: StoredRecord): Clash[] {
  if (!ours || ours.value !== null || theirs.value !== null || ours.kind === 'entity') return [];
  const [moved, deletion] = ours.origin === MOVED ? [ours, theirs] : [theirs, ours];
  return moved.origin === MOVED && isDeletion(deletion) && deletion.clock > moved.clock ? [{ moved, deletion }] : [];
}

/** Deletes the copies that merges made of records that were deleted. A copy has the date of its original. */
function carryDeletions(writer: Writer, survivors: Survivors, clashes: Clash[]): void {
  // When a whole entity goes at once, that may be an unmarked merge, which meant to keep every record.
  const wentWithEntity = (deletion: StoredRecord): boolean =>
    namesIn(deletion).some((name) => survivors.has(name) && findRecord(writer, 'entity', name)?.at === deletion.at);
  const copyText = (record: StoredRecord): string => `${idText(redirectedId(record, survivors))} ${record.at}`;
  const doomed = new Set(
    clashes.flatMap(({ moved, deletion }) =>
      namesIn(moved).some((name) => survivors.has(name)) && !wentWithEntity(deletion) ? [copyText(moved)] : [],
    ),
  );
  if (doomed.size === 0) return;
  const involved = new Set([...survivors.keys(), ...survivors.values(), ...clashes.map(({ moved }) => moved.owner)]);
  for (const record of recordsOfOwners(writer, involved)) {
    const isCarried = record.kind === 'relation' || (isEntityPart(record.kind) && record.kind !== 'type');
    if (isCarried && doomed.has(copyText(record))) writer.remove(record.kind, record.owner, record.key);
  }
}

/**
 * Takes whatever was written under a name that has been merged away to the entity that survived. A moved record's
 * clock comes from its old one and not from the wall, so two clones that both move it write the same thing.
 */
export function followMerges(writer: Writer, changes: Changes, clashes: Clash[]): Survivors {
  markUnmarkedMerges(writer, changes);
  const survivors = settleRedirects(writer);
  carryDeletions(writer, survivors, clashes);
  carryRecords(writer, survivors, (clock) => clock + PAST_DELETION);
  return survivors;
}
