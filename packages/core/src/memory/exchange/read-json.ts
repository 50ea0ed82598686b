import type { SourceFormat } from '../../api/types/exchange.js';
import { parseJsonObject } from '../../files/jsonc.js';
import { isRecord } from '../../support/collections.js';
import { invalid } from '../checks.js';
import { fromPortable } from '../records/record-check.js';
import { asFields, type Bundle, checkRecordCount } from './bundle.js';

export const EXPORT_FORMAT = { format: 'cograph-memory', version: 1 } as const;

/** Replays one line of AgentMemory's log. It never logs the entities that it made implicitly, so they are made here. */
function replayEvent(bundle: Bundle, where: string, { type, ts, payload }: Record<string, unknown>): void {
  const fields = asFields(payload);
  bundle.format = 'agentmemory';
  const createdAt = typeof ts === 'string' ? ts : undefined;
  if (type === 'insight_added') {
    bundle.addEntity(where, { name: fields.entity_name, observations: [fields.observation], createdAt });
  } else if (type === 'relation_created') {
    bundle.addRelation(where, { createdAt, ...fields });
  } else if (type === 'entity_upserted') {
    const known = bundle.entities.get(String(fields.name));
    if (known) Object.assign(known, { entityType: undefined, description: undefined, tags: undefined });
    bundle.addEntity(where, { createdAt, ...fields });
  } else {
    throw invalid('type', 'is not an event that AgentMemory logs');
  }
}

/** What programs write for a memory that holds nothing yet: `null`, `""`, `{}` or `[]`. */
function isNothing(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function addLine(bundle: Bundle, where: string, given: unknown): void {
  if (isNothing(given)) return;
  const fields = asFields(given);
  if (fields.type === 'entity') bundle.addEntity(where, fields);
  else if (fields.type === 'relation') bundle.addRelation(where, fields);
  else if ('payload' in fields) replayEvent(bundle, where, fields);
  else if ('canonical' in fields) bundle.addAlias(where, fields);
  else if ('query' in fields) bundle.addSavedSearch(where, fields);
  else throw invalid('type', 'must be "entity" or "relation"');
}

/** The lists of a graph, and how an item of each is taken. */
export const GRAPH_LISTS: ReadonlyMap<string, (bundle: Bundle, where: string, item: unknown) => unknown> = new Map([
  ['entities', (bundle: Bundle, where: string, item: unknown): unknown => bundle.addEntity(where, item)],
  ['relations', (bundle, where, item) => bundle.addRelation(where, item)],
  ['savedSearches', (bundle, where, item) => bundle.addSavedSearch(where, item)],
  ['tagAliases', (bundle, where, item) => bundle.addAlias(where, item)],
  [
    'history',
    (bundle, where, item) => bundle.attempt(where, () => bundle.history.push(fromPortable(item, { withValue: false }))),
  ],
]);

export function formatOfGraph({ format, version }: Record<string, unknown>, firstEntity: unknown): SourceFormat {
  if (format !== EXPORT_FORMAT.format)
    return isRecord(firstEntity) && 'entity_type' in firstEntity ? 'agentmemory' : 'json';
  if (Number(version) > EXPORT_FORMAT.version) throw invalid('version', 'this export is from a newer cograph');
  return 'cograph';
}

function addGraph(bundle: Bundle, graph: Record<string, unknown>): void {
  bundle.format = formatOfGraph(graph, Array.isArray(graph.entities) ? graph.entities[0] : undefined);
  for (const [name, add] of GRAPH_LISTS) {
    const items = isNothing(graph[name] ?? null) ? [] : graph[name];
    if (!Array.isArray(items)) throw invalid(name, 'must be a list');
    if (name !== 'history') bundle.checkCount(items.length);
    for (const [index, item] of items.entries()) add(bundle, `${name}[${index}]`, item);
  }
}

/** The start of a text that is not JSON Lines. */
const ONE_DOCUMENT = /^\s*(?:\[|\{\s*(?:\n|\/[/*])|\{\s*"(?:entities|format)")/;

/** The whole text as one JSON value, or why it is not one. */
function parseWhole(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (!ONE_DOCUMENT.test(text)) return error;
    // Written by hand, it may have comments and trailing commas.
    const { value, fault } = parseJsonObject(`{"whole": ${text}\n}`);
    return fault ? error : value.whole;
  }
}

/** Reads one `{entities, relations}` object, a list of records, or a record on each line. `file` prefixes each problem. */
export function readJson(bundle: Bundle, text: string, file = ''): void {
  const whole = parseWhole(text);
  if (!(whole instanceof SyntaxError) && isNothing(whole)) return;
  if (isRecord(whole) && ('entities' in whole || 'relations' in whole)) {
    addGraph(bundle, whole);
  } else if (Array.isArray(whole)) {
    for (const [index, item] of whole.entries()) {
      bundle.attempt(`${file}item ${index + 1}`, () => addLine(bundle, `${file}item ${index + 1}`, item));
    }
  } else if (whole instanceof SyntaxError && ONE_DOCUMENT.test(text)) {
    throw invalid(`${file}JSON`, whole.message);
  } else {
    const lines = text.split('\n');
    checkRecordCount(lines.filter(Boolean).length);
    for (const [index, line] of lines.entries()) {
      const where = `${file}line ${index + 1}`;
      // Joined files have a byte order mark in the middle, which `trim` removes too.
      if (line.trim() && !/^\s*(?:\/\/|#)/.test(line))
        bundle.attempt(where, () => addLine(bundle, where, JSON.parse(line.trim())));
    }
  }
}
