// The parts of the project that belong in the graph but could not be read.
import type { Unread } from '../../files/list.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Database } from '../../support/sqlite.js';

export interface UnreadPart {
  cause: Unread['cause'];
  /** A file or a folder. */
  path: string;
  /** The name of a language that it has files in. Empty when nothing is known of what it holds. */
  language: string;
}

const keyOf = ({ path, cause, language }: UnreadPart): string => `${path}\0${cause}\0${language}`;

/** One part for each place and language, in a fixed order. Files that would have no edges anyway are no loss. */
export function unreadPartsOf(unread: readonly Unread[]): UnreadPart[] {
  const parts = new Map<string, UnreadPart>();
  for (const { cause, path, place } of unread) {
    const language = path.endsWith('/') ? undefined : languageOf(path);
    const hasEdges = language?.depth === 'graph' || language?.definesTables;
    if (!hasEdges && !path.endsWith('/')) continue;
    const part = { cause, path: place, language: language?.name ?? '' };
    parts.set(keyOf(part), part);
  }
  return [...parts.keys()].sort().flatMap((key) => parts.get(key) ?? []);
}

export function storedUnreadParts(db: Database): UnreadPart[] {
  return db.sql<UnreadPart>('SELECT cause, path, language FROM unread_parts ORDER BY rowid').all();
}

export const areSameParts = (a: readonly UnreadPart[], b: readonly UnreadPart[]): boolean =>
  a.map(keyOf).join() === b.map(keyOf).join();

export function writeUnreadParts(db: Database, parts: readonly UnreadPart[]): void {
  db.exec('DELETE FROM unread_parts');
  const insert = db.sql('INSERT INTO unread_parts VALUES (?, ?, ?)');
  for (const { cause, path, language } of parts) insert.run(cause, path, language);
}
