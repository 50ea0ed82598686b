import { CographError } from '../../support/errors.js';
import { checkList, checkName, invalid, quoted } from '../checks.js';
import { findRecord, partsOf, type RecordKind } from '../store/records.js';
import type { Writer } from '../store/writer.js';
import type { Entity } from '../types.js';
import { insertEntity, putFields, removeParts } from './entities.js';
import { childNames, makesCycle, parentChain } from './hierarchy.js';
import { isStored, requireEntity } from './presence.js';
import { putRelation, relationsTouching, removeRelation } from './relations.js';

const CARRIED: ReadonlySet<RecordKind> = new Set(['observation', 'lookup', 'occurrence', 'anchor', 'sighting']);

export interface MergeOutcome {
  entity: Entity;
  /** Duplicates that became one. */
  observationsDropped: number;
  relationsDropped: number;
}

function checkMembers(writer: Writer, entityNames: readonly string[], targetName?: string): [Entity, ...Entity[]] {
  const [first, ...rest] = [...new Set(checkList('entityNames', entityNames))].map((name) =>
    requireEntity(writer, name),
  );
  if (!first || rest.length === 0) throw invalid('entityNames', 'give at least two different names');
  if (rest.some((member) => member.personal !== first.personal)) {
    throw new CographError('CONFLICT', 'A personal entity cannot be merged with a shared one.');
  }
  if (targetName !== undefined && !entityNames.includes(targetName) && isStored(writer, targetName)) {
    const advice = 'Add it to entityNames to merge it too, or choose another name.';
    throw new CographError('CONFLICT', `targetName ${quoted(targetName)} belongs to another entity. ${advice}`);
  }
  return [first, ...rest];
}

/** Each record keeps its author and its date. */
function carryParts(writer: Writer, from: string, to: string): void {
  for (const { kind, key, value, at, origin, personal } of partsOf(writer, from)) {
    if (!CARRIED.has(kind)) continue;
    writer.put(kind, to, key, JSON.parse(value), { at, origin, personal: personal === 1, ifAbsent: true });
  }
}

/** Returns how many relations turned out to be the same as another. */
function repointRelations(writer: Writer, leaving: Set<string>, name: string): number {
  const renamed = (end: string): string => (leaving.has(end) ? name : end);
  const dropped = relationsTouching(writer, leaving).filter((relation) => {
    removeRelation(writer, relation);
    return !putRelation(writer, { ...relation, from: renamed(relation.from), to: renamed(relation.to) });
  });
  return dropped.length;
}

/** The first entity gives the type and the parent. Nothing that any member holds is lost. */
export function mergeWithCounts(writer: Writer, entityNames: readonly string[], targetName?: string): MergeOutcome {
  const members = checkMembers(writer, entityNames, targetName);
  const [first] = members;
  const name = targetName === undefined ? first.name : checkName('targetName', targetName);
  const leaving = new Set(members.map((member) => member.name).filter((member) => member !== name));
  const createdAt = members.map((member) => member.createdAt).sort()[0] ?? writer.now;
  const ratings = members.flatMap((member) => member.importance ?? []);
  const descriptions = new Set(members.flatMap((member) => member.description || []));
  const parent = parentChain(writer, first.name).find((ancestor) => ancestor !== name && !leaving.has(ancestor));

  if (!isStored(writer, name)) insertEntity(writer, { name, createdAt, personal: first.personal });
  const head = findRecord(writer, 'entity', name);
  if (head && head.at > createdAt) writer.store({ ...head, at: createdAt, clock: head.clock + 1 });
  putFields(writer, {
    name,
    entityType: first.entityType,
    description: [...descriptions].join('\n') || undefined,
    importance: ratings.length > 0 ? ratings.reduce((a, b) => Math.max(a, b)) : undefined,
    tags: members.flatMap((member) => member.tags),
  });
  writer.put('touched', name, '', writer.now);
  const relationsDropped = repointRelations(writer, leaving, name);
  writer.remove('parent', name);
  for (const member of leaving) {
    carryParts(writer, member, name);
    for (const child of childNames(writer, member)) writer.put('parent', child, '', name);
    removeParts(writer, member);
  }
  if (parent !== undefined && !makesCycle(writer, name, parent)) writer.put('parent', name, '', parent);

  const entity = requireEntity(writer, name);
  const before = members.reduce((sum, member) => sum + member.observations.length, 0);
  return { entity, observationsDropped: before - entity.observations.length, relationsDropped };
}

export const mergeEntities = (writer: Writer, entityNames: readonly string[], targetName?: string): Entity =>
  mergeWithCounts(writer, entityNames, targetName).entity;
