import type { MemoryKind } from '../../api/types/notes.js';
import { idFrom } from './hash.js';

/** The entity type that each kind of memory is stored under. */
export const TYPE_OF_KIND = {
  learning: 'Learning',
  decision: 'Decision',
  bug: 'Bug',
  session: 'Session',
  error: 'Error',
  fix: 'Pattern',
  checkpoint: 'Checkpoint',
} as const;

/** The kinds that are one text, which a user saves and may rewrite. */
export const NOTE_KINDS: readonly string[] = ['learning', 'decision', 'bug'];

const KIND_OF_TYPE = new Map(Object.entries(TYPE_OF_KIND).map(([kind, type]) => [type.toLowerCase(), kind]));
const NAME_WITH_ID = /^(?:learning|decision|bug|session|checkpoint):([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

export const kindOf = (entityType: string): MemoryKind =>
  (KIND_OF_TYPE.get(entityType.toLowerCase()) as MemoryKind | undefined) ?? 'entity';

export const memoryIdOf = (name: string): string => NAME_WITH_ID.exec(name)?.[1] ?? idFrom(name);

/** Whether we made the name up, so that it tells a reader nothing. */
export const isGeneratedName = (name: string): boolean =>
  NAME_WITH_ID.test(name) || /^(?:error:[\da-f]{12}|fix-pattern-[\da-f]{8})$/.test(name);
