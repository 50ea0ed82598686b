// The memories on a note's code that it nearly repeats or contradicts.
import type { CallOptions } from '../../api/types/calls.js';
import type { MemoryItem, SimilarMemory } from '../../api/types/notes.js';
import { nameOf } from '../../files/paths.js';
import { ftsQuery, queryTerms } from '../../search/terms.js';
import { overlapFinder } from '../anchors/overlap.js';
import { matchStatements } from '../documents/beside.js';
import { statementItem } from '../documents/items.js';
import { namesWithTerms } from '../knowledge/queries/ranked.js';
import { loadEntities } from '../records/load.js';
import { kindOf, NOTE_KINDS } from '../records/naming.js';
import type { Context } from './context.js';
import { contentOf, loadItems } from './items.js';
import { likenessOf } from './likeness.js';

/** The text index picks this many, so that a save does not follow every anchor of a large memory. */
const CANDIDATES = 50;
const SHOWN = 3;

const namesOfCode = ({ anchors }: MemoryItem): string[] =>
  anchors.flatMap(({ path, symbol, table }) =>
    [path, path && nameOf(path), symbol, symbol?.split('.').at(-1), table].flatMap((name) => name || []),
  );

/** Notes before statements, each the closest first. `note` must just have been loaded, which read the documents too. */
export async function similarTo(context: Context, note: MemoryItem, call?: CallOptions): Promise<SimilarMemory[]> {
  if (note.anchors.length === 0) return [];
  const names = namesOfCode(note);
  const isAlike = (text: string): boolean => likenessOf(note.content, text, names) !== undefined;
  const worded = context.store
    .read((reader) => loadEntities(reader, namesWithTerms(reader, ftsQuery(queryTerms(note.content)), {}, CANDIDATES)))
    .filter(({ name, entityType }) => name !== note.name && NOTE_KINDS.includes(kindOf(entityType)))
    .flatMap((entity) => (isAlike(contentOf(entity)) ? entity.name : []));
  const firstOverlap = overlapFinder(note.anchors, '');
  const notes = (await loadItems(context, worded, call)).filter(({ anchors }) =>
    anchors.some((anchor) => firstOverlap(anchor) < note.anchors.length),
  );
  const statements = matchStatements(context.documents.lastSeen(), note.anchors).flatMap(({ statement }) =>
    statement.isBackground ? [] : statementItem(statement),
  );
  const closestFirst = (items: MemoryItem[]): SimilarMemory[] =>
    items
      .flatMap((item) => {
        const likeness = likenessOf(note.content, item.content, names);
        return likeness ? [{ ...item, ...likeness }] : [];
      })
      .sort((a, b) => b.similarity - a.similarity);
  return [...closestFirst(notes), ...closestFirst(statements)].slice(0, SHOWN);
}
