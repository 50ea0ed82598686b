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
  /** Those of them in some files, and perhaps only those with a qualifier. The others are not read. */
  inFiles(name: string, isWanted: (fileId: number) => boolean, onlyQualified: boolean): StoredMention[];
  /** Of these names, those that are mentioned, and whether they are so without a qualifier and with one. */
  among(names: readonly string[]): [name: string, isPlain: 0 | 1, isQualified: 0 | 1][];
  namesIn(fileId: number): string[];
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
  const some = (condition: string): string => `EXISTS (SELECT 1 FROM mentions WHERE name = value AND ${condition})`;
  return {
    named: (name) =>
      db.sql<StoredMention>(`SELECT ${COLUMNS} FROM mentions ${WITH_PATH} WHERE name = ?`).all(name).sort(byPlace),
    inFiles(name, isWanted, onlyQualified) {
      const condition = onlyQualified ? "name = ? AND qualifier > ''" : 'name = ?';
      const files = db.sql<{ ids: string }>(`SELECT json_group_array(file_id) AS ids FROM mentions WHERE ${condition}`);
      const wanted = [...new Set<number>(JSON.parse(files.get(name)?.ids ?? '[]'))].filter(isWanted);
      if (wanted.length === 0) return [];
      const select = db.sql<StoredMention>(
        `SELECT ${COLUMNS} FROM json_each(?) CROSS JOIN mentions ON file_id = value ${WITH_PATH} WHERE ${condition}`,
      );
      return select.all(JSON.stringify(wanted), name).sort(byPlace);
    },
    among(names) {
      const select = db.sql<{ json: string }>(
        `SELECT json_group_array(json_array(value, ${some("qualifier = ''")}, ${some("qualifier > ''")})) AS json
         FROM json_each(?) WHERE ${some('1')}`,
      );
      return JSON.parse(select.get(JSON.stringify(names))?.json ?? '[]');
    },
    namesIn: (fileId) =>
      db
        .sql<{ name: string }>('SELECT name FROM mentions WHERE file_id = ?')
        .all(fileId)
        .map(({ name }) => name),
  };
}
