import type { Entity, EntityPage, GraphPage, Paging } from '../../api/types/knowledge.js';
import { CographError } from '../../support/errors.js';
import { quoted } from '../checks.js';
import { loadEntities } from '../records/load.js';
import { type Reader, readValue, recordsAimedAt, recordsOfKind } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { activeNames, entityPage, graphPage } from './pages.js';
import { isActive, requireActive, requireEntity } from './presence.js';

/** Nearest first. Two clones can each make half of a cycle, so no walk trusts that there is none. */
export function parentChain(reader: Reader, name: string): string[] {
  const chain = new Set<string>();
  let parent = readValue<string>(reader, 'parent', name);
  while (parent !== undefined && !chain.has(parent)) {
    chain.add(parent);
    parent = readValue<string>(reader, 'parent', parent);
  }
  return [...chain];
}

export const childNames = (reader: Reader, name: string): string[] =>
  recordsAimedAt(reader, 'parent', name).map(({ owner }) => owner);

export function makesCycle(reader: Reader, name: string, parent: string): boolean {
  // Nothing leads back to an entity without children, which spares a long chain from being walked for each link.
  return parent === name || (childNames(reader, name).length > 0 && parentChain(reader, parent).includes(name));
}

export function putParent(writer: Writer, name: string, parent: string, at?: string): void {
  if (makesCycle(writer, name, parent)) {
    throw new CographError('CONFLICT', `${quoted(parent)} cannot be the parent of ${quoted(name)}: that is a cycle.`);
  }
  writer.put('parent', name, '', parent, { at });
}

/** Null detaches. */
export function setParent(writer: Writer, entityName: string, parentName: string | null): Entity {
  requireActive(writer, entityName);
  if (parentName === null) {
    writer.remove('parent', entityName);
  } else {
    requireActive(writer, parentName);
    putParent(writer, entityName, parentName);
  }
  return requireEntity(writer, entityName);
}

function ancestorNames(reader: Reader, name: string): string[] {
  requireActive(reader, name);
  const chain = parentChain(reader, name);
  const end = chain.findIndex((ancestor) => ancestor === name || !isActive(reader, ancestor));
  return end < 0 ? chain : chain.slice(0, end);
}

/** The entity, then its descendants breadth first. */
function subtreeNames(reader: Reader, name: string): string[] {
  requireActive(reader, name);
  const found = new Set([name]);
  for (const member of found) {
    for (const child of childNames(reader, member)) if (isActive(reader, child)) found.add(child);
  }
  return [...found];
}

export const parentOf = (reader: Reader, name: string): Entity | null =>
  loadEntities(reader, ancestorNames(reader, name).slice(0, 1))[0] ?? null;

export const depthOf = (reader: Reader, name: string): number => ancestorNames(reader, name).length;

export const ancestorsOf = (reader: Reader, name: string, paging?: Paging): EntityPage =>
  entityPage(reader, ancestorNames(reader, name), paging);

export function childrenOf(reader: Reader, name: string, paging?: Paging): EntityPage {
  requireActive(reader, name);
  const children = childNames(reader, name).filter((child) => isActive(reader, child));
  return entityPage(reader, children, paging);
}

export const descendantsOf = (reader: Reader, name: string, paging?: Paging): EntityPage =>
  entityPage(reader, subtreeNames(reader, name).slice(1), paging);

export const subtreeOf = (reader: Reader, name: string, paging?: Paging): GraphPage =>
  graphPage(reader, subtreeNames(reader, name), { ...paging, ends: 'both' });

/** An entity whose parent is gone counts as a root. */
export function rootEntities(reader: Reader, paging?: Paging): EntityPage {
  const names = activeNames(reader);
  const active = new Set(names);
  const parented = recordsOfKind(reader, 'parent').filter(({ value }) => active.has(JSON.parse(value)));
  const children = new Set(parented.map(({ owner }) => owner));
  const roots = names.filter((name) => !children.has(name));
  return entityPage(reader, roots, paging);
}
