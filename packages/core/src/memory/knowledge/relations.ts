import type { Relation, RelationInput, RelationKey } from '../../api/types/knowledge.js';
import { checkDate, checkList, checkName, invalid, optional } from '../checks.js';
import { type LiveRecord, type Reader, recordsAimedAt, recordsOf, recordsOfKind } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { isStored } from './presence.js';

const keyOf = ({ to, relationType }: RelationKey): string => JSON.stringify([to, relationType]);

/** Meant to be from 0 to 1, but AgentMemory takes any number, so its clients and files hold any. */
export function checkConfidence(field: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw invalid(field, 'must be a number');
}

export function toRelation({ owner, key, value, at }: Pick<LiveRecord, 'owner' | 'key' | 'value' | 'at'>): Relation {
  const [to, relationType] = JSON.parse(key);
  return { from: owner, to, relationType, createdAt: at, lastModified: at, ...JSON.parse(value) };
}

export function checkRelation(field: string, input: RelationInput): RelationInput {
  return {
    from: checkName(`${field}.from`, input.from),
    to: checkName(`${field}.to`, input.to),
    relationType: checkName(`${field}.relationType`, input.relationType),
    confidence: optional(checkConfidence, `${field}.confidence`, input.confidence),
    source: optional(checkName, `${field}.source`, input.source),
    createdAt: optional(checkDate, `${field}.createdAt`, input.createdAt),
    lastModified: optional(checkDate, `${field}.lastModified`, input.lastModified),
  };
}

/** Adds a relation, and returns it unless it was there. */
export function putRelation(writer: Writer, input: RelationInput): Relation | undefined {
  const { from, confidence, source, createdAt = writer.now } = input;
  const lastModified = input.lastModified === createdAt ? undefined : input.lastModified;
  const [key, value] = [keyOf(input), { confidence, source, lastModified }];
  if (!writer.put('relation', from, key, value, { at: createdAt, ifAbsent: true })) return undefined;
  return toRelation({ owner: from, key, value: JSON.stringify(value), at: createdAt });
}

export const removeRelation = (writer: Writer, relation: RelationKey): boolean =>
  writer.remove('relation', relation.from, keyOf(relation));

/** Returns how many went. */
export function deleteRelations(writer: Writer, relations: readonly RelationKey[]): number {
  const deleted = checkList('relations', relations).filter((relation) => removeRelation(writer, relation));
  for (const name of new Set(deleted.flatMap(({ from, to }) => [from, to]))) {
    if (isStored(writer, name)) writer.put('touched', name, '', writer.now);
  }
  return deleted.length;
}

/** The relations from or to any of the names, once each, oldest first. */
export function relationRecordsTouching(reader: Reader, names: Iterable<string>): LiveRecord[] {
  const ends = new Set(names);
  const records = [...ends].flatMap((name) => [
    ...recordsOf(reader, 'relation', name),
    ...recordsAimedAt(reader, 'relation', name).filter(({ owner }) => !ends.has(owner)),
  ]);
  return records.sort((a, b) => a.clock - b.clock);
}

export const relationsTouching = (reader: Reader, names: Iterable<string>): Relation[] =>
  relationRecordsTouching(reader, names).map(toRelation);

export const allRelations = (reader: Reader): Relation[] => recordsOfKind(reader, 'relation').map(toRelation);
