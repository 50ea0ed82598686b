// A new checkout begins from a copy of another's index. To the update that follows, it is as if the other had been edited
// into this one, and the result of any edits equals a fresh build. So a badly chosen starter costs only time.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { CallOptions } from '../../api/types/calls.js';
import { MAX_FILE_BYTES } from '../../files/content.js';
import { readProjectText, statFile, UNSETTLED } from '../../files/read.js';
import { repositoryTop } from '../../files/repositories.js';
import { ifPossible, whenPossible } from '../../support/if-possible.js';
import { chooseJournal } from '../../support/journal-mode.js';
import { type Database, openDatabase } from '../../support/sqlite.js';
import type { FileEntry, FileTable } from '../store/files.js';
import { withLock } from '../store/index-file.js';
import { doubtOutsideFiles } from '../store/outside-files.js';
import { FileFlag } from '../store/schema.js';
import { hashOfText } from '../update/read-file.js';
import { addStarter, copyStarter, hasVisited, noteVisit, removeStarter, type Starter, startersOf } from './shelf.js';

/** Put in by the bundler. Unlike the name of an index, it cannot be pinned, since starters pass between projects. */
declare const COGRAPH_SOURCE_ID: string | undefined;

/**
 * What an index began as, known only to the process that made its file. One that was found in a project may have come
 * with it and hold anything, so it never becomes a starter.
 */
export type Origin = 'nothing' | 'starter';

/** A smaller project is indexed in about the time that it takes to load a parser. */
const MIN_FILES = 150;
const SAMPLE_SIZE = 48;
/** Below this share of files in common, an update is no quicker than a first build. */
const MIN_LIKENESS = 0.5;
/** A checkout that differs from its starter in this share of files takes its place, so that starters follow the project. */
const MAX_DRIFT = 0.05;

/** Linking reads configs above the root, so the root's place in its repository must be the same. */
function kindOf(root: string): string | undefined {
  if (typeof COGRAPH_SOURCE_ID !== 'string' || process.env.COGRAPH_STARTERS === 'off') return undefined;
  return `${COGRAPH_SOURCE_ID} ${relative(repositoryTop(root) ?? root, root)}`;
}

/** The likest first. Going by content needs no history, so a shallow clone or an unpacked archive finds one too. */
function startersLike(root: string, kind: string): Starter[] {
  const isSame = ([path, hash]: [string, string]): boolean => {
    const stats = statFile(root, path, () => false);
    return (
      stats !== undefined && stats.size <= MAX_FILE_BYTES && hashOfText(readProjectText(root, path) ?? '') === hash
    );
  };
  return startersOf(kind)
    .map((starter) => ({ starter, likeness: Object.entries(starter.sample).filter(isSame).length / SAMPLE_SIZE }))
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ starter }) => starter);
}

/** Forgets all that was known of the other checkout's disk, so that the next update reads every file. */
function adopt(path: string): void {
  const db = openDatabase(path);
  try {
    db.exec('PRAGMA synchronous = OFF');
    db.sql('UPDATE files SET stamp = ?').run(UNSETTLED);
    db.sql('UPDATE state SET epoch = hex(randomblob(8)), updated_at = ?').run(new Date().toISOString());
    doubtOutsideFiles(db);
    chooseJournal(db, path, undefined, true);
  } finally {
    db.close();
  }
}

/** A checkout takes one only once, so that deleting its index, or damage to it, leads to a build from nothing. */
async function takeStarter(root: string, path: string): Promise<boolean> {
  const kind = kindOf(root);
  const [starter] = kind === undefined || hasVisited(root, kind) ? [] : startersLike(root, kind);
  if (!starter) return false;
  // Under a name that it could guess, a project might bring a journal for SQLite to play into the copy.
  const draft = `${path}.partial-${randomUUID()}`;
  try {
    if (!(await copyStarter(starter, draft))) return false;
    adopt(draft);
    noteVisit(root, starter.kind);
    if (existsSync(path)) return false;
    renameSync(draft, path);
    return true;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Makes the file of an index that has none. Undefined if another process got there first. */
export function beginIndex(root: string, path: string, call: CallOptions): Promise<Origin | undefined> {
  return withLock(path, call, async () => {
    if (existsSync(path)) return undefined;
    const [folder, own] = [dirname(path), basename(path)];
    const isLeftOver = (name: string): boolean => name.startsWith(`${own}-`) || name.startsWith(`${own}.partial-`);
    for (const name of readdirSync(folder).filter(isLeftOver)) rmSync(join(folder, name), { force: true });
    if (await whenPossible(() => takeStarter(root, path))) return 'starter';
    return ifPossible((): Origin => {
      writeFileSync(path, '', { flag: 'wx', mode: 0o644 });
      return 'nothing';
    });
  });
}

/** Call after an update of an index that this process began. `isNew` says that no starter has as much of it. */
export async function offerStarter(
  root: string,
  db: Database,
  { byPath }: FileTable,
  { isNew, changed }: { isNew: boolean; changed: number },
): Promise<void> {
  const kind = kindOf(root);
  const sources = [...byPath.values()].filter(({ flags }) => flags & FileFlag.hasFacts);
  const isNews = isNew || changed >= sources.length * MAX_DRIFT;
  if (kind === undefined || sources.length < MIN_FILES || !isNews) return;
  const sample = Object.fromEntries(
    Array.from({ length: SAMPLE_SIZE }, (_, at) => {
      const { path, hash } = sources[Math.floor((at * sources.length) / SAMPLE_SIZE)] as FileEntry;
      return [path, hash];
    }),
  );
  await whenPossible(async () => {
    const outdated = startersLike(root, kind);
    const size = db.sql<{ bytes: number }>(
      'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size',
    );
    noteVisit(root, kind);
    // Not a copy of the file: closing it would drop the locks that this process holds on it.
    await addStarter({ kind, sample }, size.get()?.bytes ?? 0, (path) => db.sql('VACUUM INTO ?').run(path));
    for (const { id } of outdated) removeStarter(id);
  });
}
