import type { CallOptions } from '../../api/types/calls.js';
import { UNSETTLED } from '../../files/read.js';
import { governedScope, isTestPath } from '../../frameworks/registry.js';
import { contentKeys, definitionKeys, draftKeys, Lookup, lookupKey, presenceKeys } from '../../link/lookups.js';
import type { Database } from '../../support/sqlite.js';
import { removeChunks, writeChunks } from '../store/chunks.js';
import { decodeSurface, definitionNumbers } from '../store/codec.js';
import { factReader, storedDefinitions } from '../store/facts.js';
import type { FileEntry, FileTable } from '../store/files.js';
import { writeMentions } from '../store/mentions.js';
import { recheckOutsideFile } from '../store/outside-files.js';
import { FileFlag } from '../store/schema.js';
import { writeUnreadParts } from '../store/unread.js';
import { wrappersOf } from '../store/wiring.js';
import { clearFile, finishWriting, removeFile, startWriting, writeFacts, writeFile } from '../store/write.js';
import type { Changes } from './changes.js';
import { jobsFor } from './due-chunks.js';
import { startEarlyLinking } from './early-links.js';
import type { Reading } from './parse-pool.js';
import { readAll, workersFor } from './parse-pool.js';
import type { ReadFile } from './read-file.js';
import { readOrder } from './read-order.js';
import { type Relinking, relink } from './relink.js';

export interface UpdateCounts {
  /** Files that were read anew or removed. */
  changed: number;
  linked: number;
  /** Files that were found, and were gone when they came to be read. */
  vanished?: number;
}

interface Update extends Relinking {
  files: FileTable;
  reading: Reading;
  changed: number;
  vanished: number;
}

/** A first build links everything anyway, so it spares itself the comparing. */
function alter({ files, altered }: Update, keys: () => number[]): void {
  if (files.state.generation > 0) for (const key of keys()) altered.add(key);
}

/** A new file needs none: whoever looked for it has asked whether it is there. A file that goes takes its wrappers along. */
function wiringKeys(db: Database, known: FileEntry | undefined, definitions: string | undefined): number[] {
  if (!known) return [];
  const numbers = new Map<string, number>();
  const before = definitionNumbers(storedDefinitions(db, known.id), numbers);
  const lost = definitions === undefined ? draftKeys(wrappersOf(db, known.id), []) : [];
  return [...definitionKeys(known.path, before, definitionNumbers(definitions, numbers)), ...lost];
}

function flagsOf({ path, chunks, facts }: ReadFile): number {
  let flags = 0;
  if (chunks) flags |= FileFlag.indexed;
  if (facts) flags |= FileFlag.hasFacts;
  if (facts?.loadEffects.length) flags |= FileFlag.runsOnImport;
  if (facts?.isTest || isTestPath(path)) flags |= FileFlag.test;
  if (governedScope(path)) flags |= FileFlag.governs;
  return flags;
}

function store(update: Update, file: ReadFile): void {
  const { writer, files } = update;
  const { db } = writer;
  const { path, stamp, hash, facts, chunks, skipped = null } = file;
  const known = files.byPath.get(path);
  if (skipped === 'unreadable' && stamp === UNSETTLED) update.vanished++;
  if (known && hash === known.hash && !chunks && (hash !== '' || skipped === known.skipped)) {
    writeFile(writer, { ...known, stamp });
    if (file.dueChunks) {
      removeChunks(db, known.id);
      writeChunks(db, known.id, file.dueChunks);
    }
    // A file too large to index has no hash, yet linking may have read it, as it does a lock file.
    if (hash === '') alter(update, () => [lookupKey(Lookup.text, path)]);
    return;
  }
  const id = writeFile(writer, { path, stamp, hash, flags: flagsOf(file), skipped });
  if (!known) alter(update, () => presenceKeys(path));
  alter(update, () => contentKeys(path, update.stored.surface(known?.id), facts && decodeSurface(facts.surface)));
  alter(update, () => wiringKeys(db, known, facts?.definitions));
  if (known) removeChunks(db, id);
  if (chunks) writeChunks(db, id, chunks);
  if (facts) {
    writeFacts(writer, path, id, facts, !known || !(known.flags & FileFlag.hasFacts));
    update.toLink.add(path);
  } else if (known && known.flags & FileFlag.hasFacts) clearFile(writer, path, id);
  writeMentions(db, id, file.mentions ?? [], !known);
  if (chunks || (known && known.flags & FileFlag.indexed)) update.changed++;
}

/** Returns the files that have been linked meanwhile. */
async function storeChanges(update: Update, { touched, removed, outside, unread }: Changes): Promise<string[]> {
  const { root, writer, files, call } = update;
  const { db } = writer;
  if (unread) writeUnreadParts(db, unread);
  for (const file of removed) {
    alter(update, () => [
      ...presenceKeys(file.path),
      ...wiringKeys(db, file, undefined),
      ...contentKeys(file.path, update.stored.surface(file.id), undefined),
    ]);
    removeChunks(db, file.id);
    removeFile(writer, file);
    if (file.flags & FileFlag.indexed) update.changed++;
  }
  for (const path of outside) if (recheckOutsideFile(root, db, path)) update.altered.add(lookupKey(Lookup.text, path));
  let done = 0;
  const jobs = jobsFor(db, files, touched, !update.reading.isForGraph);
  const linksEarly = files.state.generation === 0 && workersFor(jobs.length) > 0;
  const order = readOrder(jobs, linksEarly);
  const early = linksEarly ? startEarlyLinking(update, touched, order) : undefined;
  const storeOne = (file: ReadFile): void => {
    store(update, file);
    early?.hear(file);
    call.onProgress?.({ phase: 'parsing', done: ++done, total: jobs.length });
  };
  await readAll(root, update.reading, order, { store: storeOne, work: early?.work }, call.signal);
  return early?.finish() ?? [];
}

/** The caller holds the lock. Other processes see all of the update or none of it. */
export async function applyChanges(
  root: string,
  db: Database,
  files: FileTable,
  changes: Changes,
  reading: Reading,
  call: CallOptions,
): Promise<UpdateCounts> {
  const update: Update = {
    root,
    writer: startWriting(db, files),
    files,
    stored: factReader(db),
    reading,
    call,
    altered: new Set(),
    toLink: new Set(),
    changed: 0,
    vanished: 0,
  };
  db.exec('BEGIN IMMEDIATE');
  try {
    const linked = await storeChanges(update, changes);
    for (const path of linked) update.toLink.delete(path);
    await relink(update);
    for (const path of linked) update.toLink.add(path);
    finishWriting(update.writer, update.changed > 0 || files.state.generation === 0);
    db.exec('COMMIT');
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
  return { changed: update.changed, linked: update.toLink.size, vanished: update.vanished };
}
