import { queryTerms, termsOf } from '../../../search/terms.js';
import { checkCount, checkQuery, checkRange } from '../../checks.js';
import { searchable } from '../../records/catalog.js';
import type { Reader } from '../../records/records.js';
import { type Vocabulary, valuesOf, vocabularyOf, WORD } from '../../records/vocabulary.js';
import { editSimilarity, lengthSimilarity } from '../similarity.js';
import { type Condition, containing, narrowToAny } from './select.js';

const MAX_NARROWING_VALUES = 100;
const MIN_CONTAINED_LENGTH = 3;

/** Stored values that the query holds as whole words. Filler such as "a" or "the" proves nothing. */
function containedValues(vocabulary: Vocabulary, query: string): string[] {
  const telling = new Set(queryTerms(query));
  const words = [...query.matchAll(WORD)];
  return words.flatMap((first, index) =>
    words
      .slice(index, index + 8)
      .map((last) => query.slice(first.index, last.index + last[0].length))
      .filter((span) => span.length >= MIN_CONTAINED_LENGTH && vocabulary.has(span))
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
  const near = vocabularyOf(reader).near(searchable(query), threshold);
  return near.length > 0 ? holdingAny(near) : undefined;
}

/** Entities with a value that holds the query, is held by it, or is nearly it. */
export function fuzzyCondition(reader: Reader, query: string, threshold = 0.7): Condition {
  const substring = substringCondition(query);
  const [vocabulary, text] = [vocabularyOf(reader), searchable(query)];
  const near = vocabulary.near(text, checkRange('threshold', threshold, 0, 1));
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
