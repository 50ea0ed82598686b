import type { ArchiveCriteria } from '../../api/types/knowledge.js';
import { checkDate, checkList, optional } from '../checks.js';
import { SEPARATOR } from '../records/catalog.js';
import type { Reader } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { spellingsOf } from './aliases.js';
import { namesIn } from './pages.js';
import { isArchived, requireActive } from './presence.js';

/** Hides entities and their relations from every query until they are restored. Returns their names. */
export function archiveEntities(writer: Writer, criteria: ArchiveCriteria): string[] {
  const { importanceLessThan } = criteria;
  const olderThan = optional(checkDate, 'olderThan', criteria.olderThan) ?? '';
  const tags = spellingsOf(writer, criteria.tags ?? []);
  const rows = writer.db.sql<{ name: string; modified: string; importance: number | null; tag_text: string }>(
    'SELECT name, modified, importance, tag_text FROM catalog WHERE archived = 0 ORDER BY clock, name',
  );
  const chosen = rows
    .all()
    .filter(
      ({ modified, importance, tag_text }) =>
        modified < olderThan ||
        (importanceLessThan !== undefined && (importance === null || importance < importanceLessThan)) ||
        tag_text.split(SEPARATOR).some((tag) => tag && tags.has(tag)),
    );
  for (const { name } of chosen) writer.put('archived', name, '', writer.now);
  return chosen.map(({ name }) => name);
}

/** Returns the names that had been archived. */
export function restoreEntities(writer: Writer, names: readonly string[]): string[] {
  return checkList('restore', names).filter((name) => {
    if (!isArchived(writer, name)) requireActive(writer, name);
    return writer.remove('archived', name);
  });
}

export const archivedNames = (reader: Reader): string[] => namesIn(reader, 1);
