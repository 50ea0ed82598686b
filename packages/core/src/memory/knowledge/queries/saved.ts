import type { GraphPage, Paging } from '../../../api/types/knowledge.js';
import type { SavedSearch, SearchDefinition } from '../../../api/types/knowledge-queries.js';
import { CographError } from '../../../support/errors.js';
import {
  checkDate,
  checkImportance,
  checkName,
  checkQuery,
  checkText,
  invalid,
  optional,
  quoted,
} from '../../checks.js';
import { findRecord, type LiveRecord, type Reader, readValue, recordsOf } from '../../records/records.js';
import type { Writer } from '../../records/writer.js';
import { graphPage } from '../pages.js';
import { checkTags } from '../tags.js';
import { parseBooleanQuery } from './boolean-parser.js';
import { rankedSearch } from './ranked.js';
import { booleanSearch, fuzzySearch, searchNodes } from './searches.js';

const SEARCH_TYPES = ['basic', 'boolean', 'fuzzy', 'ranked'] as const;

export function checkDefinition(input: SearchDefinition): SearchDefinition {
  const { searchType } = input;
  if (searchType && !SEARCH_TYPES.includes(searchType))
    throw invalid('searchType', `must be ${SEARCH_TYPES.join(', ')}`);
  return {
    name: checkName('name', input.name),
    query: checkQuery('query', input.query),
    searchType: searchType ?? undefined,
    description: optional(checkText, 'description', input.description),
    tags: input.tags ? checkTags('tags', input.tags) : undefined,
    minImportance: optional(checkImportance, 'minImportance', input.minImportance),
    maxImportance: optional(checkImportance, 'maxImportance', input.maxImportance),
  };
}

function toSaved(reader: Reader, { key, value, at }: LiveRecord): SavedSearch {
  return {
    name: key,
    ...JSON.parse(value),
    createdAt: at,
    useCount: 0,
    ...readValue<object>(reader, 'search-use', '', key),
  };
}

export const hasSavedSearch = (reader: Reader, name: string): boolean =>
  Boolean(findRecord(reader, 'search', '', name)?.value);

function requireSaved(reader: Reader, name: string): SavedSearch {
  const record = findRecord(reader, 'search', '', name);
  if (record?.value) return toSaved(reader, record as LiveRecord);
  throw new CographError('NOT_FOUND', `There is no saved search ${quoted(name)}. list_saved_searches names them.`);
}

/** How often a search was run is each user's own affair. */
function putUse(writer: Writer, name: string, useCount: number, lastUsed: string | undefined): void {
  if (useCount > 0) writer.put('search-use', '', name, { useCount, lastUsed }, { personal: true });
}

export const listSavedSearches = (reader: Reader): SavedSearch[] =>
  recordsOf(reader, 'search', '').map((record) => toSaved(reader, record));

export function saveSearch(writer: Writer, input: SearchDefinition & Partial<SavedSearch>): SavedSearch {
  const { name, ...definition } = checkDefinition(input);
  const at = optional(checkDate, 'createdAt', input.createdAt);
  const lastUsed = optional(checkDate, 'lastUsed', input.lastUsed);
  if (hasSavedSearch(writer, name)) {
    throw new CographError('CONFLICT', `A saved search ${quoted(name)} exists. Change it with update_saved_search.`);
  }
  if (definition.searchType === 'boolean') parseBooleanQuery(definition.query);
  writer.put('search', '', name, definition, { at });
  putUse(writer, name, Number.isInteger(input.useCount) ? Number(input.useCount) : 0, lastUsed);
  return requireSaved(writer, name);
}

export function deleteSavedSearch(writer: Writer, name: string): boolean {
  writer.remove('search-use', '', name);
  return writer.remove('search', '', name);
}

export function updateSavedSearch(writer: Writer, name: string, updates: Partial<SearchDefinition>): SavedSearch {
  const saved = requireSaved(writer, name);
  deleteSavedSearch(writer, name);
  return saveSearch(writer, { ...saved, ...updates });
}

export function runSavedSearch(reader: Reader, name: string, paging: Paging = {}): GraphPage {
  const { query, searchType, tags, minImportance, maxImportance } = requireSaved(reader, name);
  const options = { tags, minImportance, maxImportance, ...paging, ends: 'both' } as const;
  if (searchType === 'boolean') return booleanSearch(reader, query, options);
  if (searchType === 'fuzzy') return fuzzySearch(reader, query, options);
  if (searchType !== 'ranked') return searchNodes(reader, query, { ...options, exact: true });
  const ranked = rankedSearch(reader, query, { ...options, limit: Number.MAX_SAFE_INTEGER });
  const names = ranked.map(({ entity }) => entity.name);
  return graphPage(reader, names, options);
}

export function countSearchUse(writer: Writer, name: string): void {
  putUse(writer, name, requireSaved(writer, name).useCount + 1, writer.now);
}
