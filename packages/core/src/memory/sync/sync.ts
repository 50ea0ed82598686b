import { join } from 'node:path';
import { CographError } from '../../support/errors.js';
import { isStored } from '../knowledge/presence.js';
import { memoryIdOf } from '../store/naming.js';
import {
  allRecords,
  findRecord,
  idText,
  isEntityPart,
  isLater,
  type Reader,
  type StoredRecord,
} from '../store/records.js';
import type { Store } from '../store/store.js';
import type { Writer } from '../store/writer.js';
import { readChanges, SYNC_FOLDER, writeChanges } from './change-files.js';
import { secretIn } from './secrets.js';
import { revive, unseenByDeleter } from './unseen.js';

export interface SyncReport {
  /** The folder to commit. */
  folder: string;
  /** How many records came from the change files. */
  received: number;
  /** How many records went into `files`. */
  sent: number;
  files: string[];
  /** What stays here because it looks like a secret: a memory's id, or the kind of any other record. */
  heldBack: { id: string; looksLike: string }[];
  /** Files and lines that could not be read. */
  problems: string[];
}

/** The entities that a record is about or names. */
function namesIn({ kind, owner, key, value }: StoredRecord): string[] {
  if (kind === 'relation') return [owner, JSON.parse(key)[0]];
  if (kind === 'parent' && value) return [owner, JSON.parse(value)];
  return isEntityPart(kind) ? [owner] : [];
}

function secretOf({ owner, key, value }: StoredRecord): string | undefined {
  // Unescaped, so that a line break or a quote before a key does not hide it.
  return value === null
    ? undefined
    : secretIn(`${owner}\n${key}\n${value}`.replace(/\\+[nrt]/g, '\n').replace(/\\+"/g, '"'));
}

/** What the folder lacks. Comparing with the folder, and not with a note of what was sent, survives a lost file. */
function outgoing(
  reader: Reader,
  shared: Map<string, StoredRecord>,
): Pick<SyncReport, 'heldBack'> & { records: StoredRecord[] } {
  const isPersonal = (name: string): boolean => findRecord(reader, 'entity', name)?.personal === 1;
  const fresh = allRecords(reader).filter((record) => {
    const known = shared.get(idText(record));
    if (record.personal || (known && !isLater(record, known))) return false;
    // The deletion of what was never shared is nobody's business, and nor is what it left behind.
    if (record.value === null) return Boolean(known);
    return !namesIn(record).some(isPersonal) && (!isEntityPart(record.kind) || isStored(reader, record.owner));
  });

  const heldBack: SyncReport['heldBack'] = [];
  const heldEntities = new Set<string>();
  const clean = fresh.filter((record) => {
    const looksLike = secretOf(record);
    if (!looksLike) return true;
    if (!isEntityPart(record.kind)) heldBack.push({ id: record.kind, looksLike });
    else if (!heldEntities.has(record.owner)) heldBack.push({ id: memoryIdOf(record.owner), looksLike });
    if (isEntityPart(record.kind)) heldEntities.add(record.owner);
    return false;
  });
  // All of an entity's changes wait together, so that others never see half of a rewrite.
  return { heldBack, records: clean.filter((record) => !namesIn(record).some((name) => heldEntities.has(name))) };
}

function incoming(reader: Reader, shared: Map<string, StoredRecord>): StoredRecord[] {
  return [...shared.values()].filter((record) => {
    // A teammate's entity of the same name must not make a personal one public.
    const head = isEntityPart(record.kind) ? findRecord(reader, 'entity', record.owner) : undefined;
    if (head?.personal && head.value) return false;
    const known = findRecord(reader, record.kind, record.owner, record.key);
    return !known || (known.personal === 1 && known.value === null) || isLater(record, known);
  });
}

/** Takes in the change files in the working tree, then writes what they lack as a new one. */
export function syncMemory(store: Store, { dryRun = false }: { dryRun?: boolean } = {}): SyncReport {
  const { top } = store.location;
  if (!top) throw new CographError('INVALID_INPUT', 'This memory belongs to no project, so it has no folder to share.');
  const folder = join(top, SYNC_FOLDER);
  const problems: string[] = [];
  const shared = readChanges(folder, (problem) => problems.push(problem));
  const exchange = (writer: Writer): ReturnType<typeof outgoing> & { received: number } => {
    const news = incoming(writer, shared);
    const spared = unseenByDeleter(writer, news, shared);
    for (const record of news) writer.store(record);
    revive(writer, spared);
    return { received: news.length, ...outgoing(writer, shared) };
  };
  const hasNews = store.read((reader) => incoming(reader, shared).length > 0);
  const { received, records, heldBack } = dryRun || !hasNews ? store.rehearse(exchange) : store.write(exchange, 'sync');
  return {
    folder,
    received,
    sent: records.length,
    files: dryRun ? [] : writeChanges(folder, records),
    heldBack,
    problems,
  };
}
