// A superseded note is an archived one, with a relation from the note that took its place. Every release knows both
// kinds of record, so it syncs, exports and stays out of answers in all of them.
import type { CallOptions } from '../../api/types/calls.js';
import type { MemoryItem, MemoryList, MemoryListOptions } from '../../api/types/notes.js';
import { CographError } from '../../support/errors.js';
import { invalid, quoted } from '../checks.js';
import { archivedNames } from '../knowledge/archive.js';
import { pageOf } from '../knowledge/pages.js';
import { requireEntity } from '../knowledge/presence.js';
import { putRelation, removeRelation, toRelation } from '../knowledge/relations.js';
import { assembleEntity } from '../records/load.js';
import { kindOf, memoryIdOf, NOTE_KINDS } from '../records/naming.js';
import { type Reader, recordsAimedAt } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import type { Context } from './context.js';
import { toItem } from './items.js';

const relationType = 'supersedes';

const successorsOf = (reader: Reader, name: string): string[] =>
  recordsAimedAt(reader, 'relation', name)
    .map(toRelation)
    .flatMap((relation) => (relation.relationType === relationType ? relation.from : []));

export function supersede(writer: Writer, name: string, oldNames: readonly string[]): void {
  if (oldNames.length === 0) return;
  const { personal } = requireEntity(writer, name);
  for (const old of oldNames) {
    const entity = assembleEntity(writer, old)?.entity;
    const id = memoryIdOf(old);
    if (old === name) throw invalid('supersedes', `${id} is this very note, and cannot supersede itself`);
    if (!entity || !NOTE_KINDS.includes(kindOf(entity.entityType)))
      throw invalid('supersedes', `${id} is not a learning, a decision or a bug`);
    if (personal && !entity.personal)
      throw invalid(
        'supersedes',
        `${id} is shared, and the team would lose it for a personal note that they never get`,
      );
    putRelation(writer, { from: name, to: old, relationType });
    writer.put('archived', old, '', writer.now, { ifAbsent: true });
    removeRelation(writer, { from: old, to: name, relationType });
  }
}

const supersededNames = (reader: Reader): string[] =>
  archivedNames(reader).filter((name) => successorsOf(reader, name).length > 0);

/** By its name, its id or the start of that, if only one has it. */
export function findSuperseded(reader: Reader, id: string): string | undefined {
  const start = id.trim().toLowerCase();
  const found = supersededNames(reader).filter((name) => name === id || (start && memoryIdOf(name).startsWith(start)));
  return found.length === 1 ? found[0] : undefined;
}

export function supersededError(reader: Reader, name: string): CographError {
  const successor = memoryIdOf(successorsOf(reader, name).at(-1) ?? '');
  const advice = `Change that one, or bring this back with \`cograph memory restore --entity ${quoted(name)}\`.`;
  return new CographError('NOT_FOUND', `This memory was superseded by ${successor}. ${advice}`);
}

export async function loadSuperseded(context: Context, names: string[], call?: CallOptions): Promise<MemoryItem[]> {
  const survey = await context.anchors.survey(names, call);
  return context.store.read((reader) =>
    names.flatMap((name) => {
      const entity = assembleEntity(reader, name)?.entity;
      const supersededBy = memoryIdOf(successorsOf(reader, name).at(-1) ?? '');
      return entity ? [{ ...toItem(entity, survey), supersededBy }] : [];
    }),
  );
}

/** Newest first. */
export async function listSuperseded(context: Context, options: MemoryListOptions): Promise<MemoryList> {
  const { kinds, tags = [] } = options;
  const isWanted = (reader: Reader, name: string): boolean => {
    const entity = assembleEntity(reader, name)?.entity;
    if (!entity || (kinds && !kinds.includes(kindOf(entity.entityType)))) return false;
    return tags.length === 0 || entity.tags.some((tag) => tags.some((one) => one.toLowerCase() === tag.toLowerCase()));
  };
  const names = context.store.read((reader) => supersededNames(reader).filter((name) => isWanted(reader, name)));
  const { items, ...position } = pageOf(names.reverse(), options);
  return { memories: await loadSuperseded(context, items, options), ...position };
}
