// From an id to what it means: a stored memory, a superseded note, or a statement in a document.
import type { CallOptions } from '../../api/types/calls.js';
import type { MemoryItem } from '../../api/types/notes.js';
import { CographError } from '../../support/errors.js';
import { findStatement, readOnly, statementItem } from '../documents/items.js';
import type { Statement } from '../documents/statements.js';
import type { Context } from './context.js';
import { loadItem, nameOfId } from './items.js';
import { findSuperseded, loadSuperseded, supersededError } from './superseded.js';

type Meaning = { name: string; isSuperseded: boolean } | { statement: Statement };

async function meaningOf({ store, documents }: Context, id: string, call?: CallOptions): Promise<Meaning> {
  try {
    return { name: store.read((reader) => nameOfId(reader, id)), isSuperseded: false };
  } catch (error) {
    if (!(error instanceof CographError) || error.code !== 'NOT_FOUND') throw error;
    const name = store.read((reader) => findSuperseded(reader, id));
    if (name) return { name, isSuperseded: true };
    const statement = findStatement(await documents.current(call), id);
    if (statement) return { statement };
    throw error;
  }
}

export async function getMemory(context: Context, id: string, call?: CallOptions): Promise<MemoryItem> {
  const meaning = await meaningOf(context, id, call);
  if ('statement' in meaning) return statementItem(meaning.statement);
  const [superseded] = meaning.isSuperseded ? await loadSuperseded(context, [meaning.name], call) : [];
  return superseded ?? loadItem(context, meaning.name, call);
}

/** The name of a stored memory, superseded or not. A statement is refused, with the file to edit. */
export async function storedName(context: Context, id: string, call?: CallOptions): Promise<string> {
  const meaning = await meaningOf(context, id, call);
  if ('statement' in meaning) throw readOnly(meaning.statement);
  return meaning.name;
}

/** As `storedName`, but a superseded note is refused too: a change to it would be seen by nobody. */
export async function activeName(context: Context, id: string, call?: CallOptions): Promise<string> {
  const meaning = await meaningOf(context, id, call);
  if ('statement' in meaning) throw readOnly(meaning.statement);
  if (meaning.isSuperseded) throw context.store.read((reader) => supersededError(reader, meaning.name));
  return meaning.name;
}
