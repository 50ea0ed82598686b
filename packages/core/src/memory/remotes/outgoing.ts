// Chooses what a sync writes: whatever the remote lacks, less what must stay at home.
import { getOrCreate, pushTo } from '../../support/collections.js';
import { secretIn } from '../../support/secrets/detect.js';
import type { Survivors } from '../knowledge/carry.js';
import { isDeletion, isMergeTombstone } from '../knowledge/redirects.js';
import { LAST_CLOCK } from '../records/clock.js';
import { isGeneratedName, memoryIdOf } from '../records/naming.js';
import type { Published } from '../records/published.js';
import {
  findRecord,
  idText,
  isEntityPart,
  isLater,
  namesIn,
  type Reader,
  type StoredRecord,
} from '../records/records.js';
import type { Changes } from './changes.js';
import { copiesForOlderReaders } from './wrong-clocks.js';

export interface Sender {
  reader: Reader;
  /** All that the store has of some owners. */
  records: StoredRecord[];
  published: Published;
  /** Whether to send again what was taken in from the remote, which has lost it since. */
  rewritesOthers: boolean;
  /** See `Remote`. */
  keepsOnlyLatest: boolean;
}

/** What a remote lacks of some owners. */
export interface Lacking {
  wanted: StoredRecord[];
  /** Those of `wanted` that it has an earlier version of. */
  replacing: StoredRecord[];
  /** Left to their authors. */
  left: StoredRecord[];
}

export interface Outgoing {
  records: StoredRecord[];
  heldBack: { id: string; looksLike: string }[];
  /** What stays here for now. */
  waiting: StoredRecord[];
}

const unescaped = (json: string): string =>
  json.replace(/\\(["\\nrt])/g, (_, letter: string) => (/[nrt]/.test(letter) ? '\n' : letter));

/** A value is JSON, whose escapes would hide a key behind a line break or a quote. A note may hold JSON in its turn. */
function secretOf({ owner, key, value }: StoredRecord): string | undefined {
  const text = unescaped(`${owner}\n${key}\n${value ?? ''}`);
  return secretIn(text) ?? (text.includes('\\') ? secretIn(unescaped(text)) : undefined);
}

/** The store's records as the team should have them. */
function shareable({ reader, records, published }: Sender, { latest }: Changes): StoredRecord[] {
  const { origin } = reader;
  const heads = new Map<string, StoredRecord | undefined>();
  const headOf = (name: string): StoredRecord | undefined =>
    getOrCreate(heads, name, () => findRecord(reader, 'entity', name));
  return records.flatMap((record) => {
    const id = idText(record);
    if (record.personal) {
      const sharedClock = published.clockOf(record);
      if (sharedClock === undefined) return [];
      // It was shared, deleted, and made again as a personal one. That replaced a tombstone which the team needs.
      const tombstone: StoredRecord = { ...record, value: null, clock: sharedClock + 1, origin, personal: 0 };
      const known = latest.get(id);
      const isOwed = known ? known.value !== null && known.clock <= sharedClock : !secretOf(tombstone);
      return isOwed ? [tombstone] : [];
    }
    // The deletion of what was never shared is nobody's business, and nor is what it left behind.
    if (record.value === null)
      return latest.has(id) || (published.clockOf(record) !== undefined && !secretOf(record)) ? [record] : [];
    const isOrphan = isEntityPart(record.kind) && !headOf(record.owner)?.value;
    return isOrphan || namesIn(record).some((name) => headOf(name)?.personal) ? [] : [record];
  });
}

/** All of an entity's changes wait with one that holds a secret, except for deletions. */
export function withoutSecrets(parts: Lacking[], survivors: Survivors): Outgoing {
  const records = parts.flatMap(({ wanted }) => wanted).sort((a, b) => a.clock - b.clock);
  const replacing = new Set(parts.flatMap((part) => part.replacing));
  const waiting: StoredRecord[] = [];
  const heldBack: Outgoing['heldBack'] = [];
  const held = new Set<string>();
  const clean = records.filter((record) => {
    const looksLike = record.value === null ? undefined : secretOf(record);
    if (!looksLike) return true;
    if (!isEntityPart(record.kind)) heldBack.push({ id: record.kind, looksLike });
    else if (!held.has(record.owner)) heldBack.push({ id: memoryIdOf(record.owner), looksLike });
    if (isEntityPart(record.kind)) held.add(record.owner);
    waiting.push(record);
    return false;
  });
  const waits = (record: StoredRecord): boolean => {
    // A merge must not take a record from the team while its copy cannot reach them.
    if (!isDeletion(record)) return namesIn(record).some((name) => held.has(survivors.get(name) ?? name));
    // Half of a note's rewrite would leave it empty. Its old text may stay, unless that was taken out of the folder.
    const isRewrite = isEntityPart(record.kind) && held.has(record.owner) && isGeneratedName(record.owner);
    return isRewrite && replacing.has(record);
  };
  return { heldBack, records: clean.filter((record) => !waits(record)), waiting: [...waiting, ...clean.filter(waits)] };
}

/**
 * The records that came from a teammate's change file, which a revert, a reset or a checkout has taken away. Only
 * their author knows whether they should be in git, and the author's sync writes them again if so. An entity that was
 * changed here goes out whole, and the deletion of one always goes out.
 */
function leftToAuthors(records: StoredRecord[], sender: Sender): Set<StoredRecord> {
  const wasReceived = (record: StoredRecord): boolean => sender.published.wasReceived(record);
  const groups = new Map<string, StoredRecord[]>();
  for (const record of records)
    pushTo(groups, isEntityPart(record.kind) ? `of ${record.owner}` : idText(record), record);
  const left = [...groups.values()].filter(
    (group) =>
      !group.every(isDeletion) &&
      group.some(wasReceived) &&
      // Merely reading a memory records where its code has moved to.
      group.every((record) => wasReceived(record) || (record.kind === 'sighting' && !isMergeTombstone(record))),
  );
  return new Set(sender.rewritesOthers ? [] : left.flat());
}

/** Comparing with the remote, and not with a note of what was sent, survives a lost file. */
export function lackingIn(sender: Sender, changes: Changes): Lacking {
  const ours = shareable(sender, changes);
  const lacking = ours.filter((record) => {
    const known = changes.latest.get(idText(record));
    return record.clock <= LAST_CLOCK && (!known || isLater(record, known));
  });
  const left = leftToAuthors(lacking, sender);
  const wanted = [...lacking, ...(sender.keepsOnlyLatest ? [] : copiesForOlderReaders(ours, changes))];
  const leftIds = new Set([...left].map(idText));
  const ourOwn = wanted.filter((record) => !leftIds.has(idText(record)));
  return { wanted: ourOwn, replacing: ourOwn.filter((record) => changes.latest.has(idText(record))), left: [...left] };
}
