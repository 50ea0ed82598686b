// What a sync does about versions that were stamped years ahead. One that no change file has held is stamped again.
// One that has been shared keeps its clock, since other stores order by it, and its rivals are compared by date.
import { CLOCK_STEP, clockAt, isAhead, isFromFuture, wallClock, YEAR } from '../records/clock.js';
import { lastSharedClock, type Published } from '../records/published.js';
import { findRecord, idText, type StoredRecord } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import type { Changes } from './changes.js';

/** cograph 0.1.0 skips a line whose clock is further ahead than this. */
const OLDER_READERS_LIMIT = 10 * YEAR;

const hasWrongDate = ({ at }: StoredRecord): boolean => isAhead(clockAt(at), YEAR);

/**
 * The versions from the future in order, each with the clock that it should have had. Often only the first write had
 * the wrong date, and the rest merely followed its clock. A moved or imported record has an older date than its
 * write, so no estimate is below the one before it.
 */
function withTrueClocks(versions: StoredRecord[], notBefore = 0): { record: StoredRecord; clock: number }[] {
  const future = versions.filter(isFromFuture).sort((a, b) => a.clock - b.clock);
  const firstDated = future.find((record) => !hasWrongDate(record));
  let clock = Math.max(notBefore, firstDated ? clockAt(firstDated.at) : wallClock());
  return future.map((record) => {
    clock = Math.max(clock + CLOCK_STEP, hasWrongDate(record) ? 0 : clockAt(record.at));
    return { record, clock };
  });
}

export function restampUnpublished(
  writer: Writer,
  records: StoredRecord[],
  published: Published,
  changes: Changes,
  lastShared?: number,
): void {
  if (!records.some(isFromFuture)) return;
  const lastSync = lastShared ?? lastSharedClock(writer);
  const created = new Set(records.flatMap((one) => (one.kind === 'entity' && isFromFuture(one) ? [one.owner] : [])));
  for (const { record, clock: estimate } of withTrueClocks(records, lastSync)) {
    if (isFromFuture({ clock: published.clockOf(record) ?? 0 })) continue;
    const replaced = published.clockAtLastSync(record);
    // An edit with no true date outranks the version that it replaced, and none that a teammate has made since.
    const isUndated = replaced !== undefined && hasWrongDate(record) && !created.has(record.owner);
    // An import writes old dates, and what it brought back must stay above the tombstone.
    const shared = changes.lastTimely.get(idText(record));
    const revived = record.value && shared?.value === null ? shared.clock : 0;
    const clock = Math.max(Math.max(replaced ?? 0, revived) + CLOCK_STEP, isUndated ? 0 : estimate);
    const at = hasWrongDate(record) ? writer.now : record.at;
    const value = record.kind === 'touched' && record.value ? JSON.stringify(at) : record.value;
    writer.store({ ...record, clock, at, value });
  }
}

/** Raises an edit or a deletion above a version from the future that was in truth made before it. */
export function preferLaterEdits(writer: Writer, ours: StoredRecord[], changes: Changes): void {
  const future = withTrueClocks([...ours, ...changes.latest.values()]);
  if (future.length === 0) return;
  const ourTimely = new Map(ours.filter((record) => !isFromFuture(record)).map((record) => [idText(record), record]));
  for (const { record, clock } of future) {
    const current = findRecord(writer, record.kind, record.owner, record.key);
    if (current?.clock !== record.clock || current.personal) continue;
    const [latest] = [ourTimely, changes.lastTimely]
      .flatMap((versions) => versions.get(idText(record)) ?? [])
      .filter((rival) => !rival.personal && !hasWrongDate(rival) && clockAt(rival.at) > clock)
      .sort((a, b) => clockAt(b.at) - clockAt(a.at));
    if (latest && latest.value !== current.value) writer.store({ ...latest, clock: current.clock + CLOCK_STEP });
  }
}

/** A second line for each version that an older cograph would skip, with a clock that it accepts. */
export function copiesForOlderReaders(versions: StoredRecord[], changes: Changes): StoredRecord[] {
  return withTrueClocks(versions).flatMap(({ record, clock }) => {
    const timely = changes.lastTimely.get(idText(record));
    const isNeeded = isAhead(record.clock, OLDER_READERS_LIMIT) && (timely?.value ?? null) !== record.value;
    return isNeeded ? [{ ...record, clock: Math.max(clock, (timely?.clock ?? 0) + CLOCK_STEP) }] : [];
  });
}
