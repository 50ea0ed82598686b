import type { EntityFilters } from '../../../api/types/knowledge.js';
import { ftsString } from '../../../search/terms.js';
import { checkDate, optional } from '../../checks.js';
import { SEPARATOR, searchable } from '../../records/catalog.js';
import type { Reader } from '../../records/records.js';
import { spellingsOf } from '../aliases.js';

/** An entity as the catalog holds it. The texts are `searchable`. */
export interface CatalogRow {
  name: string;
  type: string;
  created: string;
  importance: number | null;
  nameText: string;
  typeText: string;
  tagText: string;
  bodyText: string;
}

export interface Condition {
  /** A trigram query that every hit satisfies. Without one, all rows are tested. */
  narrow?: string;
  test(row: CatalogRow): boolean;
}

export const ROW_COLUMNS = `catalog.name, type, created, importance,
  name_text AS nameText, type_text AS typeText, tag_text AS tagText, body_text AS bodyText`;

const MAX_TRIGRAMS = 24;

/** Narrows to the rows that may contain `searchable` text. Text under three characters cannot be looked up. */
export function containing(text: string): string | undefined {
  const characters = [...text];
  const count = characters.length - 2;
  if (count < 1 || /\p{Surrogate}/u.test(text)) return undefined;
  const trigrams = new Set<string>();
  for (let start = 0; start < count; start += Math.ceil(count / MAX_TRIGRAMS)) {
    trigrams.add(ftsString(characters.slice(start, start + 3).join('')));
  }
  return `(${[...trigrams].join(' AND ')})`;
}

export function narrowToAny(parts: (string | undefined)[]): string | undefined {
  return parts.length > 0 && parts.every(Boolean) ? `(${parts.join(' OR ')})` : undefined;
}

export function narrowToAll(parts: (string | undefined)[]): string | undefined {
  return parts.some(Boolean) ? `(${parts.filter(Boolean).join(' AND ')})` : undefined;
}

export function dateTest({ startDate, endDate }: EntityFilters): (date: string) => boolean {
  const start = optional(checkDate, 'startDate', startDate || undefined);
  const end = optional(checkDate, 'endDate', endDate || undefined);
  return (date) => (!start || date >= start) && (!end || date <= end);
}

export function filterCondition(reader: Reader, filters: EntityFilters): Condition {
  const { minImportance, maxImportance, entityType } = filters;
  const tags = filters.tags?.length ? [...spellingsOf(reader, filters.tags)].map(searchable) : undefined;
  const isInPeriod = dateTest(filters);
  return {
    narrow: tags && tags.length <= MAX_TRIGRAMS ? narrowToAny(tags.map(containing)) : undefined,
    test: ({ type, created, importance, tagText }) =>
      (!entityType || type === entityType) &&
      (minImportance === undefined || (importance !== null && importance >= minImportance)) &&
      (maxImportance === undefined || (importance !== null && importance <= maxImportance)) &&
      isInPeriod(created) &&
      (!tags || tagText.split(SEPARATOR).some((tag) => tag && tags.includes(tag))),
  };
}

/** The names of the active entities that meet every condition, oldest first. */
export function selectNames({ db }: Reader, ...conditions: Condition[]): string[] {
  const narrow = narrowToAll(conditions.map((condition) => condition.narrow));
  const rows = narrow
    ? db
        .sql<CatalogRow>(
          `SELECT ${ROW_COLUMNS} FROM catalog_trigrams CROSS JOIN catalog ON row = catalog_trigrams.rowid
          WHERE catalog_trigrams MATCH ? ORDER BY clock, name`,
        )
        .all(narrow)
    : db.sql<CatalogRow>(`SELECT ${ROW_COLUMNS} FROM catalog WHERE archived = 0 ORDER BY clock, name`).all();
  return rows.filter((row) => conditions.every(({ test }) => test(row))).map(({ name }) => name);
}
