import type { Entity, EntityFilters } from '../../../api/types/knowledge.js';
import type { RankedEntity } from '../../../api/types/knowledge-queries.js';
import { ftsQuery, queryTerms, spellOutSigns, termsOf } from '../../../search/terms.js';
import { inverseFrequency, termFrequency } from '../../../support/bm25.js';
import { checkCount, checkQuery } from '../../checks.js';
import { rankedText } from '../../records/catalog.js';
import { loadEntities, observationText } from '../../records/load.js';
import type { Reader } from '../../records/records.js';
import { type CatalogRow, filterCondition, ROW_COLUMNS } from './select.js';

const BM25 = { saturation: 1.2, lengthEffect: 0.5, nameWeight: 2 };
const MAX_RESULTS = 200;

/** FTS5 picks this many, and they are scored again: its own formula gives nothing for a word that half the rows have. */
const CANDIDATES = 200;

export interface TextHit {
  entity: Entity;
  score: number;
  /** The query's terms that the entity has. */
  matched: string[];
}

export interface TextRanking {
  hits: TextHit[];
  /** How telling each of the query's terms is. */
  weights: Map<string, number>;
}

/** The index also files a note on C++ under `c`. These terms tell the two apart. */
export const exactTerms = (text: string): string[] => termsOf(spellOutSigns(text));

function termWeights({ db }: Reader, terms: string[]): Map<string, number> {
  const total = db.sql<{ n: number }>('SELECT count(*) AS n FROM catalog').get()?.n ?? 0;
  const rowsWith = db.sql<{ n: number }>('SELECT count(*) AS n FROM catalog_terms WHERE catalog_terms MATCH ?');
  return new Map(
    terms.map((term) => {
      // A word that nothing has would otherwise outweigh all those that were found.
      const count = Math.max(1, rowsWith.get(ftsQuery([term]))?.n ?? 0);
      return [term, inverseFrequency(count, total)];
    }),
  );
}

/** The names of the rows that match an FTS5 query and the filters, best first. */
export function namesWithTerms(reader: Reader, match: string, filters: EntityFilters, limit = -1): string[] {
  const { tags, minImportance, maxImportance, entityType, startDate, endDate } = filters;
  const isFiltered = [tags, minImportance, maxImportance, entityType, startDate, endDate].some(
    (set) => set !== undefined,
  );
  const rows = reader.db.sql<CatalogRow>(
    `SELECT ${ROW_COLUMNS} FROM (
      SELECT rowid, bm25(catalog_terms, ${BM25.nameWeight}, 1) AS score FROM catalog_terms
      WHERE catalog_terms MATCH ? ORDER BY score, rowid DESC LIMIT ?
    ) AS hit CROSS JOIN catalog ON row = hit.rowid ORDER BY score, row DESC`,
  );
  const passing = rows.all(match, isFiltered ? -1 : limit).filter(filterCondition(reader, filters).test);
  return (limit < 0 ? passing : passing.slice(0, limit)).map(({ name }) => name);
}

/** BM25 over names, types, descriptions, observations and tags, best first. */
export function rankByText(reader: Reader, query: string, filters: EntityFilters = {}): TextRanking {
  const terms = queryTerms(query);
  const weights = termWeights(reader, terms);
  const documents = loadEntities(reader, namesWithTerms(reader, ftsQuery(terms), filters, CANDIDATES)).map((entity) => {
    const { name, body } = rankedText(entity);
    return { entity, name: exactTerms(name), body: exactTerms(body) };
  });
  const meanLength = documents.reduce((sum, { name, body }) => sum + name.length + body.length, 0) / documents.length;
  const hits = documents.map(({ entity, name, body }) => {
    const counts = new Map<string, number>();
    for (const term of name) if (weights.has(term)) counts.set(term, (counts.get(term) ?? 0) + BM25.nameWeight);
    for (const term of body) if (weights.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const relativeLength = (name.length + body.length) / meanLength;
    let score = 0;
    for (const [term, count] of counts) {
      const frequency = termFrequency(count, relativeLength, BM25.saturation, BM25.lengthEffect);
      score += (weights.get(term) ?? 0) * frequency * (BM25.saturation + 1);
    }
    return { entity, score, matched: [...counts.keys()] };
  });
  return { hits: hits.filter(({ matched }) => matched.length > 0).sort((a, b) => b.score - a.score), weights };
}

/** At most 200, best first. */
export function rankedSearch(
  reader: Reader,
  query: string,
  options: EntityFilters & { limit?: number } = {},
): RankedEntity[] {
  const limit = Math.min(MAX_RESULTS, checkCount('limit', options.limit ?? 50));
  const { hits, weights } = rankByText(reader, checkQuery('query', query), options);
  const matches = (text: string): boolean => exactTerms(text).some((term) => weights.has(term));
  return hits.slice(0, limit).map(({ entity, score }) => {
    const observations = entity.observations.map(observationText).filter(matches);
    const matchedFields: RankedEntity['matchedFields'] = {
      ...(matches(entity.name) && { name: true }),
      ...(matches(entity.entityType) && { entityType: true }),
      ...(observations.length > 0 && { observations }),
    };
    return { entity, score, matchedFields };
  });
}
