import type { TagChange } from '../../api/types/knowledge.js';
import { checkImportance, checkList, checkName, invalid } from '../checks.js';
import { readValue, recordsAimedAt, recordsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { resolveTag, spellingsOf, tagKey } from './aliases.js';
import { isActive, isStored, requireActive } from './presence.js';

export function checkTags(field: string, tags: readonly string[]): string[] {
  return checkList(field, tags)
    .map((tag, index) => checkName(`${field}[${index}]`, tag).trim())
    .filter(Boolean);
}

/** Adds tags exactly as spelt. Only a learning shows them in their own case. */
export function putTags(writer: Writer, name: string, tags: readonly string[], at?: string): string[] {
  const keepsCase = tags.length > 0 && readValue(writer, 'type', name) === 'Learning';
  return tags.flatMap((tag) => {
    const key = tagKey(tag);
    const value = keepsCase && tag !== key ? { label: tag } : {};
    return writer.put('tag', name, key, value, { at, ifAbsent: true }) ? [key] : [];
  });
}

/** The tags with each alias replaced by its target. */
export function canonicalTags(writer: Writer, tags: readonly string[], field = 'tags'): string[] {
  return checkTags(field, tags).map((tag) => {
    const resolved = resolveTag(writer, tag);
    return resolved === tagKey(tag) ? tag : resolved;
  });
}

export function addTags(writer: Writer, entityName: string, tags: readonly string[]): TagChange {
  requireActive(writer, entityName);
  return { entityName, addedTags: putTags(writer, entityName, canonicalTags(writer, tags)) };
}

/** Unknown entities are left out. */
export function addTagsToMany(writer: Writer, entityNames: readonly string[], tags: readonly string[]): TagChange[] {
  const known = [...new Set(checkList('entityNames', entityNames))].filter((name) => isActive(writer, name));
  return known.map((name) => addTags(writer, name, tags));
}

export function removeTags(
  writer: Writer,
  entityName: string,
  tags: readonly string[],
): { entityName: string; removedTags: string[] } {
  requireActive(writer, entityName);
  const spellings = [...spellingsOf(writer, checkTags('tags', tags))];
  return { entityName, removedTags: spellings.filter((tag) => writer.remove('tag', entityName, tag)) };
}

export function setTags(writer: Writer, name: string, tags: readonly string[], at?: string): void {
  const wanted = new Set(tags.map(tagKey));
  for (const { key } of recordsOf(writer, 'tag', name)) if (!wanted.has(key)) writer.remove('tag', name, key);
  putTags(writer, name, tags, at);
}

/** Turns each of `oldTags` into `newTag` on every entity. */
export function replaceTags(
  writer: Writer,
  oldTags: readonly string[],
  newTag: string,
): { affectedEntities: string[]; count: number } {
  const target = resolveTag(writer, checkName('newTag', newTag));
  if (!target) throw invalid('newTag', 'must not be empty');
  const affected = new Set<string>();
  for (const tag of checkTags('oldTags', oldTags).map(tagKey)) {
    for (const { owner } of recordsAimedAt(writer, 'tag', tag)) {
      if (!isStored(writer, owner)) continue;
      if (tag !== target) writer.remove('tag', owner, tag);
      putTags(writer, owner, [target]);
      affected.add(owner);
    }
  }
  return { affectedEntities: [...affected], count: affected.size };
}

export function setImportance(
  writer: Writer,
  entityName: string,
  importance: number,
): { entityName: string; importance: number } {
  requireActive(writer, entityName);
  writer.put('importance', entityName, '', checkImportance('importance', importance));
  return { entityName, importance };
}
