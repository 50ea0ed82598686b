// Where a project's indexes are kept. Each build of cograph has its own, so those that fall out of use are cleared away.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { OWN_FOLDER, symlinkInOwnFolder } from '../../files/own-folder.js';
import { ifPresent } from '../../files/read.js';
import { throwIfRootIsGone } from '../../files/root-presence.js';
import { pushTo } from '../../support/collections.js';
import { codeOf } from '../../support/errors.js';
import { TokenDigest } from '../../support/hash.js';
import { openDatabase } from '../../support/sqlite.js';
import { stateFolder } from '../../support/state-folder.js';
import { INDEX_FORMAT } from './schema.js';

const INDEX_NAME = `index-${INDEX_FORMAT}.sqlite`;
/** An index's database, logs, lock and damaged copy. The first group is what their names share. */
const INDEX_FILE = /^(index-[\w-]+)\.(lock|sqlite(\.damaged|\.partial-[\w-]+)?(-wal|-shm|-journal)?)$/;
/** An editor's server and the CLI may be of different builds, and neither should have to index afresh each time. */
const OTHERS_KEPT = 2;
const KEPT_MS = 7 * 86_400_000;

function prepareFolder(folder: string): void {
  accessSync(folder, constants.W_OK);
  if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
}

/** Makes `.cograph` ready for the index, or says why it cannot hold one. */
function prepareOwnFolder(root: string): string | undefined {
  const link = symlinkInOwnFolder(root);
  if (link) return `${link} is a symlink`;
  const folder = join(root, OWN_FOLDER);
  try {
    // Not recursive, which would bring back a root that has just been deleted.
    if (!existsSync(folder)) mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') return codeOf(error);
  }
  try {
    prepareFolder(folder);
    if (existsSync(join(folder, INDEX_NAME))) accessSync(join(folder, INDEX_NAME), constants.W_OK);
    return undefined;
  } catch (error) {
    return codeOf(error);
  }
}

/** Under the root, or in the user's state folder when the root cannot be written to. */
export function indexPath(root: string, onWarning: (message: string) => void): string {
  const own = join(root, OWN_FOLDER);
  const obstacle = prepareOwnFolder(root);
  if (obstacle === undefined) return join(own, INDEX_NAME);
  throwIfRootIsGone(root);
  const digest = new TokenDigest();
  for (const char of root) digest.token(char);
  const elsewhere = join(stateFolder(), 'indexes', `${basename(root)}-${digest}`);
  if (!existsSync(elsewhere)) onWarning(`Cannot write to ${own} (${obstacle}), so the index is kept in ${elsewhere}.`);
  mkdirSync(elsewhere, { recursive: true });
  prepareFolder(elsewhere);
  return join(elsewhere, INDEX_NAME);
}

/** Every connection to a database with a write-ahead log holds a shared lock on it, even while idle. */
function isOpenSomewhere(database: string): boolean {
  if (!existsSync(database)) return false;
  const db = openDatabase(database, { busyTimeoutMs: 0 });
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK');
    return false;
  } catch (error) {
    if (!codeOf(error).startsWith('SQLITE_')) throw error;
    return codeOf(error).startsWith('SQLITE_BUSY');
  } finally {
    db.close();
  }
}

/** Removes the other indexes beside this one, apart from the last two used within a week and any that is open. */
export function clearUnusedIndexes(current: string): void {
  const folder = dirname(current);
  const filesByIndex = new Map<string, string[]>();
  for (const name of readdirSync(folder)) {
    const index = INDEX_FILE.exec(name)?.[1];
    if (index) pushTo(filesByIndex, join(folder, `${index}.sqlite`), join(folder, name));
  }
  filesByIndex.delete(current);
  const modified = (file: string): number => ifPresent(() => statSync(file).mtimeMs) ?? 0;
  const lastUsedFirst = [...filesByIndex]
    .map(([database, files]) => ({ database, files, usedAt: Math.max(...files.map(modified)) }))
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const [rank, { database, files, usedAt }] of lastUsedFirst.entries()) {
    const isRecent = rank < OTHERS_KEPT && Date.now() - usedAt < KEPT_MS;
    if (isRecent || isOpenSomewhere(database)) continue;
    for (const file of files) rmSync(file, { force: true });
  }
}
