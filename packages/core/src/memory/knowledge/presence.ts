import type { Entity } from '../../api/types/knowledge.js';
import { CographError } from '../../support/errors.js';
import { quoted } from '../checks.js';
import { loadEntity } from '../records/load.js';
import { currentValue, type Reader } from '../records/records.js';
import { mergedInto } from './redirects.js';

/** Whether there is such an entity, archived or not. */
export const isStored = (reader: Reader, name: string): boolean => Boolean(currentValue(reader, 'entity', name));

export const isArchived = (reader: Reader, name: string): boolean =>
  Boolean(currentValue(reader, 'archived', name)) && isStored(reader, name);

export const isActive = (reader: Reader, name: string): boolean => isStored(reader, name) && !isArchived(reader, name);

function notFound(reader: Reader, name: string): CographError {
  const survivor = mergedInto(reader, name);
  if (survivor !== undefined) {
    return new CographError('NOT_FOUND', `Entity ${quoted(name)} not found: it was merged into ${quoted(survivor)}.`);
  }
  const state = isArchived(reader, name)
    ? 'is archived. Bring it back with the restore argument of archive_entities'
    : 'not found. Names are case-sensitive; search_nodes finds one, and create_entities makes one';
  return new CographError('NOT_FOUND', `Entity ${quoted(name)} ${state}.`);
}

export function requireActive(reader: Reader, name: string): void {
  if (!isActive(reader, name)) throw notFound(reader, name);
}

export function requireEntity(reader: Reader, name: string): Entity {
  const entity = loadEntity(reader, name);
  if (!entity) throw notFound(reader, name);
  return entity;
}
