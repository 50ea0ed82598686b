// The library's calls on notes, with the statements of documents added after the notes.
import type { CallOptions } from '../../api/types/calls.js';
import type { MemoryAudit, MemoryItem, Place, RecallOptions, Recollection } from '../../api/types/notes.js';
import type { Context } from '../notes/context.js';
import { auditMemories, memoriesAt } from '../notes/listing.js';
import { RECALLED_BY_DEFAULT, recall } from '../notes/recall.js';
import { statementsAt } from './beside.js';
import { recallStatements } from './recall.js';

export async function allAt(context: Context, places: readonly Place[], call?: CallOptions): Promise<MemoryItem[]> {
  if (places.length === 0) return [];
  const [notes, statements] = await context.documents.after(() => memoriesAt(context, places, call), call);
  return [...notes, ...statementsAt(statements, places)];
}

export async function recallAll(context: Context, topic: string, options: RecallOptions = {}): Promise<Recollection> {
  // A statement has no tags.
  if (options.tags?.length) return recall(context, topic, options);
  const [{ memories, notices }, statements] = await context.documents.after(
    () => recall(context, topic, options),
    options,
  );
  const room = (options.limit ?? RECALLED_BY_DEFAULT) - memories.length;
  return { memories: [...memories, ...recallStatements(statements, topic, room)], notices };
}

export async function auditAll(context: Context, call?: CallOptions): Promise<MemoryAudit> {
  const { documents, warn } = context;
  const [notes, statements] = await documents.after(() => auditMemories(context, call), call);
  if (!documents.read || statements.length === 0) return notes;
  const { checked, memories } = await (await import('./audit.js')).auditStatements(documents.read, warn, call);
  const [missing, others] = [true, false].map((is) =>
    notes.memories.filter(({ status }) => (status === 'missing') === is),
  );
  return { checked: notes.checked + checked, memories: [...(missing ?? []), ...memories, ...(others ?? [])] };
}

/** For a query that has just read the index through `documents.read`, and so need not look at the tree again. */
export function asLastSeen(context: Context): Context {
  const { documents } = context;
  return { ...context, documents: { ...documents, after: async (work) => [await work(), documents.lastSeen()] } };
}
