import { queryTerms, termsOf } from '../../search/terms.js';
import type { Database } from '../../support/sqlite.js';
import { checkCount, checkQuery, checkRange } from '../checks.js';
import { editSimilarity, lengthSimilarity } from '../knowledge/similarity.js';
import { SEPARATOR, searchable } from '../store/catalog.js';
import type { Reader } from '../store/records.js';
import { type CatalogRow, type Condition, containing, narrowToAny } from './select.js';

const MAX_NARROWING_VALUES = 100;
const MIN_CONTAINED_LENGTH = 3;
const WORD = /[\p{L}\p{N}]+/gu;

type Texts = Pick<CatalogRow, 'nameText' | 'typeText' | 'bodyText'>;

/** Every value that a query is compared with, by length. It only grows: a stale value merely finds no row. */
interface Vocabulary {
  lastRow: number;
  byLength: Map<number, Set<string>>;
}

const vocabularies = new WeakMap<Database, Vocabulary>();

/** The name, the type, each observation, and each of their words. */
function valuesOf({ nameText, typeText, bodyText }: Texts): string[] {
  return [nameText, typeText].concat(bodyText.split(SEPARATOR), `${nameText} ${bodyText}`.match(WORD) ?? []);
}

function vocabularyOf({ db }: Reader): Vocabulary {
  const vocabulary = vocabularies.get(db) ?? { lastRow: 0, byLength: new Map<number, Set<string>>() };
  vocabularies.set(db, vocabulary);
  const newRows = db.sql<Texts & { row: number }>(
    'SELECT row, name_text AS nameText, type_text AS typeText, body_text AS bodyText FROM catalog WHERE row > ? ORDER BY row',
  );
  for (const row of newRows.all(vocabulary.lastRow)) {
    for (const value of valuesOf(row)) {
      if (!vocabulary.byLength.get(value.length)?.add(value)) vocabulary.byLength.set(value.length, new Set([value]));
    }
    vocabulary.lastRow = row.row;
  }
  return vocabulary;
}

const pairAt = (text: string, index: number): number =>
  ((text.charCodeAt(index) << 7) ^ text.charCodeAt(index + 1)) & 0xffff;

function nearValues({ byLength }: Vocabulary, query: string, threshold: number): string[] {
  const queryPairs = new Uint8Array(0x10000);
  for (let index = 0; index < query.length - 1; index++) queryPairs[pairAt(query, index)] = 1;
  const near: string[] = [];
  for (const [length, values] of byLength) {
    if (length === 0 || lengthSimilarity(length, query.length) < threshold) continue;
    // An edit spoils at most two pairs of neighbouring characters, so counting those rules most values out cheaply.
    const spoilable = 2 * Math.floor((1 - threshold) * Math.max(length, query.length) + 1e-9);
    const allowed = spoilable - Math.max(0, query.length - length);
    for (const value of values) {
      let foreign = 0;
      for (let index = 0; index < length - 1 && foreign <= allowed; index++) {
        if (queryPairs[pairAt(value, index)] === 0) foreign++;
      }
      if (foreign <= allowed && editSimilarity(query, value) >= threshold) near.push(value);
    }
  }
  return near;
}

/** Stored values that the query holds as whole words. Filler such as "a" or "the" proves nothing. */
function containedValues({ byLength }: Vocabulary, query: string): string[] {
  const telling = new Set(queryTerms(query));
  const words = [...query.matchAll(WORD)];
  return words.flatMap((first, index) =>
    words
      .slice(index, index + 8)
      .map((last) => query.slice(first.index, last.index + last[0].length))
      .filter((span) => span.length >= MIN_CONTAINED_LENGTH && byLength.get(span.length)?.has(span))
      .filter((span) => termsOf(span).some((term) => telling.has(term))),
  );
}

function holdingAny(values: string[]): Condition {
  const wanted = new Set(values);
  return {
    narrow: wanted.size > MAX_NARROWING_VALUES ? undefined : narrowToAny([...wanted].map(containing)),
    test: (row) => valuesOf(row).some((value) => wanted.has(value)),
  };
}

export function substringCondition(query: string): Condition {
  const text = searchable(checkQuery('query', query));
  return {
    narrow: containing(text),
    test: ({ nameText, typeText, bodyText }) =>
      nameText.includes(text) || typeText.includes(text) || bodyText.includes(text),
  };
}

/** Entities with a value that is nearly the query. Undefined when there is none. */
export function typoCondition(reader: Reader, query: string, threshold: number): Condition | undefined {
  const near = nearValues(vocabularyOf(reader), searchable(query), threshold);
  return near.length > 0 ? holdingAny(near) : undefined;
}

/** Entities with a value that holds the query, is held by it, or is nearly it. */
export function fuzzyCondition(reader: Reader, query: string, threshold = 0.7): Condition {
  const substring = substringCondition(query);
  const [vocabulary, text] = [vocabularyOf(reader), searchable(query)];
  const near = nearValues(vocabulary, text, checkRange('threshold', threshold, 0, 1));
  const values = [...near, ...containedValues(vocabulary, text)];
  if (values.length === 0) return substring;
  const similar = holdingAny(values);
  return {
    narrow: narrowToAny([substring.narrow, similar.narrow]),
    test: (row) => substring.test(row) || similar.test(row),
  };
}

/** Names and types that are close to the query without being it, best first. */
export function suggestions({ db }: Reader, query: string, limit = 5): string[] {
  const text = checkQuery('query', query).toLowerCase();
  const rows = db.sql<{ value: string }>(
    'SELECT name AS value FROM catalog WHERE archived = 0 UNION SELECT type FROM catalog WHERE archived = 0',
  );
  return rows
    .all()
    .filter(({ value }) => lengthSimilarity(value.length, text.length) > 0.5)
    .map(({ value }) => ({ value, similarity: editSimilarity(text, value.toLowerCase()) }))
    .filter(({ similarity }) => similarity > 0.5 && similarity < 1)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, checkCount('maxSuggestions', limit))
    .map(({ value }) => value);
}
