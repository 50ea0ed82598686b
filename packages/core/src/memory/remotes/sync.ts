// A sync compares only the owners that have changed on either side since the last, and those that it left unfinished.
// Its bookmark moves at the very end, so one that stops anywhere is simply done again.
import type { CallOptions } from '../../api/types/calls.js';
import type { Survivors } from '../knowledge/carry.js';
import { DAY_MS, listBackups } from '../records/backups.js';
import { isFromFuture } from '../records/clock.js';
import { hasSynced, lastSharedClock, Published } from '../records/published.js';
import { findRecord, type Reader, recordsAimedAt, recordsOfOwners, type StoredRecord } from '../records/records.js';
import { onCopyOf, type Transactions } from '../records/stand-in.js';
import type { Store } from '../records/store.js';
import { isTracked, lastPosition, ownersChanged, readBookmark, writeBookmark } from '../records/tracking.js';
import { announceLongWrite, FIRST_SLICE, inSlices } from '../records/turns.js';
import type { Writer } from '../records/writer.js';
import { type Changes, changesOf, Unfetched } from './changes.js';
import { noteKnown, takeInAndMend, takeInPlain, wouldReplace } from './incoming.js';
import { leftoverText } from './leftovers.js';
import { type Lacking, lackingIn, type Outgoing, withoutSecrets } from './outgoing.js';
import type { Remote } from './remote.js';

export interface Bookmark {
  cursor: string;
  /** In the store's log of changes. */
  position: number;
  /** Owners with something held back or left to its author, or with a clock from the future. */
  unfinished: string[];
  /** Should the wall clock go back from here, any record may turn out to be from the future. */
  time: number;
}

export interface Exchanged extends Pick<Outgoing, 'heldBack'> {
  received: number;
  sent: number;
  leftToAuthors: number;
}

export interface ExchangeOptions extends CallOptions {
  dryRun?: boolean;
  receiveOnly?: boolean;
  /** No backup is made if a sync has made one within this time. */
  backupEveryMs?: number;
}

/** A sync that sends nothing has a bookmark of its own, or what it passed over would count as sent. */
const bookmarkName = ({ name }: Remote, receiveOnly = false): string => `${receiveOnly ? 'read' : 'sync with'} ${name}`;

export function lastBookmark(reader: Reader, remote: Remote, receiveOnly?: boolean): Bookmark | undefined {
  const saved = readBookmark<Bookmark>(reader, bookmarkName(remote, receiveOnly));
  return saved && saved.time < Date.now() + DAY_MS ? saved : undefined;
}

/** A larger store is copied only before a sync that replaces or deletes something. */
const ALWAYS_BACKED_UP_BYTES = 32 * 1024 * 1024;
/** An entity that is written to during a sync is not sent half changed, but by another round. */
const ROUNDS = 3;

function isSmall({ db }: Reader): boolean {
  const size = db.sql<{ bytes: number }>(
    'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size',
  );
  return (size.get()?.bytes ?? 0) <= ALWAYS_BACKED_UP_BYTES;
}

/** Whether a relation or a parent may be shared depends on the entity that it names. */
const ownersNaming = (reader: Reader, name: string): string[] =>
  [...recordsAimedAt(reader, 'relation', name), ...recordsAimedAt(reader, 'parent', name)].map(({ owner }) => owner);

class Round {
  private received = 0;
  /** Whether something was passed over because it was being written to. */
  hasPassedOver = false;
  private position = 0;
  private readonly owners = new Set<string>();
  /** Written to by others since this round began. */
  private readonly late = new Set<string>();
  private readonly unfinished = new Set<string>();

  constructor(
    private readonly store: Transactions,
    private readonly remote: Remote,
    private readonly options: ExchangeOptions,
    private isBackedUp = false,
  ) {}

  async run(): Promise<Exchanged> {
    const { store, remote } = this;
    const { dryRun, receiveOnly } = this.options;
    const last = store.read((reader) => lastBookmark(reader, remote, receiveOnly));
    const news = await remote.newsSince(last?.cursor);
    store.read((reader) => this.chooseOwners(reader, news.owners, news.isAll ? undefined : last));
    // Nothing is written, so this makes no database where there is none.
    if (this.owners.size === 0) return { received: 0, sent: 0, heldBack: [], leftToAuthors: 0 };

    const survivors = await this.takeIn();
    if (remote.keepsOnlyLatest && !receiveOnly) this.removeLeftovers();
    const { records, heldBack, leftToAuthors } = receiveOnly
      ? { records: [], heldBack: [], leftToAuthors: 0 }
      : await this.chooseOutgoing(survivors);
    if (records.length > 0 && !dryRun) await this.noteSent(records);
    const cursor = dryRun ? news.cursor : await remote.send(records, news.cursor);
    this.write((writer) => {
      const unfinished = [...new Set([...this.unfinished, ...this.late])];
      writeBookmark(writer, bookmarkName(remote, receiveOnly), {
        cursor,
        position: lastPosition(writer),
        unfinished,
        time: Date.now(),
      } satisfies Bookmark);
    });
    return { received: this.received, sent: records.length, heldBack, leftToAuthors };
  }

  private chooseOwners(reader: Reader, theirs: string[], last: Bookmark | undefined): void {
    this.position = lastPosition(reader);
    for (const owner of [...theirs, ...ownersChanged(reader, last?.position ?? 0), ...(last?.unfinished ?? [])])
      this.owners.add(owner);
    if (last)
      for (const owner of [...this.owners].flatMap((name) => ownersNaming(reader, name))) this.owners.add(owner);
  }

  private noticeOthers(reader: Reader): void {
    for (const owner of ownersChanged(reader, this.position)) this.late.add(owner);
    this.position = lastPosition(reader);
  }

  /** `incoming` is what the work is about to take in. Whatever it changes is looked at for sending. */
  private write<T>(work: (writer: Writer) => T, incoming?: Changes): T {
    const needsBackup =
      !this.isBackedUp &&
      incoming !== undefined &&
      this.store.read((reader) => {
        const replaced = wouldReplace(reader, incoming);
        return replaced.length > 0 && (isSmall(reader) || replaced.some((ours) => ours?.value));
      });
    this.isBackedUp ||= needsBackup;
    const { result, position } = this.store.write(
      (writer) => {
        this.noticeOthers(writer);
        const result = work(writer);
        for (const owner of ownersChanged(writer, this.position)) this.owners.add(owner);
        return { result, position: lastPosition(writer) };
      },
      needsBackup ? 'sync' : undefined,
    );
    this.position = position;
    return result;
  }

  private async fetch(owners: string[]): Promise<Changes> {
    return changesOf(owners, await this.remote.versionsOf(owners));
  }

  private async takeIn(): Promise<Survivors> {
    // A store that was restored, or last synced by an older cograph, has no note of what it shared.
    const needsPast = this.store.read((reader) => !hasSynced(reader) && lastPosition(reader) > 0);
    const past = needsPast ? await this.remote.pastVersions() : [];
    const owners = [...this.owners].sort();
    if (owners.length <= FIRST_SLICE) return this.mend(owners, past);

    const lastShared = this.store.read(lastSharedClock);
    // The first note makes the table, after which the past is not asked for again. So it is noted at once.
    const known = this.store.read((reader) =>
      past.filter(({ kind, owner, key }) => findRecord(reader, kind, owner, key)),
    );
    if (known.length > 0) {
      this.write((writer) => {
        const published = new Published(writer, this.remote.source);
        noteKnown(writer, published, known);
        published.save();
      });
    }
    const delicate: string[] = [];
    const takeInSlice = async (slice: string[]): Promise<void> => {
      const versions = await this.remote.versionsOf(slice);
      const taken = this.write(
        (writer) => {
          announceLongWrite(writer);
          return takeInPlain(writer, slice, versions, this.remote.source);
        },
        this.isBackedUp ? undefined : changesOf(slice, versions),
      );
      this.received += taken.received;
      delicate.push(...taken.delicate);
    };
    await inSlices(owners, takeInSlice, this.options.signal);
    return this.mend(delicate, [], lastShared);
  }

  private async mend(owners: string[], past: StoredRecord[], lastShared?: number): Promise<Survivors> {
    const changes = await this.fetch(owners);
    try {
      const { received, survivors } = this.write(
        (writer) => takeInAndMend(writer, changes, { past, lastShared }, this.remote.source),
        changes,
      );
      this.received += received;
      return survivors;
    } catch (error) {
      if (!(error instanceof Unfetched)) throw error;
      return this.mend([...new Set([...owners, ...error.owners])], past, lastShared);
    }
  }

  private removeLeftovers(): void {
    const owners = new Set(this.store.read((reader) => leftoverText(reader, this.owners)).map(({ owner }) => owner));
    if (owners.size === 0) return;
    this.write((writer) => {
      for (const { kind, owner, key } of leftoverText(writer, owners)) writer.remove(kind, owner, key);
    });
  }

  private async chooseOutgoing(survivors: Survivors): Promise<Outgoing & { leftToAuthors: number }> {
    let rewritesOthers: boolean | undefined;
    const parts: Lacking[] = [];
    // Versions from the future are dated by each other, so their owners are compared together, at the end.
    const future = new Set<string>();
    const compare = async (slice: string[], setsAside: boolean): Promise<void> => {
      rewritesOthers ??= await this.remote.wantsOthersBack();
      const changes = await this.fetch(slice);
      this.store.read((reader) => {
        this.noticeOthers(reader);
        const calm = slice.filter((owner) => !this.late.has(owner));
        this.hasPassedOver ||= calm.length < slice.length;
        const all = recordsOfOwners(reader, calm);
        for (const one of [...all, ...changes.latest.values()]) if (isFromFuture(one)) future.add(one.owner);
        const records = setsAside ? all.filter(({ owner }) => !future.has(owner)) : all;
        const { source, keepsOnlyLatest } = this.remote;
        const sender = { reader, records, published: new Published(reader, source), keepsOnlyLatest };
        parts.push(lackingIn({ ...sender, rewritesOthers: rewritesOthers === true }, changes));
      });
    };
    await inSlices([...this.owners].sort(), (slice) => compare(slice, true), this.options.signal);
    if (future.size > 0) await compare([...future], false);

    const outgoing = withoutSecrets(parts, survivors);
    const left = parts.flatMap((part) => part.left);
    for (const owner of [...future, ...[...left, ...outgoing.waiting].map((record) => record.owner)])
      this.unfinished.add(owner);
    return { ...outgoing, leftToAuthors: left.length };
  }

  /** Before they are sent, since the deletion of a record that is not noted would never be shared. */
  private noteSent(records: StoredRecord[]): Promise<void> {
    const note = (slice: StoredRecord[]): void =>
      this.write((writer) => {
        const published = new Published(writer, this.remote.source);
        for (const record of slice) {
          const ours = findRecord(writer, record.kind, record.owner, record.key);
          const isStillOurs = this.late.has(record.owner) || (ours?.clock === record.clock && !ours.personal);
          if (isStillOurs && !published.wasReceived(record)) published.note(record, 'sent');
        }
        published.save();
      });
    return inSlices(records, note, this.options.signal);
  }
}

function hasRecentBackup({ location }: Store, withinMs: number): boolean {
  const last = withinMs > 0 ? listBackups(location.database).find(({ reason }) => reason === 'sync') : undefined;
  return last !== undefined && Math.abs(Date.now() - Date.parse(last.createdAt)) < withinMs;
}

/** Takes in what is new at the remote, then sends it what it lacks. */
export async function syncWith(store: Store, remote: Remote, options: ExchangeOptions = {}): Promise<Exchanged> {
  if (options.dryRun) return onCopyOf(store, (copy) => new Round(copy, remote, options).run());
  // Any write starts the log.
  if (!store.read(isTracked)) store.write(() => undefined);
  let [received, sent] = [0, 0];
  for (let count = 1; ; count++) {
    const round = new Round(store, remote, options, hasRecentBackup(store, options.backupEveryMs ?? 0));
    const last = await round.run();
    received += last.received;
    sent += last.sent;
    if (!round.hasPassedOver || count === ROUNDS) return { ...last, received, sent };
  }
}
