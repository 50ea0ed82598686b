import type { DateRange, KnowledgeStats, Relation, Validation, ValidationFinding } from '../../api/types/knowledge.js';
import { quoted } from '../checks.js';
import { type Reader, recordsOfKind } from '../records/records.js';
import { namesIn } from './pages.js';
import { allRelations } from './relations.js';

interface Row {
  name: string;
  type: string;
  date: string;
  isEmpty: number;
}

function activeGraph(reader: Reader): { rows: Row[]; relations: Relation[] } {
  const archived = new Set(namesIn(reader, 1));
  const rows = reader.db.sql<Row>(
    "SELECT name, type, created AS date, body_text = '' AS isEmpty FROM catalog WHERE archived = 0 ORDER BY clock, name",
  );
  const relations = allRelations(reader).filter(({ from, to }) => !archived.has(from) && !archived.has(to));
  return { rows: rows.all(), relations };
}

function tally(values: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return Object.fromEntries(counts);
}

function extremes<T extends { date: string }>(items: T[]): [T, T, DateRange] | [] {
  if (items.length === 0) return [];
  const oldest = items.reduce((best, item) => (item.date < best.date ? item : best));
  const newest = items.reduce((best, item) => (item.date >= best.date ? item : best));
  return [oldest, newest, { earliest: oldest.date, latest: newest.date }];
}

export function knowledgeStats(reader: Reader): KnowledgeStats {
  const { rows, relations } = activeGraph(reader);
  const [oldestEntity, newestEntity, entityDateRange] = extremes(rows.map(({ name, date }) => ({ name, date })));
  const [oldestRelation, newestRelation, relationDateRange] = extremes(
    relations.map(({ from, to, relationType, createdAt }) => ({ from, to, relationType, date: createdAt })),
  );
  return {
    totalEntities: rows.length,
    totalRelations: relations.length,
    entityTypesCounts: tally(rows.map(({ type }) => type)),
    relationTypesCounts: tally(relations.map(({ relationType }) => relationType)),
    ...(oldestEntity && { oldestEntity, newestEntity, entityDateRange }),
    ...(oldestRelation && { oldestRelation, newestRelation, relationDateRange }),
  };
}

/** One member of each cycle of parents. */
function parentCycles(reader: Reader): string[] {
  const parents = new Map(recordsOfKind(reader, 'parent').map(({ owner, value }) => [owner, JSON.parse(value)]));
  const reachedFrom = new Map<string, string>();
  return [...parents.keys()].flatMap((start) => {
    if (reachedFrom.has(start)) return [];
    let name = start;
    for (; parents.has(name) && !reachedFrom.has(name); name = parents.get(name)) reachedFrom.set(name, start);
    return reachedFrom.get(name) === start ? [name] : [];
  });
}

export function validateGraph(reader: Reader): Validation {
  const { rows, relations } = activeGraph(reader);
  const names = new Set(rows.map(({ name }) => name));
  const related = new Set(relations.flatMap(({ from, to }) => [from, to]));
  const orphaned = relations.flatMap((relation) =>
    [...new Set([relation.from, relation.to])]
      .filter((end) => !names.has(end))
      .map((missingEntity) => ({
        type: 'orphaned_relation',
        message: `A relation names ${quoted(missingEntity)}, which does not exist.`,
        details: { relation, missingEntity },
      })),
  );
  const flawed = (name: string, flaw: string): ValidationFinding => ({
    type: 'invalid_data',
    message: `${quoted(name)} ${flaw}.`,
    details: { entity: { name } },
  });
  const issues = [
    ...orphaned,
    ...rows
      .filter(({ name, type }) => !name.trim() || !type.trim())
      .map(({ name }) => flawed(name, 'lacks a name or a type')),
    ...parentCycles(reader).map((name) => flawed(name, 'is its own ancestor')),
  ];
  const warnAbout = (type: string, flaw: string, applies: (row: Row) => boolean): ValidationFinding[] =>
    rows
      .filter(applies)
      .map(({ name }) => ({ type, message: `${quoted(name)} ${flaw}.`, details: { entityName: name } }));
  const isolated = warnAbout(
    'isolated_entity',
    'has no relations',
    ({ name }) => related.size > 0 && !related.has(name),
  );
  const warnings = [...isolated, ...warnAbout('empty_observations', 'has no observations', (row) => row.isEmpty === 1)];
  const summary = {
    totalErrors: issues.length,
    totalWarnings: warnings.length,
    orphanedRelationsCount: orphaned.length,
    entitiesWithoutRelationsCount: isolated.length,
  };
  return { isValid: issues.length === 0, issues, warnings, summary };
}
