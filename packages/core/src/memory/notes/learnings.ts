import type { CallOptions } from '../../api/types/calls.js';
import type { MemoryItem, MemoryUpdate, NewMemory, SavedMemory, UpdatedMemory } from '../../api/types/notes.js';
import { anchorsForTargets } from '../anchors/attach.js';
import type { Followed } from '../anchors/follow.js';
import { addAnchor, addVersion, anchorsOf, type NewAnchor, placeText, removeAnchor } from '../anchors/records.js';
import type { Tree } from '../anchors/tree.js';
import { checkFilled, checkList, checkName, invalid } from '../checks.js';
import { deleteEntities, putEntity } from '../knowledge/entities.js';
import { checkObservation, setObservations } from '../knowledge/observations.js';
import { isStored, requireEntity } from '../knowledge/presence.js';
import { canonicalTags, setTags } from '../knowledge/tags.js';
import { idFrom, randomId } from '../records/hash.js';
import { assembleEntity, textsOf } from '../records/load.js';
import { kindOf, memoryIdOf, NOTE_KINDS, TYPE_OF_KIND } from '../records/naming.js';
import { recordsAimedAt, recordsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import type { Context } from './context.js';
import { contentOf, loadItem } from './items.js';
import { activeName, storedName } from './lookup.js';
import { similarTo } from './similar.js';
import { loadSuperseded, supersede } from './superseded.js';

/** The same for the same words in any store, so that two clones that save one thing end up with one memory. */
export const contentKey = (kind: string, content: string): string =>
  idFrom(`${kind} ${content.trim().replace(/\s+/g, ' ')}`);

/** Saves a learning, a decision or a bug, unless it is known. */
export function putNote(
  writer: Writer,
  { content: given, kind = 'learning', tags, personal = false }: Omit<NewMemory, 'anchors'>,
  anchors: NewAnchor[],
): { name: string; created: boolean } {
  if (!NOTE_KINDS.includes(kind)) throw invalid('kind', `must be ${NOTE_KINDS.join(', ')}`);
  const content = checkFilled('content', given);
  const key = contentKey(kind, content);
  const known = recordsAimedAt(writer, 'lookup', key).find(({ owner }) => {
    const entity = assembleEntity(writer, owner)?.entity;
    return (
      entity && Boolean(entity.personal) === personal && textsOf(entity).some((text) => contentKey(kind, text) === key)
    );
  });
  // A personal note gets a name of its own, so that it can never merge with a teammate's.
  const name = known?.owner ?? `${kind}:${personal || isStored(writer, `${kind}:${key}`) ? randomId() : key}`;
  putEntity(
    writer,
    known ? { name, tags } : { name, tags, personal, entityType: TYPE_OF_KIND[kind], observations: [content] },
  );
  writer.put('lookup', name, key, {});
  for (const anchor of anchors) addAnchor(writer, name, anchor);
  return { name, created: !known };
}

async function namesToSupersede(context: Context, ids: NewMemory['supersedes'], call?: CallOptions): Promise<string[]> {
  const names = new Set<string>();
  for (const id of checkList('supersedes', typeof ids === 'string' ? [ids] : (ids ?? [])))
    names.add(await storedName(context, checkName('supersedes', id), call));
  return [...names];
}

/** A note that names no code takes over that of the notes which it supersedes, so that this code is not left with none. */
async function loadSuccessor(context: Context, name: string, old: string[], call?: CallOptions): Promise<MemoryItem> {
  const item = await loadItem(context, name, call);
  if (item.anchors.length > 0 || old.length === 0) return item;
  const places = (await loadSuperseded(context, old, call)).flatMap(({ anchors }) => anchors);
  const targets = places.filter(({ status }) => status !== 'missing').map(placeText);
  const anchors = await context.anchors.prepare('anchors', targets, call, context.warn);
  if (anchors.length === 0) return item;
  context.store.write((writer) => {
    for (const anchor of anchors) addAnchor(writer, name, anchor);
  });
  return loadItem(context, name, call);
}

export async function addMemory(context: Context, input: NewMemory, call?: CallOptions): Promise<SavedMemory> {
  checkFilled('content', input.content);
  const old = await namesToSupersede(context, input.supersedes, call);
  const anchors = await context.anchors.prepare('anchors', input.anchors ?? [], call);
  const { name, created } = context.store.write((writer) => {
    const note = putNote(writer, input, anchors);
    supersede(writer, note.name, old);
    return note;
  });
  const item = await loadSuccessor(context, name, old, call);
  return { ...item, created, similar: await similarTo(context, item, call), superseded: old.map(memoryIdOf) };
}

function rewrite(writer: Writer, name: string, content: string): void {
  const kind = kindOf(requireEntity(writer, name).entityType);
  if (!NOTE_KINDS.includes(kind)) {
    // Its observations are a record of their own, which one sentence must not wipe out.
    if (kind === 'entity')
      throw invalid('content', 'this memory is an entity: change it with add_observations and delete_observations');
    writer.put('description', name, '', content);
    return;
  }
  setObservations(writer, name, [checkObservation('content', content)]);
  for (const { key } of recordsOf(writer, 'lookup', name)) writer.remove('lookup', name, key);
  writer.put('lookup', name, contentKey(kind, content), {});
}

/** Returns the places of the anchors that had to go. */
function confirmAnchors(writer: Writer, tree: Tree, followed: Followed[]): string[] {
  return followed.flatMap(({ anchor, status, found }) => {
    if (found) addVersion(writer, anchor.owner, anchor.key, { ...tree.forKeeping(found), confirmed: true });
    if (status !== 'missing') return [];
    removeAnchor(writer, anchor);
    return [placeText(anchor.versions[0] ?? anchor.place)];
  });
}

/** Applies any changes, and confirms the memory: it holds for its code as that is now. */
export async function updateMemory(
  context: Context,
  id: string,
  { content, tags, anchors: targets, supersedes }: MemoryUpdate = {},
  call?: CallOptions,
): Promise<UpdatedMemory> {
  const { store, anchors } = context;
  const name = await activeName(context, id, call);
  const old = await namesToSupersede(context, supersedes, call);
  const update = (tree: Tree | undefined): string[] => {
    const wanted = targets && anchorsForTargets(tree, 'anchors', targets);
    const followed = anchors.surveyIn(tree, [name]).byOwner.get(name) ?? [];
    return store.write((writer) => {
      requireEntity(writer, name);
      if (content !== undefined) rewrite(writer, name, checkFilled('content', content));
      if (tags) setTags(writer, name, canonicalTags(writer, tags));
      const dropped = tree ? confirmAnchors(writer, tree, followed) : [];
      for (const anchor of wanted ? anchorsOf(writer, name) : []) if (!anchor.mention) removeAnchor(writer, anchor);
      for (const anchor of wanted ?? []) addAnchor(writer, name, anchor);
      supersede(writer, name, old);
      return dropped;
    });
  };
  const dropped = await anchors.inTree(targets !== undefined || anchors.hasWork([name]), update, call);
  const item = await loadSuccessor(context, name, old, call);
  const similar = content === undefined ? [] : await similarTo(context, item, call);
  return { ...item, dropped, similar, superseded: old.map(memoryIdOf) };
}

export async function forgetMemory(
  context: Context,
  id: string,
  call?: CallOptions,
): Promise<{ id: string; content: string }> {
  const name = await storedName(context, id, call);
  return context.store.write((writer) => {
    // A superseded note is archived, and can be forgotten all the same.
    const entity = assembleEntity(writer, name)?.entity ?? requireEntity(writer, name);
    deleteEntities(writer, [name]);
    return { id: memoryIdOf(name), content: contentOf(entity) };
  });
}
