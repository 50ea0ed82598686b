// From a chunk's id to its lines as they are now.
import type { CodeChunk } from '../api/types/search.js';
import { nearMatches } from '../index/near-matches.js';
import type { Snapshot } from '../index/snapshot.js';
import type { FileEntry } from '../index/store/files.js';
import { pathCandidates } from '../index/targets.js';
import { CographError } from '../support/errors.js';
import { type Chunk, chunkId, holds, isBlank, isHead, lineMark } from './chunks/chunk.js';
import { chunksOfFile } from './indexing.js';
import { codeChunk } from './results.js';
import type { Sources } from './sources.js';

interface Place {
  file: FileEntry;
  key: string;
}

/** Past this length, the start of a symbol may be far from the line that was asked for. */
const MAX_LINES_AROUND = 120;

/** `#` and `::` may stand in a path too, so each place is tried. A path alone means the whole file. */
function locate(snapshot: Snapshot, id: string, cwd?: string): Place | undefined {
  const cuts = [...id.matchAll(/#|::|$/g)].slice(0, 8);
  for (const { index, 0: separator } of cuts) {
    const path = id.slice(0, index);
    const paths = snapshot.byPath.has(path) ? [path] : pathCandidates(snapshot.root, path, cwd);
    const file = paths.map((candidate) => snapshot.byPath.get(candidate)).find((entry) => entry?.hash);
    if (file) return { file, key: id.slice(index + separator.length) };
  }
  return undefined;
}

/** `path:line` means the innermost symbol around that line, or else its chunk. */
function locateLine(snapshot: Snapshot, id: string, cwd?: string): Place | undefined {
  const [, path, digits] = /^(.+):(\d+)(?:-\d+)?$/.exec(id) ?? [];
  const file = path === undefined ? undefined : locate(snapshot, path, cwd)?.file;
  if (!file) return undefined;
  const line = Number(digits);
  const chunk = chunksOfFile(snapshot, file.id).findLast((one) => holds(one, line));
  const around = snapshot.symbols
    .inFile(file.id)
    .filter(({ kind, startLine, endLine }) => startLine <= line && line <= endLine && kind !== 'class');
  const [innermost] = around.sort((a, b) => b.startLine - a.startLine);
  const key = innermost && innermost.endLine - innermost.startLine < MAX_LINES_AROUND ? innermost.name : chunk?.key;
  return key === undefined ? undefined : { file, key };
}

function locateName(snapshot: Snapshot, name: string): Place | undefined {
  const [only, another] = snapshot.symbols.named(name);
  return only && !another ? { file: snapshot.file(only.fileId), key: only.name } : undefined;
}

/** A declaration comes whole, with its members and later windows. */
function whole(chunk: Chunk, lines: readonly string[]): Chunk {
  if (!chunk.owner || !isHead(chunk)) return chunk;
  let { endLine } = chunk.owner;
  while (isBlank(lines[endLine - 1]) && endLine > chunk.startLine) endLine--;
  return { ...chunk, startLine: chunk.owner.startLine, endLine };
}

function findChunk(snapshot: Snapshot, file: FileEntry, key: string, lines: readonly string[]): Chunk | undefined {
  if (!key) return { key, startLine: 1, endLine: Math.max(1, lines.length - (lines.at(-1) ? 0 : 1)) };
  const chunks = chunksOfFile(snapshot, file.id);
  const exact = chunks.find((chunk) => chunk.key === key);
  if (exact) return whole(exact, lines);
  const symbol = snapshot.symbols.inFile(file.id).find(({ name }) => name === key);
  if (symbol)
    return {
      key,
      startLine: symbol.startLine,
      endLine: symbol.endLine,
      owner: { ...symbol, headLine: symbol.startLine },
    };
  // An edit may have moved the cuts between windows. The line that this one began with still tells which is meant.
  const [, owner, mark] = /^(.*)~(\w+)(?:\+\d+)?$/.exec(key) ?? [];
  const marked = mark ? lines.flatMap((line, at) => (lineMark(line) === mark ? [at + 1] : [])) : [];
  return chunks.find((chunk) => chunk.key.replace(/[~+].*/, '') === owner && marked.some((line) => holds(chunk, line)));
}

function notFound(snapshot: Snapshot, id: string, file?: FileEntry): CographError {
  const name = id.replace(/^.*?(#|::)|[~+].*/g, '');
  const keys = file
    ? chunksOfFile(snapshot, file.id)
        .filter(isHead)
        .map(({ key }) => key)
    : [];
  const near = [
    ...snapshot.symbols.named(name).map((symbol) => `${symbol.path}#${symbol.name}`),
    ...(name ? nearMatches(name, keys) : []).map((key) => `${file?.path}#${key}`),
  ];
  const advice =
    near.length > 0 ? `Did you mean: ${[...new Set(near)].slice(0, 5).join(', ')}?` : 'Search again for its id.';
  return new CographError('NOT_FOUND', `The project has no chunk ${id}. ${advice}`);
}

/** Undefined when the file changed after the index read it. */
export function expandChunk(snapshot: Snapshot, id: string, sources: Sources, cwd?: string): CodeChunk | undefined {
  const place = locate(snapshot, id, cwd) ?? locateLine(snapshot, id, cwd) ?? locateName(snapshot, id);
  if (!place) throw notFound(snapshot, id);
  const { file, key } = place;
  const lines = sources(file);
  if (!lines) return undefined;
  const chunk = findChunk(snapshot, file, key, lines);
  if (!chunk) throw notFound(snapshot, id, file);
  return codeChunk(key ? chunkId(file.path, chunk) : file.path, file.path, chunk, lines);
}
