import type { CallOptions } from '../../api/types/calls.js';
import type { Entity } from '../../api/types/knowledge.js';
import type { Anchor, MemoryItem, MemoryStatus, Place } from '../../api/types/notes.js';
import { CographError } from '../../support/errors.js';
import type { Followed } from '../anchors/follow.js';
import { placeText } from '../anchors/records.js';
import type { Survey } from '../anchors/tracker.js';
import { toRoot } from '../anchors/tree.js';
import { checkName, quoted } from '../checks.js';
import { isActive } from '../knowledge/presence.js';
import { loadEntities, textsOf } from '../records/load.js';
import { isGeneratedName, kindOf, memoryIdOf } from '../records/naming.js';
import type { Reader } from '../records/records.js';
import type { Context } from './context.js';

export const WORST_FIRST: readonly MemoryStatus[] = ['missing', 'changed', 'moved', 'current', 'unanchored'];

function reasonFor({ anchor, status, found }: Followed, show: (place: Place) => string): string | undefined {
  const home = anchor.versions.find(({ confirmed }) => confirmed) ?? anchor.place;
  if (status === 'unanchored') return 'it could not be checked against the code';
  const { table, symbol } = anchor.place;
  if (status === 'missing')
    return table ? `no code uses this ${symbol ? 'column' : 'table'} now` : 'it is not in the working tree';
  if (status === 'moved') return `it was ${show(home)}`;
  if (status === 'current')
    return found?.symbol && !found.fingerprint ? 'outside this root, so only its file was checked' : undefined;
  return found && placeText(found) !== placeText(home)
    ? `it was ${show(home)}, and its code has changed`
    : 'its code has changed';
}

function toAnchor(followed: Followed, prefix: string): Anchor {
  const { anchor, status, found } = followed;
  const fromRoot = ({ path, symbol }: Place): Pick<Anchor, 'path' | 'symbol'> => ({
    path: path ? toRoot(prefix, path) : null,
    symbol: symbol ?? null,
  });
  const reason = reasonFor(followed, (place) => placeText(fromRoot(place)));
  const { table } = anchor.place;
  return {
    ...fromRoot(found ?? anchor.versions[0] ?? anchor.place),
    ...(table && { table }),
    status,
    ...(reason && { reason }),
  };
}

/** An entity's anchors, worst first and once for each place. */
export function anchorsIn({ byOwner, prefix }: Survey, name: string): Anchor[] {
  const anchors = (byOwner.get(name) ?? []).map((followed) => toAnchor(followed, prefix));
  anchors.sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  return anchors.filter(
    (anchor, index) => anchors.findIndex((other) => placeText(other) === placeText(anchor)) === index,
  );
}

export function contentOf(entity: Entity, texts: string[] = textsOf(entity)): string {
  if (isGeneratedName(entity.name)) return texts.join('\n');
  return texts.length > 0 ? `${entity.name}: ${texts.join('\n')}` : entity.name;
}

export function toItem(entity: Entity, survey: Survey): MemoryItem {
  const { name, entityType, tags, origin = null, personal = false, createdAt, lastModified } = entity;
  const anchors = anchorsIn(survey, name);
  const status = anchors[0]?.status ?? 'unanchored';
  const [id, kind, content] = [memoryIdOf(name), kindOf(entityType), contentOf(entity)];
  return { id, name, kind, content, tags, status, anchors, origin, personal, createdAt, lastModified };
}

/** The entities as memories, with their status worked out against the working tree. */
export async function loadItems(
  { store, anchors }: Context,
  names: string[],
  call?: CallOptions,
): Promise<MemoryItem[]> {
  const survey = await anchors.survey(names, call);
  return store.read((reader) => loadEntities(reader, names)).map((entity) => toItem(entity, survey));
}

const notFound = (id: string): CographError =>
  new CographError('NOT_FOUND', `No memory has the id ${quoted(id)}. recall and \`cograph memory list\` show ids.`);

export async function loadItem(context: Context, name: string, call?: CallOptions): Promise<MemoryItem> {
  const [item] = await loadItems(context, [name], call);
  if (!item) throw notFound(memoryIdOf(name));
  return item;
}

/** The entity that an id, the start of one, or an entity's name means. */
export function nameOfId(reader: Reader, id: string): string {
  if (isActive(reader, checkName('id', id))) return id;
  const prefix = id.trim().toLowerCase();
  const [first, ...others] = reader.db
    .sql<{ name: string; id: string }>(
      'SELECT name, id FROM catalog WHERE id >= ? AND id < ? AND +archived = 0 LIMIT 5',
    )
    .all(prefix, `${prefix}~`);
  if (!first || !prefix) throw notFound(id);
  if (others.length === 0) return first.name;
  const ids = [first, ...others].map((row) => row.id).join(', ');
  throw new CographError('AMBIGUOUS', `Several ids begin with ${quoted(id)}: ${ids}. Give more of it.`);
}
