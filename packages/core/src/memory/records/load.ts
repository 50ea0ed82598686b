import type { Entity, Observation } from '../../api/types/knowledge.js';
import { type LiveRecord, partsOf, type Reader, type RecordKind } from './records.js';

const AUTHORED: ReadonlySet<RecordKind> = new Set(['entity', 'type', 'description', 'observation']);

const UNDATED: ReadonlySet<RecordKind> = new Set(['archived', 'anchor', 'sighting', 'lookup']);

function applyPart(entity: Entity, { kind, key, at, value: json }: LiveRecord): void {
  const value = JSON.parse(json);
  if (kind === 'observation') entity.observations.push({ kind: 'note', tags: [], ...value, createdAt: at });
  else if (kind === 'tag') entity.tags.push(value.label ?? key);
  else if (kind === 'type') entity.entityType = value;
  else if (kind === 'description') entity.description = value;
  else if (kind === 'importance') entity.importance = value;
  else if (kind === 'parent') entity.parentId = value;
  else if (kind === 'archived') entity.archivedAt = value;
}

/** Puts an entity together from its records, archived or not. */
export function assembleEntity(
  reader: Reader,
  name: string,
  parts: LiveRecord[] = partsOf(reader, name),
): { entity: Entity; clock: number } | undefined {
  const head = parts.find((part) => part.kind === 'entity');
  if (!head) return undefined;
  const entity: Entity = {
    name,
    entityType: '',
    observations: [],
    tags: [],
    createdAt: head.at,
    lastModified: head.at,
  };
  if (head.personal) entity.personal = true;
  for (const part of parts) {
    if (!UNDATED.has(part.kind) && part.at > entity.lastModified) entity.lastModified = part.at;
    applyPart(entity, part);
    if (part.origin !== reader.origin && AUTHORED.has(part.kind)) entity.origin = part.origin;
  }
  return { entity, clock: head.clock };
}

/** An entity, unless it is unknown or archived. */
export function loadEntity(reader: Reader, name: string): Entity | undefined {
  const entity = assembleEntity(reader, name)?.entity;
  return entity?.archivedAt ? undefined : entity;
}

export function loadEntities(reader: Reader, names: readonly string[]): Entity[] {
  return names.flatMap((name) => loadEntity(reader, name) ?? []);
}

/** An observation as one string. */
export function observationText({ text, code }: Pick<Observation, 'text' | 'code'>): string {
  return text && code ? `${text}\n${code}` : text || code || '';
}

/** The description and each observation. */
export function textsOf({ description, observations }: Entity): string[] {
  const texts = observations.map(observationText);
  return description ? [description, ...texts] : texts;
}
