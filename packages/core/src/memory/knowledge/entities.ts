import type { Entity, EntityInput, ObservationInput, Relation, RelationInput } from '../../api/types/knowledge.js';
import { checkDate, checkImportance, checkList, checkName, checkText, optional } from '../checks.js';
import { partsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { childNames, putParent } from './hierarchy.js';
import { type CheckedObservation, checkObservations, insightHash, putObservation } from './observations.js';
import { isActive, isStored, requireEntity } from './presence.js';
import { checkRelation, putRelation, relationsTouching, removeRelation } from './relations.js';
import { canonicalTags, checkTags, putTags } from './tags.js';

const DEFAULT_TYPE = 'Concept';

export interface CheckedEntity extends EntityInput {
  observations?: CheckedObservation[];
}

/** `field` prefixes the names of the fields in an error: empty, or ending in a dot. */
export function checkEntity(field: string, input: EntityInput): CheckedEntity {
  return {
    name: checkName(`${field}name`, input.name),
    entityType: optional(checkName, `${field}entityType`, input.entityType),
    description: optional(checkText, `${field}description`, input.description),
    observations: input.observations && checkObservations(`${field}observations`, input.observations),
    tags: input.tags && checkTags(`${field}tags`, input.tags),
    importance: optional(checkImportance, `${field}importance`, input.importance),
    parentId: optional(checkName, `${field}parentId`, input.parentId),
    createdAt: optional(checkDate, `${field}createdAt`, input.createdAt),
    lastModified: optional(checkDate, `${field}lastModified`, input.lastModified),
    archivedAt: optional(checkDate, `${field}archivedAt`, input.archivedAt),
    personal: input.personal === true,
  };
}

/** Sets the fields that are given, and adds the tags and observations. */
export function putFields(writer: Writer, entity: CheckedEntity, at?: string): void {
  const { name, entityType, description, importance, parentId, tags = [], observations = [] } = entity;
  if (entityType !== undefined) writer.put('type', name, '', entityType, { at });
  if (description !== undefined) writer.put('description', name, '', description, { at });
  if (importance !== undefined) writer.put('importance', name, '', importance, { at });
  if (parentId !== undefined) putParent(writer, name, parentId, at);
  putTags(writer, name, tags, at);
  for (const observation of observations) putObservation(writer, name, observation, at);
}

function removeParts(writer: Writer, name: string): void {
  writer.remove('entity', name);
  for (const { kind, key } of partsOf(writer, name)) writer.remove(kind, name, key);
}

export function insertEntity(writer: Writer, entity: CheckedEntity): void {
  const { name, personal, archivedAt, lastModified, createdAt = lastModified } = entity;
  // A teammate may have added to an entity of this name while it was being deleted here.
  for (const { kind, key } of partsOf(writer, name)) writer.remove(kind, name, key);
  writer.put('entity', name, '', {}, { at: createdAt, personal });
  putFields(writer, { ...entity, entityType: entity.entityType ?? DEFAULT_TYPE }, lastModified ?? createdAt);
  if (archivedAt) writer.put('archived', name, '', archivedAt);
}

/** Creates the entity or adds to it. One that was archived comes back, so that nothing new is hidden. */
export function putEntity(writer: Writer, input: EntityInput, field = ''): void {
  const entity = checkEntity(field, input);
  entity.tags = canonicalTags(writer, entity.tags ?? []);
  if (isStored(writer, entity.name)) {
    writer.remove('archived', entity.name);
    putFields(writer, entity);
  } else {
    insertEntity(writer, entity);
  }
}

export function upsertEntity(writer: Writer, input: EntityInput): Entity {
  putEntity(writer, input);
  return requireEntity(writer, input.name);
}

/** Returns those created: a name that is taken is skipped. */
export function createEntities(writer: Writer, entities: readonly EntityInput[]): Entity[] {
  return checkList('entities', entities).flatMap((input, index) => {
    const field = `entities[${index}].`;
    if (isActive(writer, checkName(`${field}name`, input.name))) return [];
    putEntity(writer, { ...input, archivedAt: undefined }, field);
    return [requireEntity(writer, input.name)];
  });
}

/** Also removes every relation that names them, and detaches their children. Returns how many entities went. */
export function deleteEntities(writer: Writer, entityNames: readonly string[]): number {
  for (const relation of relationsTouching(writer, checkList('entityNames', entityNames))) {
    removeRelation(writer, relation);
  }
  const doomed = [...new Set(entityNames)].filter((name) => isStored(writer, name));
  for (const name of doomed) {
    for (const child of childNames(writer, name)) writer.remove('parent', child);
    removeParts(writer, name);
  }
  return doomed.length;
}

/** Returns those created, and the ends that name no entity. With `createEnds` there are none of those. */
export function createRelations(
  writer: Writer,
  inputs: readonly RelationInput[],
  { createEnds = false }: { createEnds?: boolean } = {},
): { relations: Relation[]; missingEnds: string[] } {
  const checked = checkList('relations', inputs).map((input, index) => checkRelation(`relations[${index}]`, input));
  const ends = [...new Set(checked.flatMap(({ from, to }) => [from, to]))];
  if (createEnds) for (const name of ends) putEntity(writer, { name });
  const relations = checked.flatMap((relation) => putRelation(writer, relation) ?? []);
  return { relations, missingEnds: ends.filter((name) => !isActive(writer, name)) };
}

/** Creates a missing entity. Returns the hash of each insight, and of those that were new. */
export function addInsights(
  writer: Writer,
  additions: readonly { entityName: string; contents: readonly ObservationInput[] }[],
): { entityName: string; hashes: string[]; added: string[] }[] {
  return checkList('observations', additions).map(({ entityName, contents }, index) => {
    const known = new Set(upsertEntity(writer, { name: entityName }).observations.map(insightHash));
    const added: string[] = [];
    const hashes = checkObservations(`observations[${index}].contents`, contents).map((insight) => {
      const hash = insightHash(insight);
      if (!known.has(hash) && putObservation(writer, entityName, insight)) added.push(hash);
      known.add(hash);
      return hash;
    });
    return { entityName, hashes, added };
  });
}
