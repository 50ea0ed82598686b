// The names in strings, configs and templates. They are matched with symbols when a question is asked, so that a new
// symbol links no file again.

import type { Mention } from '../../model/mentions.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';

export interface StoredMention extends Mention {
  fileId: number;
  path: string;
}

/** Lists are in the order of paths, then of lines. */
export interface MentionReader {
  named(name: string): StoredMention[];
  /** The mentions of each of these symbols' last names. */
  ofSymbols(ids: readonly number[]): (StoredMention & { symbolId: number })[];
}

export function writeMentions(db: Database, fileId: number, mentions: readonly Mention[], isNew: boolean): void {
  if (!isNew) db.sql('DELETE FROM mentions WHERE file_id = ?').run(fileId);
  const insert = db.sql('INSERT INTO mentions VALUES (?, ?, ?, ?, ?)');
  for (const { name, qualifier, place, line } of mentions) insert.run(name, fileId, qualifier, place, line);
}

const COLUMNS = 'mentions.name, mentions.file_id AS fileId, files.path, qualifier, place, line';
const WITH_PATH = 'JOIN files ON files.id = mentions.file_id';
const byPlace = (a: StoredMention, b: StoredMention): number =>
  compareText(a.path, b.path) || a.line - b.line || compareText(a.qualifier, b.qualifier);

export function mentionReader(db: Database): MentionReader {
  return {
    named: (name) =>
      db.sql<StoredMention>(`SELECT ${COLUMNS} FROM mentions ${WITH_PATH} WHERE name = ?`).all(name).sort(byPlace),
    ofSymbols: (ids) =>
      db
        .sql<StoredMention & { symbolId: number }>(
          `SELECT symbols.id AS symbolId, ${COLUMNS} FROM json_each(?) AS asked
           CROSS JOIN symbols ON symbols.id = asked.value CROSS JOIN mentions ON mentions.name = short_name ${WITH_PATH}`,
        )
        .all(JSON.stringify(ids))
        .sort(byPlace),
  };
}
