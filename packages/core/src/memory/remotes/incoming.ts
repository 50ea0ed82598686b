// Takes a remote's versions of some owners' records into the store.
import type { Survivors } from '../knowledge/carry.js';
import { isFromFuture } from '../records/clock.js';
import { Published } from '../records/published.js';
import {
  findRecord,
  idText,
  isEntityPart,
  isLater,
  type Reader,
  recordsOfOwners,
  type StoredRecord,
} from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { type Changes, changesOf } from './changes.js';
import { type Clash, clashOf, followMerges } from './merges.js';
import { reviveUnseen } from './unseen.js';
import { preferLaterEdits, restampUnpublished } from './wrong-clocks.js';

/** The remote's versions that concern this store, each with the store's own. */
function rivalsOf(reader: Reader, changes: Changes): { theirs: StoredRecord; ours?: StoredRecord }[] {
  return [...changes.latest.values()].flatMap((theirs) => {
    // A teammate's entity of the same name must not make a personal one public.
    const head = isEntityPart(theirs.kind) ? findRecord(reader, 'entity', theirs.owner) : undefined;
    if (head?.personal && head.value) return [];
    return [{ theirs, ours: findRecord(reader, theirs.kind, theirs.owner, theirs.key) }];
  });
}

function isNews(theirs: StoredRecord, ours: StoredRecord | undefined, published: Published): boolean {
  if (!ours?.personal || ours.value !== null) return !ours || isLater(theirs, ours);
  // Deleting a personal record says nothing about the team's, unless that one was deleted here before.
  return theirs.clock > (published.clockOf(theirs) ?? -1);
}

/** Notes each version from a remote that the store holds already, or has replaced. */
export function noteKnown(reader: Reader, published: Published, versions: StoredRecord[]): void {
  for (const version of versions) {
    if (version.clock <= (published.clockOf(version) ?? -1)) continue;
    const ours = findRecord(reader, version.kind, version.owner, version.key);
    if (!ours || ours.clock < version.clock) continue;
    const isOwn = version.origin === reader.origin;
    if (isOwn || !ours.personal) published.note(version, isOwn ? 'sent' : 'received');
  }
}

/** The store's versions that the remote's would replace, with undefined for each record that is new here. */
export function wouldReplace(reader: Reader, changes: Changes): (StoredRecord | undefined)[] {
  const published = new Published(reader);
  return rivalsOf(reader, changes)
    .filter(({ theirs, ours }) => isNews(theirs, ours, published))
    .map(({ ours }) => ours);
}

function takeIn(
  writer: Writer,
  changes: Changes,
  published: Published,
): { received: number; clashes: Clash[]; beaten: StoredRecord[] } {
  const clashes: Clash[] = [];
  const beaten: StoredRecord[] = [];
  let received = 0;
  for (const { theirs, ours } of rivalsOf(writer, changes)) {
    const isTaken = isNews(theirs, ours, published);
    const [winner, loser] = isTaken ? [theirs, ours] : [ours, theirs];
    if (winner?.value === null && loser?.value) beaten.push(loser);
    clashes.push(...clashOf(ours, theirs));
    if (!isTaken) continue;
    writer.store(theirs);
    published.note(theirs, 'received');
    received++;
  }
  return { received, clashes, beaten };
}

/**
 * Takes in the owners for which the later version simply wins, and returns the others as `delicate`. There a tombstone
 * meets another version, or a clock is wrong, and what must be mended is known only in the transaction that takes it in.
 */
export function takeInPlain(
  writer: Writer,
  owners: string[],
  versions: StoredRecord[],
  source: string,
): { received: number; delicate: Set<string> } {
  const ours = new Map(recordsOfOwners(writer, owners).map((record) => [idText(record), record]));
  const delicate = new Set([...ours.values(), ...versions].filter(isFromFuture).map(({ owner }) => owner));
  for (const [id, theirs] of changesOf(owners, versions).latest) {
    const own = ours.get(id);
    const differs = own && (isLater(own, theirs) || isLater(theirs, own));
    if (differs && (own.value === null || theirs.value === null)) delicate.add(theirs.owner);
  }
  const changes = changesOf(
    owners.filter((owner) => !delicate.has(owner)),
    versions,
  );
  const published = new Published(writer, source);
  noteKnown(writer, published, [...changes.latest.values()]);
  const { received } = takeIn(writer, changes, published);
  published.save();
  return { received, delicate };
}

export interface Earlier {
  /** Versions that the remote once held. */
  past: StoredRecord[];
  /** The latest clock that had been shared before this sync, if it has noted anything since. */
  lastShared?: number;
}

/** Takes in any owners, and mends what merges, deletions and wrong clocks have left anywhere in the store. */
export function takeInAndMend(
  writer: Writer,
  changes: Changes,
  { past, lastShared }: Earlier,
  source: string,
): { received: number; survivors: Survivors } {
  const published = new Published(writer, source);
  noteKnown(writer, published, [...past, ...changes.latest.values()]);
  restampUnpublished(writer, recordsOfOwners(writer, changes.owners), published, changes, lastShared);
  const before = recordsOfOwners(writer, changes.owners);
  const { received, clashes, beaten } = takeIn(writer, changes, published);
  preferLaterEdits(writer, before, changes);
  const survivors = followMerges(writer, changes, clashes);
  reviveUnseen(writer, beaten);
  published.save();
  return { received, survivors };
}
