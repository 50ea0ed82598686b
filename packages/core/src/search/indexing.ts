// What the indexer stores for search. The text itself stays in the working tree.
import type { Snapshot } from '../index/snapshot.js';
import type { PlacedSymbol, PreparedChunks } from '../index/store/chunks.js';
import { NAME_MARK } from '../index/store/chunks.js';
import { type Chunk, isHead, linesIn } from './chunks/chunk.js';
import { splitIntoChunks } from './chunks/split.js';
import { type FileRole, roleOf } from './file-roles.js';
import { identifierParts, termsOf, termText } from './terms.js';

/** How much of a file is searched, so that lock files and data dumps swamp neither the index nor the answers. */
const SEARCHED_CHARACTERS: Partial<Record<FileRole, number>> = { generated: 500, data: 32_000 };

type OutlineRow = [key: string, startLine: number, endLine: number, ...owner: (string | number)[]];

function encodeChunk({ key, startLine, endLine, owner }: Chunk): OutlineRow {
  if (!owner) return [key, startLine, endLine];
  const name = owner.name === key ? '' : owner.name;
  return [key, startLine, endLine, name, owner.kind, owner.headLine, owner.startLine, owner.endLine];
}

export function chunksOfFile(snapshot: Snapshot, fileId: number): Chunk[] {
  return (JSON.parse(snapshot.chunks.outline(fileId) ?? '[]') as OutlineRow[]).map(
    ([key, startLine, endLine, name, kind, ...at]) => {
      const owner = kind && { name: name || key, kind, headLine: at[0], startLine: at[1], endLine: at[2] };
      return { key, startLine, endLine, owner } as Chunk;
    },
  );
}

function searchedPart(path: string, text: string): string {
  const limit = SEARCHED_CHARACTERS[roleOf(path)] ?? text.length;
  return text.length <= limit ? text : text.slice(0, text.lastIndexOf('\n', limit) + 1 || limit);
}

function declaredName(chunk: Chunk): string {
  if (!chunk.owner || !isHead(chunk)) return '';
  const { name, kind } = chunk.owner;
  return kind === 'section' ? name : name.slice(name.lastIndexOf('.') + 1);
}

/** Runs wherever the file is parsed. */
export function prepareChunks(path: string, text: string, symbols?: readonly PlacedSymbol[]): PreparedChunks {
  const lines = searchedPart(path, text).split('\n');
  const chunks = splitIntoChunks(path, lines, symbols);
  const sizes: number[] = [];
  const terms = chunks.map((chunk) => {
    const name = declaredName(chunk);
    // A method's text rarely names its class, nor a later window its function.
    const body = termText(`${chunk.owner?.name ?? ''}\n${linesIn(lines, chunk).join('\n')}`);
    sizes.push(body.length, identifierParts(name).length);
    return name ? [body, ...new Set(termsOf(name))].join(` ${NAME_MARK}`) : body;
  });
  return { terms, sizes: sizes.join(), outline: JSON.stringify(chunks.map(encodeChunk)) };
}
