// Works out, from the redirects of every clone's merges, which entity holds each name's records now. Every store
// comes to the same answer from the same records, and writes the same repairs.
import { compareText, pushTo } from '../../support/collections.js';
import type { Survivors } from '../knowledge/carry.js';
import { isStored } from '../knowledge/presence.js';
import {
  allRedirects,
  isMergeTombstone,
  isRedirect,
  latestFirst,
  PAST_DELETION,
  putRedirect,
  redirectKey,
} from '../knowledge/redirects.js';
import {
  allOfKind,
  currentValue,
  findRecord,
  partsOf,
  type Reader,
  type StoredRecord,
  tombstonesOfKind,
} from '../records/records.js';
import type { Writer } from '../records/writer.js';

interface Redirect {
  /** The record that says whether the entity exists, for the name that left and for the one that it went to. */
  from: StoredRecord;
  to: StoredRecord;
  record: StoredRecord;
}

/** For each name without an entity, where its records may go, best first. */
type Ways = Map<string, string[]>;

/** Latest first, removed ones too. */
function readRedirects(reader: Reader): Redirect[] {
  const records = allRedirects(reader);
  if (records.length === 0) return [];
  const shared = (head: StoredRecord | undefined): StoredRecord | undefined => (head?.personal ? undefined : head);
  const byName = new Map(records.map(({ owner }) => [owner, shared(findRecord(reader, 'entity', owner))]));
  const keyed = (heads: StoredRecord[]): Map<string, StoredRecord> =>
    new Map(heads.filter(shared).map((head) => [redirectKey(head.owner), head]));
  const gone = keyed(tombstonesOfKind(reader, 'entity'));
  // A name that is in use again matters only where the entity that it went to has gone. Finding it takes every name.
  const needsAll = records.some(({ key, owner }) => !gone.has(key) && byName.get(owner)?.value === null);
  const byKey = needsAll ? keyed(allOfKind(reader, 'entity')) : gone;
  return records.sort(latestFirst).flatMap((record) => {
    const [from, to] = [byKey.get(record.key), byName.get(record.owner)];
    return from && to && from !== to ? [{ from, to, record }] : [];
  });
}

/** A merge leads forwards. A merge into an entity that somebody deleted, not knowing of it, leads back as well. */
function waysOf(reader: Reader, redirects: Redirect[]): Ways {
  const ways: Ways = new Map();
  for (const { from, to } of redirects) if (isMergeTombstone(from)) pushTo(ways, from.owner, to.owner);
  const merged = new Set(ways.keys());
  for (const { from, to } of redirects) {
    const isDeleted = to.value === null && !merged.has(to.owner);
    if (!isDeleted || !(from.value || merged.has(from.owner))) continue;
    if (partsOf(reader, to.owner).some((part) => !isRedirect(part))) pushTo(ways, to.owner, from.owner);
  }
  return ways;
}

/** The name itself, then each that it leads to, depth first. */
function reachedFrom(name: string, ways: Ways): string[] {
  const reached = new Set<string>();
  const waiting = [name];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (!reached.has(next)) waiting.push(...(ways.get(next) ?? []).toReversed());
    reached.add(next);
  }
  return [...reached];
}

/** Where merges lead in a circle, no entity is left. The first by name, of those that nobody deleted, comes back. */
function breakCircles(writer: Writer, ways: Ways, redirects: Redirect[]): void {
  const merges = redirects.filter(({ from }) => isMergeTombstone(from));
  for (const { from, record } of merges.sort((a, b) => compareText(a.from.owner, b.from.owner))) {
    const reached = reachedFrom(from.owner, ways);
    if (reached.some((name) => isStored(writer, name))) continue;
    if (!reached.every((name) => reachedFrom(name, ways).includes(from.owner))) continue;
    writer.store({ ...from, value: '{}', origin: record.origin, clock: from.clock + 1 });
    ways.delete(from.owner);
  }
}

/** Brings back an entity where merges left none, and makes each name that left lead straight to its survivor. */
export function settleRedirects(writer: Writer): Survivors {
  const redirects = readRedirects(writer);
  const live = redirects.filter(({ record }) => record.value !== null);
  const ways = waysOf(writer, live);
  breakCircles(writer, ways, live);
  // Rewriting a note removes its lookups, the redirects among them. They still count while the note exists.
  for (const { from, to } of redirects) {
    const isStranded = isMergeTombstone(from) && !ways.has(from.owner) && !isStored(writer, from.owner);
    if (isStranded && to.value) ways.set(from.owner, [to.owner]);
  }

  const survivors = new Map<string, string>();
  const ends = redirects.flatMap(({ from, to, record }) => [from, to].map((head) => ({ head, record })));
  for (const { head, record } of ends) {
    if (!ways.has(head.owner) || survivors.has(head.owner)) continue;
    const survivor = reachedFrom(head.owner, ways).find((name) => isStored(writer, name));
    if (survivor === undefined) continue;
    survivors.set(head.owner, survivor);
    if (isMergeTombstone(head) && currentValue(writer, 'lookup', survivor, redirectKey(head.owner))) continue;
    putRedirect(writer, head, survivor, { ...record, clock: head.clock + PAST_DELETION });
  }
  return survivors;
}
