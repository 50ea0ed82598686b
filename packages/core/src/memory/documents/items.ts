// A statement as a memory.
import type { Anchor, MemoryItem, MemoryStatus, Place } from '../../api/types/notes.js';
import { CographError } from '../../support/errors.js';
import { idFrom } from '../records/hash.js';
import type { Statement } from './statements.js';

/** How many statements one answer about code holds. */
export const STATEMENTS_SHOWN = 5;

/** It stays the same while the statement moves within its file. */
const idOf = ({ source, lead, text }: Statement): string => idFrom(`statement ${source.path} ${lead} ${text}`);

const locationOf = ({ source }: Statement): string => `${source.path}:${source.line}`;

export function anchorOf({ path, symbol, table }: Place, status: MemoryStatus = 'current', reason?: string): Anchor {
  return { path: path ?? null, symbol: symbol ?? null, ...(table && { table }), status, ...(reason && { reason }) };
}

/** The places that it names, or else those of its heading, or the globs or the folder that its document is for. */
function placesOf({ places, under, scope }: Statement): Place[] {
  if (places.length > 0) return places;
  if (under.length > 0 || !scope) return under;
  return (scope.globs.length > 0 ? scope.globs : [scope.folder]).map((path) => ({ path }));
}

export function statementItem(statement: Statement, missing: Anchor[] = []): MemoryItem {
  const { source, lead, text, modified } = statement;
  const anchors = [...missing, ...placesOf(statement).map((place) => anchorOf(place))];
  // In the text itself, so that no reader of `content` takes it for a decision in force.
  const mark = source.status && source.status !== 'accepted' ? `[${source.status}]` : '';
  return {
    id: idOf(statement),
    name: locationOf(statement),
    kind: source.kind === 'adr' ? 'decision' : 'learning',
    content: [mark, lead, text].filter(Boolean).join(' '),
    tags: [],
    status: anchors[0]?.status ?? 'unanchored',
    anchors,
    origin: null,
    personal: false,
    createdAt: modified,
    lastModified: modified,
    source: { ...source },
  };
}

/** By its id, the start of that, or `path:line`. */
export function findStatement(statements: readonly Statement[], id: string): Statement | undefined {
  const wanted = id.trim();
  const isId = /^[\da-f-]{4,}$/i.test(wanted);
  return statements.find((one) => (isId ? idOf(one).startsWith(wanted.toLowerCase()) : locationOf(one) === wanted));
}

export const readOnly = (statement: Statement): CographError =>
  new CographError(
    'INVALID_INPUT',
    `This memory is read from ${locationOf(statement)}, so nothing was changed. Edit ${statement.source.path} to change or remove it.`,
  );

/** The user's own notes, then the first few statements. */
export const notesFirst = <Item extends MemoryItem>(memories: readonly Item[]): Item[] => [
  ...memories.filter(({ source }) => !source),
  ...memories.filter(({ source }) => source).slice(0, STATEMENTS_SHOWN),
];
