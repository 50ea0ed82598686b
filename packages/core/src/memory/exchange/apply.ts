import type { ImportOptions, ImportReport, MergeStrategy } from '../../api/types/exchange.js';
import type { RelationInput } from '../../api/types/knowledge.js';
import { quoted } from '../checks.js';
import { addAlias, resolveTag, tagKey } from '../knowledge/aliases.js';
import { insertEntity, putFields } from '../knowledge/entities.js';
import { makesCycle } from '../knowledge/hierarchy.js';
import { setObservations } from '../knowledge/observations.js';
import { isStored } from '../knowledge/presence.js';
import { hasSavedSearch, saveSearch } from '../knowledge/queries/saved.js';
import { putRelation } from '../knowledge/relations.js';
import { setTags } from '../knowledge/tags.js';
import { putRecurrenceKeys } from '../notes/errors.js';
import { contentKey } from '../notes/learnings.js';
import { observationText } from '../records/load.js';
import { kindOf } from '../records/naming.js';
import { findRecord } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { Bundle, type BundledEntity, type Contents } from './bundle.js';

function putDetails(writer: Writer, { name, entityType = '', observations = [], details }: BundledEntity): void {
  for (const { kind, key, value } of details ?? []) writer.put(kind, name, key, value, { ifAbsent: true });
  if (details) return;
  const kind = kindOf(entityType);
  if (kind === 'error') putRecurrenceKeys(writer, name, observations);
  if (kind === 'learning' && observations[0])
    writer.put('lookup', name, contentKey(kind, observationText(observations[0])), {});
}

function updateEntity(writer: Writer, entity: BundledEntity, strategy: 'replace' | 'merge'): void {
  const { name, observations, tags } = entity;
  if (strategy === 'replace') {
    putFields(writer, entity);
    if (observations) setObservations(writer, name, observations);
    if (tags) setTags(writer, name, tags);
    return;
  }
  const unlessSet = <T>(kind: 'description' | 'parent', value: T): T | undefined =>
    findRecord(writer, kind, name)?.value ? undefined : value;
  const gaps = {
    description: unlessSet('description', entity.description),
    parentId: unlessSet('parent', entity.parentId),
  };
  putFields(writer, { ...entity, ...gaps, entityType: undefined });
}

function applyEntity(writer: Writer, given: BundledEntity, strategy: MergeStrategy, report: ImportReport): void {
  const { name, parentId } = given;
  const exists = isStored(writer, name);
  if (exists && (strategy === 'skip' || strategy === 'fail')) {
    if (strategy === 'fail') report.errors.push(`Entity ${quoted(name)} already exists.`);
    else report.entitiesSkipped++;
    return;
  }
  if (exists && given.personal && findRecord(writer, 'entity', name)?.personal === 0) {
    report.errors.push(`Entity ${quoted(name)} is personal, and was left out: here that name is a shared entity's.`);
    return;
  }
  const isCycle = parentId !== undefined && makesCycle(writer, name, parentId);
  if (isCycle) report.errors.push(`Entity ${quoted(name)} was kept without its parent, which would make a cycle.`);
  const entity = isCycle ? { ...given, parentId: undefined } : given;
  const changesBefore = writer.changes;
  if (exists) updateEntity(writer, entity, strategy === 'replace' ? 'replace' : 'merge');
  else insertEntity(writer, entity);
  putDetails(writer, entity);
  // What an archived entity gains must not be hidden with it.
  if (exists && writer.changes > changesBefore && !entity.archivedAt) writer.remove('archived', name);
  if (!exists) report.entitiesAdded++;
  else report[writer.changes > changesBefore ? 'entitiesUpdated' : 'entitiesSkipped']++;
}

function applyRelation(
  writer: Writer,
  relation: RelationInput,
  { format }: Bundle,
  options: ImportOptions,
  report: ImportReport,
): void {
  const missing = [relation.from, relation.to].filter((end) => !isStored(writer, end));
  const shown = `Relation ${quoted(relation.from)} -> ${quoted(relation.to)}`;
  if (format === 'agentmemory') {
    for (const name of new Set(missing)) applyEntity(writer, { name }, 'skip', report);
  } else if (missing[0] !== undefined && options.dropDangling && format !== 'cograph') {
    report.errors.push(`${shown} was dropped: ${quoted(missing[0])} does not exist.`);
    return;
  }
  if (putRelation(writer, relation)) report.relationsAdded++;
  else if (options.strategy === 'fail') report.errors.push(`${shown} already exists.`);
  else report.relationsSkipped++;
}

function applySearchesAndAliases(writer: Writer, bundle: Bundle, report: ImportReport): void {
  // A bundle may be applied twice, first in a dry run, so what fails here is not noted in it.
  const tried = new Bundle(bundle.format);
  for (const search of bundle.savedSearches) {
    if (hasSavedSearch(writer, search.name)) continue;
    if (tried.attempt(`saved search ${quoted(search.name)}`, () => saveSearch(writer, search)))
      report.savedSearchesAdded++;
  }
  for (const alias of bundle.tagAliases) {
    if (resolveTag(writer, alias.alias) !== tagKey(alias.alias)) continue;
    if (tried.attempt(`alias ${quoted(alias.alias)}`, () => addAlias(writer, alias))) report.tagAliasesAdded++;
  }
  report.errors.push(...bundle.problems, ...tried.problems);
}

/** A part of an import that is never cut, such as one entity with all that it holds. Repeating it changes nothing. */
export type Step = (writer: Writer, options: ImportOptions, report: ImportReport) => void;

export function* stepsOf(all: Contents[]): Generator<Step> {
  for (const { bundle, entities, relations, tombstones, stampOf } of all) {
    const stamped =
      (step: Step): Step =>
      (writer, options, report) => {
        writer.earlierStamp = stampOf;
        step(writer, options, report);
        writer.earlierStamp = undefined;
      };
    for (const entity of entities())
      yield stamped((writer, { strategy = 'merge' }, report) => applyEntity(writer, entity, strategy, report));
    for (const relation of relations())
      yield stamped((writer, options, report) => applyRelation(writer, relation, bundle, options, report));
    yield stamped((writer, _options, report) => applySearchesAndAliases(writer, bundle, report));
    for (const record of tombstones()) {
      // An import never deletes: a tombstone is taken only where nothing is known.
      yield (writer) => {
        if (!findRecord(writer, record.kind, record.owner, record.key)) writer.store(record);
      };
    }
  }
}

export function emptyReport(all: Contents[]): ImportReport {
  return {
    formats: [...new Set(all.map(({ bundle }) => bundle.format))],
    entitiesAdded: 0,
    entitiesSkipped: 0,
    entitiesUpdated: 0,
    relationsAdded: 0,
    relationsSkipped: 0,
    savedSearchesAdded: 0,
    tagAliasesAdded: 0,
    errors: [],
  };
}
