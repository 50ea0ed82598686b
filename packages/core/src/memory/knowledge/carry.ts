// Moves records from the names that left in a merge to the entity that survived. A merge does so at once, and a sync
// does so again for whatever a teammate wrote under those names meanwhile.
import { hasSynced } from '../records/published.js';
import {
  findRecord,
  isEntityPart,
  type LiveRecord,
  partsOf,
  type RecordId,
  recordsAimedAt,
} from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { makesCycle } from './hierarchy.js';
import { DUPLICATE, MOVED, PAST_DELETION, redirectKey } from './redirects.js';
import { relationRecordsTouching } from './relations.js';

/** Each name that left, and the entity that holds its records now. */
export type Survivors = ReadonlyMap<string, string>;

/** Gives the clock of a record's new version, which must be above the clock that it is handed. */
export type ClockAbove = (clock: number) => number;

/** Where a record belongs. */
export function redirectedId({ kind, owner, key }: RecordId, survivors: Survivors): RecordId {
  const renamed = (name: string): string => survivors.get(name) ?? name;
  if (kind !== 'relation') return { kind, owner: isEntityPart(kind) ? renamed(owner) : owner, key };
  const [to, relationType] = JSON.parse(key);
  return { kind, owner: renamed(owner), key: JSON.stringify([renamed(to), relationType]) };
}

/** The value of a record that both entities have. */
function combined(kept: LiveRecord, other: LiveRecord): string {
  const [ours, theirs] = [JSON.parse(kept.value), JSON.parse(other.value)];
  if (kept.kind === 'importance' || kept.kind === 'touched') return theirs > ours ? other.value : kept.value;
  if (kept.kind !== 'description') return kept.value;
  const lines = new Set<string>(ours.split('\n'));
  const added = theirs.split('\n').filter((line: string) => line && !lines.has(line));
  return JSON.stringify([...(ours ? [ours] : []), ...added].join('\n'));
}

/** It keeps the record's clock. That outranks this version, but neither a teammate's deletion nor their edit of it. */
function leave(writer: Writer, record: LiveRecord, origin: string): void {
  writer.store({ ...record, value: null, origin });
}

/**
 * Returns false if the survivor had the record already. In either case the survivor gets a version above the one that
 * goes, so that merges in opposite directions cannot each remove the copy that the other kept.
 */
function move(writer: Writer, record: LiveRecord, to: RecordId, clockAbove: ClockAbove): boolean {
  const known = findRecord(writer, to.kind, to.owner, to.key);
  const highest = Math.max(record.clock, known?.clock ?? 0);
  if (known?.value) {
    // A store that shares nothing meets no opposite merge, so its records may keep their order.
    const clock = (hasSynced(writer) ? highest : known.clock) + PAST_DELETION;
    const value = combined({ ...known, value: known.value }, record);
    writer.store({ ...known, value, clock, personal: record.personal && known.personal });
  } else {
    writer.store({ ...record, ...to, clock: clockAbove(highest) });
  }
  leave(writer, record, known?.value ? DUPLICATE : MOVED);
  return !known?.value;
}

function hasNoPlaceIn(writer: Writer, survivor: string, { kind, key, value }: LiveRecord): boolean {
  if (kind === 'parent') return makesCycle(writer, survivor, JSON.parse(value));
  // Archiving the entity that left must not hide the one that stayed.
  return kind === 'archived' || (kind === 'lookup' && key === redirectKey(survivor));
}

function carryChildren(writer: Writer, name: string, survivor: string, clockAbove: ClockAbove): void {
  for (const link of recordsAimedAt(writer, 'parent', name)) {
    if (makesCycle(writer, link.owner, survivor)) leave(writer, link, DUPLICATE);
    else writer.store({ ...link, value: JSON.stringify(survivor), clock: clockAbove(link.clock) });
  }
}

/** Each record keeps its author and its date. Returns how many relations turned out to be the same as another. */
export function carryRecords(writer: Writer, survivors: Survivors, clockAbove: ClockAbove): number {
  for (const [name, survivor] of survivors) carryChildren(writer, name, survivor, clockAbove);
  for (const [name, survivor] of survivors) {
    for (const part of partsOf(writer, name)) {
      if (hasNoPlaceIn(writer, survivor, part)) leave(writer, part, DUPLICATE);
      else move(writer, part, redirectedId(part, survivors), clockAbove);
    }
  }
  const relations = relationRecordsTouching(writer, survivors.keys());
  return relations.filter((relation) => !move(writer, relation, redirectedId(relation, survivors), clockAbove)).length;
}
