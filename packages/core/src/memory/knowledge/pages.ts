import type { EntityPage, GraphPage, GraphPaging, Paging } from '../../api/types/knowledge.js';
import { checkCount, checkList } from '../checks.js';
import { loadEntities } from '../records/load.js';
import type { Reader } from '../records/records.js';
import { allRelations, relationsTouching } from './relations.js';

export function namesIn({ db }: Reader, archived: 0 | 1): string[] {
  const rows = db.sql<{ name: string }>('SELECT name FROM catalog WHERE archived = ? ORDER BY clock, name');
  return rows.all(archived).map(({ name }) => name);
}

/** Oldest first. */
export const activeNames = (reader: Reader): string[] => namesIn(reader, 0);

export function pageOf<T>(
  items: readonly T[],
  paging: Paging = {},
): { items: T[]; total: number; nextOffset?: number } {
  const offset = checkCount('offset', paging.offset ?? 0, 0);
  const end = paging.limit === undefined ? items.length : offset + checkCount('limit', paging.limit);
  return { items: items.slice(offset, end), total: items.length, ...(end < items.length && { nextOffset: end }) };
}

export function entityPage(reader: Reader, names: readonly string[], paging?: Paging): EntityPage {
  const { items, ...position } = pageOf(names, paging);
  return { entities: loadEntities(reader, items), ...position };
}

/** With `both` ends, a relation is on the page of its `from`. */
export function graphPage(reader: Reader, names: readonly string[], paging: GraphPaging = {}): GraphPage {
  const page = entityPage(reader, names, paging);
  const shown = new Set(page.entities.map(({ name }) => name));
  const hits = new Set(names);
  const archived = new Set(namesIn(reader, 1));
  const relations = relationsTouching(reader, shown).filter(({ from, to }) =>
    paging.ends === 'both' ? shown.has(from) && hits.has(to) : !archived.has(from) && !archived.has(to),
  );
  return { ...page, relations };
}

/** Each relation is on the page of its `from`, or on the last one if that entity does not exist. */
export function readGraph(reader: Reader, paging?: Paging): GraphPage {
  const names = activeNames(reader);
  const page = entityPage(reader, names, paging);
  const shown = new Set(page.entities.map(({ name }) => name));
  const [active, archived] = [new Set(names), new Set(namesIn(reader, 1))];
  const isLast = page.nextOffset === undefined;
  const candidates = isLast ? allRelations(reader) : relationsTouching(reader, shown);
  const relations = candidates.filter(
    ({ from, to }) => !archived.has(from) && !archived.has(to) && (shown.has(from) || (isLast && !active.has(from))),
  );
  return { ...page, relations };
}

/** Unknown names are left out, and the rest come in stored order. */
export function openNodes(reader: Reader, names: readonly string[], paging?: GraphPaging): GraphPage {
  const find = reader.db.sql<{ name: string; clock: number }>(
    'SELECT name, clock FROM catalog WHERE name = ? AND NOT archived',
  );
  const rows = [...new Set(checkList('names', names))].flatMap((name) => find.get(name) ?? []);
  const known = rows.sort((a, b) => a.clock - b.clock).map(({ name }) => name);
  return graphPage(reader, known, paging);
}
