// The configs that linking read from outside the project's files: above the root, or in `node_modules`.
import { readConfigText, statConfig } from '../../files/config-text.js';
import { settledStampOf, UNSETTLED } from '../../files/read.js';
import { BEYOND_REPOSITORY } from '../../link/lookups.js';
import type { Database } from '../../support/sqlite.js';
import { hashOfText } from '../update/read-file.js';

/** No text has this hash, so whoever read the file is linked again. */
const IN_DOUBT = '?';

/** Zero for a file that is absent. */
export function outsideStamp(root: string, path: string): number {
  const stats = statConfig(root, path);
  return stats ? settledStampOf(stats) : 0;
}

function look(root: string, path: string): { stamp: number; text: string | undefined; hash: string } {
  const stamp = outsideStamp(root, path);
  const text = readConfigText(root, path);
  return { stamp, text, hash: text === undefined ? '' : hashOfText(text) };
}

export function readOutsideFile(root: string, db: Database, path: string): string | undefined {
  const { stamp, text, hash } = look(root, path);
  db.sql(
    'INSERT INTO outside_files VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET stamp = ?, hash = ? WHERE hash != excluded.hash',
  ).run(path, stamp, hash, UNSETTLED, IN_DOUBT);
  return text;
}

/** For one whose stats differ. Returns whether its text does too, and then forgets it. */
export function recheckOutsideFile(root: string, db: Database, path: string): boolean {
  const { stamp, hash } = look(root, path);
  const isSame = db.sql('SELECT 1 FROM outside_files WHERE path = ? AND hash = ?').get(path, hash) !== undefined;
  if (isSame) db.sql('UPDATE outside_files SET stamp = ? WHERE path = ?').run(stamp, path);
  else db.sql('DELETE FROM outside_files WHERE path = ?').run(path);
  return !isSame;
}

/** For an index that was made in another place. */
export function doubtOutsideFiles(db: Database): void {
  db.sql('UPDATE outside_files SET stamp = ?').run(UNSETTLED);
  db.sql('INSERT OR REPLACE INTO outside_files VALUES (?, ?, ?)').run(BEYOND_REPOSITORY, UNSETTLED, IN_DOUBT);
}
