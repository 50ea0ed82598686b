import type { Entity } from '../../api/types/knowledge.js';
import { CographError } from '../../support/errors.js';
import { checkList, checkName, invalid, quoted } from '../checks.js';
import { findRecord } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { carryRecords } from './carry.js';
import { insertEntity, putFields } from './entities.js';
import { makesCycle, parentChain } from './hierarchy.js';
import { isStored, requireEntity } from './presence.js';
import { putRedirect } from './redirects.js';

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

function redirect(writer: Writer, name: string, survivor: string): void {
  const head = findRecord(writer, 'entity', name);
  if (head) putRedirect(writer, head, survivor, { clock: writer.nextClock(), origin: writer.origin, at: writer.now });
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
  });
  writer.put('touched', name, '', writer.now);
  for (const member of [name, ...leaving]) writer.remove('parent', member);
  const survivors = new Map([...leaving].map((member) => [member, name]));
  for (const member of leaving) redirect(writer, member, name);
  const relationsDropped = carryRecords(writer, survivors, (clock) => writer.nextClock(clock));
  writer.reworded.add(name);
  if (parent !== undefined && !makesCycle(writer, name, parent)) writer.put('parent', name, '', parent);

  const entity = requireEntity(writer, name);
  const before = members.reduce((sum, member) => sum + member.observations.length, 0);
  return { entity, observationsDropped: before - entity.observations.length, relationsDropped };
}

export const mergeEntities = (writer: Writer, entityNames: readonly string[], targetName?: string): Entity =>
  mergeWithCounts(writer, entityNames, targetName).entity;
