import { join } from 'node:path';
import type { SyncReport } from '../../../api/types/exchange.js';
import { CographError } from '../../../support/errors.js';
import type { Survivors } from '../../knowledge/carry.js';
import { hasSynced, Published } from '../../records/published.js';
import {
  allRecords,
  findRecord,
  idText,
  isEntityPart,
  isLater,
  type Reader,
  type StoredRecord,
} from '../../records/records.js';
import type { Store } from '../../records/store.js';
import type { Writer } from '../../records/writer.js';
import { type Changes, readChanges, SYNC_FOLDER, writeChanges } from './change-files.js';
import { committedVersions, holdsAllTrackedFiles } from './history.js';
import { type Clash, clashOf, followMerges } from './merges.js';
import { type Outgoing, outgoing } from './outgoing.js';
import { reviveUnseen } from './unseen.js';
import { preferLaterEdits, restampUnpublished } from './wrong-clocks.js';

/** The folder's versions that concern this store, each with the store's own. */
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

/** Notes each version from a change file that the store holds already, or has replaced. */
function noteKnown(reader: Reader, published: Published, versions: StoredRecord[]): void {
  for (const version of versions) {
    if (version.clock <= (published.clockOf(version) ?? -1)) continue;
    const ours = findRecord(reader, version.kind, version.owner, version.key);
    if (!ours || ours.clock < version.clock) continue;
    const isOwn = version.origin === reader.origin;
    if (isOwn || !ours.personal) published.note(version, isOwn ? 'sent' : 'received');
  }
}

function takeIn(writer: Writer, changes: Changes, published: Published): { received: number; survivors: Survivors } {
  const before = allRecords(writer);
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
  preferLaterEdits(writer, before, changes);
  const survivors = followMerges(writer, changes, clashes);
  reviveUnseen(writer, beaten);
  return { received, survivors };
}

/** What git says of the change files that the folder lacks. */
interface History {
  committed: StoredRecord[];
  rewritesOthers: boolean;
}

async function readHistory(
  store: Store,
  top: string,
  changes: Changes,
  onProblem: (message: string) => void,
): Promise<History> {
  if (!store.location.inGit) return { committed: [], rewritesOthers: true };
  // A store that was restored, or last synced by an older cograph, has no note of what it shared.
  const needsCommits = store.read(
    (reader) => !hasSynced(reader) && allRecords(reader).some((record) => !changes.latest.has(idText(record))),
  );
  return {
    committed: needsCommits ? await committedVersions(top, onProblem) : [],
    rewritesOthers: !(await holdsAllTrackedFiles(top)),
  };
}

function exchange(
  writer: Writer,
  changes: Changes,
  { committed, rewritesOthers }: History,
): Outgoing & { received: number } {
  const published = new Published(writer);
  noteKnown(writer, published, [...committed, ...changes.latest.values()]);
  restampUnpublished(writer, allRecords(writer), published, changes);

  const { received, survivors } = takeIn(writer, changes, published);
  const sender = { origin: writer.origin, records: allRecords(writer), published, survivors, rewritesOthers };
  const result = outgoing(sender, changes);
  for (const record of result.records) {
    const ours = findRecord(writer, record.kind, record.owner, record.key);
    if (ours?.clock === record.clock && !ours.personal && !published.wasReceived(record))
      published.note(record, 'sent');
  }
  published.save();
  return { received, ...result };
}

/** Takes in the change files in the working tree, then writes what they lack as a new one. */
export async function syncMemory(store: Store, { dryRun = false }: { dryRun?: boolean } = {}): Promise<SyncReport> {
  const { top } = store.location;
  if (!top) throw new CographError('INVALID_INPUT', 'This memory belongs to no project, so it has no folder to share.');
  const folder = join(top, SYNC_FOLDER);
  const problems: string[] = [];
  const changes = readChanges(folder, (problem) => problems.push(problem));
  const history = await readHistory(store, top, changes, (problem) => problems.push(problem));
  const hasNews = store.read((reader) => {
    const published = new Published(reader);
    return rivalsOf(reader, changes).some(({ theirs, ours }) => isNews(theirs, ours, published));
  });
  const work = (writer: Writer): ReturnType<typeof exchange> => exchange(writer, changes, history);
  const keepsNothing = dryRun || (!hasNews && !store.exists());
  const { received, records, heldBack, leftToAuthors } = keepsNothing
    ? store.rehearse(work)
    : store.write(work, hasNews ? 'sync' : undefined);
  return {
    folder,
    received,
    sent: records.length,
    files: dryRun ? [] : writeChanges(folder, records),
    heldBack,
    ...(leftToAuthors > 0 && { leftToAuthors }),
    problems,
  };
}
