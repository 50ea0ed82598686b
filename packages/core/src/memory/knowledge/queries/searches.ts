import type { Entity, EntityFilters, GraphPage, GraphPaging, Observation } from '../../../api/types/knowledge.js';
import type { EntitySearchOptions, InsightQuery, NodeSearch } from '../../../api/types/knowledge-queries.js';
import { ftsQuery, queryTerms } from '../../../search/terms.js';
import { checkQuery } from '../../checks.js';
import { searchable } from '../../records/catalog.js';
import { loadEntities, observationText } from '../../records/load.js';
import type { Reader } from '../../records/records.js';
import { spellingsOf, tagKey } from '../aliases.js';
import { activeNames, graphPage } from '../pages.js';
import { booleanCondition } from './boolean.js';
import { fuzzyCondition, substringCondition, typoCondition } from './fuzzy.js';
import { namesWithTerms } from './ranked.js';
import { type Condition, dateTest, filterCondition, selectNames } from './select.js';

const TYPO_THRESHOLD = 0.75;

/** Entities whose name, type or one observation contains the query. With `exact`, there is no fallback. */
export function searchNodes(
  reader: Reader,
  query: string,
  options: EntityFilters & GraphPaging & { exact?: boolean } = {},
): NodeSearch {
  const filter = filterCondition(reader, options);
  const hits = selectNames(reader, substringCondition(query), filter);
  if (hits.length > 0 || options.exact) return graphPage(reader, hits, options);
  const byWords = namesWithTerms(reader, ftsQuery(queryTerms(query), 'all'), options);
  if (byWords.length > 0) return { ...graphPage(reader, byWords, options), matchedBy: 'words' };
  const typo = typoCondition(reader, query.trim(), TYPO_THRESHOLD);
  const bySpelling = typo ? selectNames(reader, typo, filter) : [];
  return { ...graphPage(reader, bySpelling, options), ...(bySpelling.length > 0 && { matchedBy: 'spelling' }) };
}

function subgraph(reader: Reader, options: EntitySearchOptions, ...conditions: Condition[]): GraphPage {
  const names = selectNames(reader, ...conditions, filterCondition(reader, options));
  return graphPage(reader, names, { ...options, ends: 'both' });
}

export const booleanSearch = (reader: Reader, query: string, options: EntitySearchOptions = {}): GraphPage =>
  subgraph(reader, options, booleanCondition(reader, query));

export const fuzzySearch = (
  reader: Reader,
  query: string,
  options: EntitySearchOptions & { threshold?: number } = {},
): GraphPage => subgraph(reader, options, fuzzyCondition(reader, query, options.threshold));

/** The dates bound the relations too. */
export function filterSearch(reader: Reader, options: EntitySearchOptions): GraphPage {
  const page = subgraph(reader, options);
  const isInPeriod = dateTest(options);
  return { ...page, relations: page.relations.filter(({ createdAt }) => isInPeriod(createdAt)) };
}

/** Entities with only their matching observations. One whose own tag matches comes whole if none of them does. */
export function searchInsights(reader: Reader, options: InsightQuery): GraphPage {
  const { kinds = [], language } = options;
  const query = checkQuery('query', options.query ?? '');
  const text = searchable(query);
  const tags = spellingsOf(reader, options.tags ?? []);
  const hasTag = (owner: Entity | Observation): boolean => owner.tags.some((tag) => tags.has(tagKey(tag)));
  const matches = (observation: Observation): boolean =>
    searchable(observationText(observation)).includes(text) &&
    (tags.size === 0 || hasTag(observation)) &&
    (kinds.length === 0 || kinds.includes(observation.kind)) &&
    (!language || observation.language?.toLowerCase() === language.toLowerCase());
  const candidates = tags.size > 0 ? activeNames(reader) : selectNames(reader, substringCondition(query));
  const hits = loadEntities(reader, candidates).filter((entity) => hasTag(entity) || entity.observations.some(matches));
  const names = hits.map(({ name }) => name);
  const page = graphPage(reader, names, { ...options, ends: 'both' });
  const narrowed = (entity: Entity): Entity =>
    entity.observations.some(matches) ? { ...entity, observations: entity.observations.filter(matches) } : entity;
  return { ...page, entities: page.entities.map(narrowed) };
}
