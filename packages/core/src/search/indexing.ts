// What the indexer stores for search. The text itself stays in the working tree.
import type { FileFacts } from '../model/facts.js';
import type { Database } from '../support/sqlite.js';
import { type Chunk, isHead, linesIn } from './chunks/chunk.js';
import { splitIntoChunks } from './chunks/split.js';
import { type FileRole, roleOf } from './file-roles.js';
import { identifierParts, TERMS_VERSION, termsOf, termText } from './terms.js';

/** Raise this whenever chunks change. As part of the schema's text, it has every index rebuilt. */
export const CHUNKS_VERSION = 2;

/** Stands before each term of the name that a chunk declares. */
export const NAME_MARK = '@';

// A file's chunks take consecutive rows of `chunk_terms`, from `first_row` on.
export const SEARCH_SCHEMA = `
-- terms ${TERMS_VERSION}, chunks ${CHUNKS_VERSION}
CREATE TABLE chunk_files (
  first_row INTEGER PRIMARY KEY, file_id INTEGER NOT NULL UNIQUE, count INTEGER NOT NULL, sizes TEXT NOT NULL
);
CREATE TABLE chunk_outlines (file_id INTEGER PRIMARY KEY, outline TEXT NOT NULL);
CREATE VIRTUAL TABLE chunk_terms USING fts5(
  terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '${NAME_MARK}'"
);
CREATE VIRTUAL TABLE chunk_occurrences USING fts5vocab(chunk_terms, instance);
INSERT INTO chunk_terms (chunk_terms, rank) VALUES ('hashsize', 4194304);
`;

/** How much of a file is searched, so that lock files and data dumps swamp neither the index nor the answers. */
const SEARCHED_CHARACTERS: Partial<Record<FileRole, number>> = { generated: 500, data: 32_000 };

/** Crosses from a worker thread, so it must be plain data. */
export interface PreparedChunks {
  terms: string[];
  /** For each chunk, the length of its terms and the number of words in its name, separated by commas. */
  sizes: string;
  outline: string;
}

type OutlineRow = [key: string, startLine: number, endLine: number, ...owner: (string | number)[]];

function encodeChunk({ key, startLine, endLine, owner }: Chunk): OutlineRow {
  if (!owner) return [key, startLine, endLine];
  const name = owner.name === key ? '' : owner.name;
  return [key, startLine, endLine, name, owner.kind, owner.headLine, owner.startLine, owner.endLine];
}

export function chunksOfFile(db: Database, fileId: number): Chunk[] {
  const row = db.sql<{ outline: string }>('SELECT outline FROM chunk_outlines WHERE file_id = ?').get(fileId);
  return (JSON.parse(row?.outline ?? '[]') as OutlineRow[]).map(([key, startLine, endLine, name, kind, ...at]) => {
    const owner = kind && { name: name || key, kind, headLine: at[0], startLine: at[1], endLine: at[2] };
    return { key, startLine, endLine, owner } as Chunk;
  });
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
export function prepareChunks(path: string, text: string, facts: FileFacts | undefined): PreparedChunks {
  const lines = searchedPart(path, text).split('\n');
  const chunks = splitIntoChunks(path, lines, facts?.symbols);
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

/** Runs in the update's transaction, after `removeChunks` if the file was known. */
export function writeChunks(db: Database, fileId: number, { terms, sizes, outline }: PreparedChunks): void {
  if (terms.length === 0) return;
  const last = db.sql<{ row: number }>('SELECT first_row + count AS row FROM chunk_files ORDER BY first_row DESC');
  let row = last.get()?.row ?? 1;
  db.sql('INSERT INTO chunk_files VALUES (?, ?, ?, ?)').run(row, fileId, terms.length, sizes);
  db.sql('INSERT INTO chunk_outlines VALUES (?, ?)').run(fileId, outline);
  const insert = db.sql('INSERT INTO chunk_terms (rowid, terms) VALUES (?, ?)');
  for (const text of terms) insert.run(BigInt(row++), text);
}

export function removeChunks(db: Database, fileId: number): void {
  const rows = db
    .sql<{ first: number; count: number }>('SELECT first_row AS first, count FROM chunk_files WHERE file_id = ?')
    .get(fileId);
  if (!rows) return;
  const remove = db.sql('DELETE FROM chunk_terms WHERE rowid = ?');
  for (let at = 0; at < rows.count; at++) remove.run(BigInt(rows.first + at));
  db.sql('DELETE FROM chunk_files WHERE file_id = ?').run(fileId);
  db.sql('DELETE FROM chunk_outlines WHERE file_id = ?').run(fileId);
}

export function countChunks(db: Database): number {
  return db.sql<{ count: number }>('SELECT total(count) AS count FROM chunk_files').get()?.count ?? 0;
}
