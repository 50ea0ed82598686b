import { isFromFuture } from '../records/clock.js';
import { idText, isLater, type StoredRecord } from '../records/records.js';

/** A remote's versions of some owners' records, by record id. */
export interface Changes {
  owners: ReadonlySet<string>;
  latest: Map<string, StoredRecord>;
  /** The latest that is not a tombstone. */
  lastLive: Map<string, StoredRecord>;
  /** The latest whose clock is not years ahead. */
  lastTimely: Map<string, StoredRecord>;
}

function addVersion({ latest, lastLive, lastTimely }: Changes, record: StoredRecord): void {
  const id = idText(record);
  const keepIfLater = (versions: Map<string, StoredRecord>): void => {
    const known = versions.get(id);
    if (!known || isLater(record, known)) versions.set(id, record);
  };
  keepIfLater(latest);
  if (record.value !== null) keepIfLater(lastLive);
  if (!isFromFuture(record)) keepIfLater(lastTimely);
}

export function changesOf(owners: Iterable<string>, versions: StoredRecord[]): Changes {
  const changes: Changes = { owners: new Set(owners), latest: new Map(), lastLive: new Map(), lastTimely: new Map() };
  for (const version of versions) if (changes.owners.has(version.owner)) addVersion(changes, version);
  return changes;
}

/** A transaction cannot wait for a remote. So it ends with this, and starts again once these owners are fetched too. */
export class Unfetched extends Error {
  constructor(readonly owners: string[]) {
    super('The remote has yet to be asked.');
  }
}

export function requireOwners(changes: Changes, owners: string[]): void {
  const lacking = owners.filter((owner) => !changes.owners.has(owner));
  if (lacking.length > 0) throw new Unfetched(lacking);
}
