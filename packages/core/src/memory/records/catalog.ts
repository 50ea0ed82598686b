// The catalog is derived from the records: one row an entity, with a trigram index for substrings and a term index
// for ranking. A changed entity gets a new, higher row number.
import type { Entity } from '../../api/types/knowledge.js';
import { TERMS_VERSION, termText } from '../../search/terms.js';
import { assembleEntity, textsOf } from './load.js';
import { isGeneratedName, memoryIdOf } from './naming.js';
import { type Reader, readSetting, writeSetting } from './records.js';

/** Raise the first number when a row's contents change. */
const CATALOG_VERSION = `1.${TERMS_VERSION}`;

/** Stands between the items of a list in the catalog's text columns. */
export const SEPARATOR = '\x1f';

/** Text as the catalog holds it. A query goes through the same, so it can never span two items. */
export const searchable = (text: string): string =>
  text.toLowerCase().replaceAll(SEPARATOR, '\u241f').replaceAll('\0', '\u2400');

const joined = (texts: string[]): string => texts.map(searchable).join(SEPARATOR);

/** The text that ranking reads. */
export function rankedText(entity: Entity): { name: string; body: string } {
  const named = !isGeneratedName(entity.name);
  const labels = new Set([...entity.tags, ...entity.observations.flatMap((observation) => observation.tags)]);
  return {
    name: named ? entity.name : '',
    body: [entity.entityType, ...textsOf(entity), ...labels].join('\n'),
  };
}

function removeRow({ db }: Reader, name: string): void {
  const row = db.sql<{ row: number }>('SELECT row FROM catalog WHERE name = ?').get(name)?.row;
  if (row === undefined) return;
  db.sql('DELETE FROM catalog WHERE row = ?').run(row);
  db.sql('DELETE FROM catalog_trigrams WHERE rowid = ?').run(row);
  db.sql('DELETE FROM catalog_terms WHERE rowid = ?').run(row);
}

function addRow({ db }: Reader, entity: Entity, clock: number): void {
  const { name, entityType, createdAt, lastModified, importance = null, archivedAt } = entity;
  const facts = [name, memoryIdOf(name), entityType, createdAt, lastModified, importance, archivedAt ? 1 : 0, clock];
  const texts = [searchable(name), searchable(entityType), joined(entity.tags), joined(textsOf(entity))];
  const row = db
    .sql('INSERT INTO catalog VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
    .run(...facts, ...texts).lastInsertRowid;
  if (archivedAt) return;
  const ranked = rankedText(entity);
  db.sql('INSERT INTO catalog_trigrams (rowid, text) VALUES (?, ?)').run(row, texts.join(SEPARATOR));
  db.sql('INSERT INTO catalog_terms (rowid, name, body) VALUES (?, ?, ?)').run(
    row,
    termText(ranked.name),
    termText(ranked.body),
  );
}

export function updateCatalog(reader: Reader, names: Iterable<string>, onEntity?: (entity: Entity) => void): void {
  const all = [...names];
  // FTS5 flushes its buffer whenever row numbers go down, so the deletions come first.
  for (const name of all) removeRow(reader, name);
  for (const name of all) {
    const found = assembleEntity(reader, name);
    if (!found) continue;
    addRow(reader, found.entity, found.clock);
    onEntity?.(found.entity);
  }
}

export const catalogIsCurrent = ({ db }: Reader): boolean => readSetting(db, 'catalog') === CATALOG_VERSION;

export function rebuildCatalog(reader: Reader): void {
  const { db } = reader;
  db.exec(`DELETE FROM catalog;
    INSERT INTO catalog_trigrams (catalog_trigrams) VALUES ('delete-all');
    INSERT INTO catalog_terms (catalog_terms) VALUES ('delete-all')`);
  const heads = db
    .sql<{ owner: string }>("SELECT owner FROM records WHERE kind = 'entity' AND value IS NOT NULL")
    .all();
  updateCatalog(
    reader,
    heads.map(({ owner }) => owner),
  );
  writeSetting(db, 'catalog', CATALOG_VERSION);
}
