import type { TagAlias, TagAliasInput } from '../../api/types/knowledge.js';
import { CographError } from '../../support/errors.js';
import { checkDate, checkName, checkText, invalid, optional, quoted } from '../checks.js';
import { type Reader, readValue, recordsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';

export const tagKey = (tag: string): string => tag.trim().toLowerCase();

/** The tag that an alias stands for, or the tag itself in lower case. */
export function resolveTag(reader: Reader, tag: string): string {
  return readValue<TagAlias>(reader, 'alias', '', tagKey(tag))?.canonical ?? tagKey(tag);
}

export function listAliases(reader: Reader): TagAlias[] {
  return recordsOf(reader, 'alias', '').map(({ key, value, at }) => ({
    alias: key,
    ...JSON.parse(value),
    createdAt: at,
  }));
}

export function aliasesOf(reader: Reader, tag: string): string[] {
  return listAliases(reader).flatMap(({ alias, canonical }) => (canonical === tagKey(tag) ? [alias] : []));
}

/** Every spelling of the tags, since an entity may have been tagged before an alias was made. */
export function spellingsOf(reader: Reader, tags: readonly string[]): Set<string> {
  const canonical = new Set(tags.map((tag) => resolveTag(reader, tag)));
  const aliases = listAliases(reader).filter((alias) => canonical.has(alias.canonical));
  return new Set([...canonical, ...aliases.map(({ alias }) => alias)]);
}

export function addAlias(writer: Writer, input: TagAliasInput): TagAlias {
  const alias = tagKey(checkName('alias', input.alias));
  const canonical = resolveTag(writer, checkName('canonical', input.canonical));
  const description = optional(checkText, 'description', input.description);
  const createdAt = optional(checkDate, 'createdAt', input.createdAt) ?? writer.now;
  if (!alias || !canonical) throw invalid(alias ? 'canonical' : 'alias', 'must not be empty');
  if (resolveTag(writer, alias) !== alias) {
    throw new CographError('CONFLICT', `${quoted(alias)} is already an alias. Remove it first.`);
  }
  if (alias === canonical || aliasesOf(writer, alias).length > 0) {
    throw new CographError('CONFLICT', `${quoted(alias)} is the target of an alias, so it cannot be one itself.`);
  }
  writer.put('alias', '', alias, { canonical, description }, { at: createdAt });
  return { alias, canonical, ...(description !== undefined && { description }), createdAt };
}

export const removeAlias = (writer: Writer, alias: string): boolean => writer.remove('alias', '', tagKey(alias));
