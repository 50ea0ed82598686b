// How entities and relations look in answers. Each server that we stand in for has its own spelling.
import type { Entity, Observation, Relation } from '@cograph/core';
import { insightHash, observationText } from '@cograph/core/internal';

export const COMPAT_SERVERS = ['official', 'enhanced', 'agentmemory'] as const;

/** Whose side of each clash to take. `cograph` is the superset of the three. */
export type Dialect = (typeof COMPAT_SERVERS)[number] | 'cograph';

function insightOnWire(observation: Observation): object {
  const {
    kind,
    text = null,
    code = null,
    language = null,
    tags,
    source = null,
    metadata = {},
    createdAt,
  } = observation;
  return { kind, text, code, language, tags, source, metadata, created_at: createdAt, hash: insightHash(observation) };
}

function saysMoreThanText({ kind, text: _text, tags, createdAt: _createdAt, ...rest }: Observation): boolean {
  return kind !== 'note' || tags.length > 0 || Object.keys(rest).length > 0;
}

export function entityOnWire(entity: Entity, dialect: Dialect): object {
  const { name, entityType, description, tags, importance, parentId, createdAt, lastModified, origin } = entity;
  if (dialect === 'agentmemory') {
    const observations = entity.observations.map(insightOnWire);
    return { name, entity_type: entityType, tags, description: description ?? null, observations, origin };
  }
  const official = { name, entityType, observations: entity.observations.map(observationText) };
  if (dialect === 'official') return official;
  const enhanced = {
    ...official,
    createdAt,
    lastModified,
    tags: tags.length > 0 ? tags : undefined,
    importance,
    parentId,
  };
  if (dialect === 'enhanced') return enhanced;
  const insights = entity.observations.filter(saysMoreThanText);
  return { ...enhanced, description, insights: insights.length > 0 ? insights : undefined, origin };
}

export function relationOnWire(relation: Relation, dialect: Dialect): object {
  const { from, to, relationType, createdAt, lastModified, confidence = null, source = null } = relation;
  if (dialect === 'official') return { from, to, relationType };
  if (dialect === 'enhanced') return { from, to, relationType, createdAt, lastModified };
  return dialect === 'agentmemory' ? { from, to, relation_type: relationType, confidence, source } : relation;
}
