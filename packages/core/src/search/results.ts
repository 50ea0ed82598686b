// What search and expansion return.
import type { CodeChunk, CodeLine } from '../api/types/search.js';
import { type Chunk, holds, isBlank, isHead, linesIn } from './chunks/chunk.js';
import { termsOf } from './terms.js';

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
