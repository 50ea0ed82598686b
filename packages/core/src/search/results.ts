// What search and expansion return.
import { type Chunk, type ChunkKind, holds, isBlank, isHead, linesIn } from './chunks/chunk.js';
import type { ScoreParts } from './rank/blend.js';
import { termsOf } from './terms.js';

export interface CodeChunk {
  /** `path#Symbol`, or for other lines `path#…~mark`. It survives edits elsewhere in the file. */
  id: string;
  path: string;
  startLine: number;
  endLine: number;
  /** The symbol or heading that the lines belong to. */
  symbol: string | null;
  kind: ChunkKind;
  /** Whether the symbol or section has lines beyond these. `path#symbol` expands to all of them. */
  isPart: boolean;
  text: string;
}

export interface CodeLine {
  line: number;
  text: string;
}

export interface SearchResult extends CodeChunk {
  /** About 1 for the best chunk when it has all of the query. */
  score: number;
  /** The line of the declaration or heading, when that is in the chunk. */
  signatureLine: number | null;
  /** For the head of a class or the like, the line that declares each member further down. */
  members: CodeLine[];
  /** The lines with the query's words, most telling first. */
  matchLines: number[];
  /** Present when `explain` is set. */
  parts?: ScoreParts;
}

export interface FoundCode {
  query: string;
  results: SearchResult[];
  /** How many chunks match at all. */
  total: number;
  /** The file that nearness was measured from. */
  currentFile: string | null;
  /** Words of the query that occur nowhere in the index. */
  unmatched: string[];
  /** Anything that limits this answer, such as a backend that is down. */
  notices: string[];
}

const MAX_MATCH_LINES = 8;

export function codeChunk(id: string, path: string, chunk: Chunk, lines: readonly string[]): CodeChunk {
  const { startLine, endLine, owner } = chunk;
  const text = linesIn(lines, chunk).join('\n');
  const isPart =
    owner !== undefined &&
    (owner.startLine < startLine || !linesIn(lines, { startLine: endLine + 1, endLine: owner.endLine }).every(isBlank));
  return { id, path, startLine, endLine, symbol: owner?.name ?? null, kind: owner?.kind ?? 'text', isPart, text };
}

export function membersOf(chunk: Chunk, outline: readonly Chunk[], lines: readonly string[]): CodeLine[] {
  const { owner: container } = chunk;
  if (!container || !isHead(chunk)) return [];
  const below = { startLine: chunk.endLine + 1, endLine: container.endLine };
  return outline.filter(isHead).flatMap(({ owner, endLine }) => {
    if (!owner || !holds(below, owner.headLine)) return [];
    const name = owner.name.slice(owner.name.lastIndexOf('.') + 1);
    const own = linesIn(lines, { startLine: owner.headLine, endLine });
    const at = Math.max(
      0,
      own.findIndex((text) => text.includes(name) && !text.trimStart().startsWith('@')),
    );
    return [{ line: owner.headLine + at, text: own[at] ?? '' }];
  });
}

export function findMatchLines({ text, startLine }: CodeChunk, termWeights: ReadonlyMap<string, number>): number[] {
  return text
    .split('\n')
    .map((line, at) => ({
      line: startLine + at,
      weight: [...new Set(termsOf(line))].reduce((sum, term) => sum + (termWeights.get(term) ?? 0), 0),
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_MATCH_LINES)
    .map(({ line }) => line);
}
