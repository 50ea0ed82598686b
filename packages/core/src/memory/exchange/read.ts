import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { ImportFormat } from '../../api/types/exchange.js';
import { decodeText } from '../../files/decode.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { checkText, invalid, MEMORY_LIMITS } from '../checks.js';
import { Bundle, type Contents, contentsOf } from './bundle.js';
import { readDatabase } from './read-database.js';
import { readJson } from './read-json.js';
import { streamGraph } from './read-stream.js';
import { AGENTMEMORY_FILES, sourcesIn } from './sources.js';
import { fencedBlocks, withoutLeadingComments } from './unwrap.js';

const SQLITE_HEADER = 'SQLite format 3\0';

const OWN_EXPORT = /^\s*\{\s*"format": ?"cograph-memory"/;

/** A section's marker, or a row of headings. */
const CSV_SIGN =
  /^\W{0,3}(?:#\s*(?:entities|relations)\W*$|(?:name|from)[ "]*[,;\t|])|[,;\t][ "]*name[ "]*(?:[,;\t]|$)/im;

/** The format that a text plainly has, by how it begins. */
function evidentFormat(text: string): ImportFormat | undefined {
  const bare = withoutLeadingComments(text);
  if (/^\s*</.test(bare)) return 'graphml';
  if (/^\s*(?:[[{]|(?:null|"")\s*$)/.test(bare)) return 'json';
  return CSV_SIGN.test(text.slice(0, 100_000)) ? 'csv' : bare.trim() ? undefined : 'json';
}

/** The first line of a JSON Lines file may be the damaged one. */
const formatOf = (text: string): ImportFormat =>
  evidentFormat(text) ?? (/^\{\s*(?:$|"(?:type|entities)"\s*:)/m.test(text.slice(0, 100_000)) ? 'json' : 'csv');

async function readDocument(bundle: Bundle, text: string, format: ImportFormat, where = ''): Promise<void> {
  if (format === 'csv') (await import('./read-csv.js')).readCsv(bundle, text);
  else if (format === 'graphml') (await import('./read-graphml.js')).readGraphml(bundle, text);
  else readJson(bundle, withoutLeadingComments(text), where);
}

/** The documents in a text's code fences. A fence inside a document, as in a cell of CSV, is only part of its data. */
function fencedDocuments(text: string): { text: string; where: string }[] {
  if (!/^ {0,3}(?:```|~~~)/m.test(text)) return [];
  const { before, blocks } = fencedBlocks(text);
  if (evidentFormat(before)) return [];
  return blocks
    .filter((block) => evidentFormat(block.text))
    .map((block) => ({ text: block.text, where: `the block at line ${block.line}, ` }));
}

/** Reads a document. Without a format, its content decides. */
export async function readText(data: string, format?: ImportFormat): Promise<Bundle> {
  const text = checkText('data', data, OWN_EXPORT.test(data) ? Infinity : MEMORY_LIMITS.importBytes)
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
  const fenced = fencedDocuments(text);
  const documents = fenced.length > 0 ? fenced : [{ text, where: '' }];
  const first = format ?? formatOf(fenced[0]?.text ?? text);
  const bundle = new Bundle(first === 'json' ? 'jsonl' : first);
  for (const one of documents) await readDocument(bundle, one.text, format ?? formatOf(one.text), one.where);
  bundle.refuseIfUnread();
  return bundle;
}

function textOfFile(path: string, whyNotStreamed?: string): string {
  if (statSync(path).size > MEMORY_LIMITS.importBytes) {
    const limit = `${MEMORY_LIMITS.importBytes / 1024 / 1024} MB`;
    const advice = whyNotStreamed ? `Only a JSON export may be larger, and this is none: ${whyNotStreamed}. ` : '';
    throw new CographError(
      'LIMIT_EXCEEDED',
      `${path} is over the import limit of ${limit}. ${advice}Split it into smaller files.`,
    );
  }
  const text = decodeText(readFileSync(path));
  if (text === undefined) throw invalid(path, 'is not text. Save a spreadsheet as CSV first');
  return text;
}

function isDatabase(path: string): boolean {
  const start = Buffer.alloc(SQLITE_HEADER.length);
  const file = openSync(path, 'r');
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.toString('latin1') === SQLITE_HEADER;
}

function addFiles(bundle: Bundle, paths: string[]): Bundle {
  for (const path of paths)
    if (existsSync(path)) readJson(bundle, withoutLeadingComments(textOfFile(path)), `${basename(path)} `);
  return bundle;
}

async function readFile(path: string, signal?: AbortSignal): Promise<Contents> {
  const { dir, name, base } = parse(path);
  if (AGENTMEMORY_FILES.includes(base)) {
    const snapshotThenLog = AGENTMEMORY_FILES.map((file) => join(dirname(path), file));
    return contentsOf(addFiles(new Bundle('agentmemory'), snapshotThenLog));
  }
  if (isDatabase(path)) {
    const bundle = new Bundle('contextgraph');
    readDatabase(bundle, path);
    return contentsOf(bundle);
  }
  const sideFiles = [`${name}-saved-searches.jsonl`, `${name}-tag-aliases.jsonl`].map((file) => join(dir, file));
  const streamed = await streamGraph(path, (bundle) => addFiles(bundle, sideFiles), signal);
  if (typeof streamed !== 'string') return streamed;
  return contentsOf(addFiles(await readText(textOfFile(path, streamed)), sideFiles));
}

/** Reads a file with its side files, or the files that other servers keep in a folder. Close each after use. */
export async function readPath(path: string, signal?: AbortSignal): Promise<Contents[]> {
  const all: Contents[] = [];
  try {
    const stats = statSync(path);
    const files = stats.isDirectory() ? sourcesIn(path) : [path];
    if (stats.isDirectory() && existsSync(join(path, 'index.sqlite'))) files.push(join(path, 'index.sqlite'));
    if (files.length === 0)
      throw new CographError('NOT_FOUND', `${path} holds no memory file that cograph knows. Name the file itself.`);
    if (!stats.isDirectory() && !stats.isFile()) throw invalid(path, 'is not a file');
    for (const file of files) all.push(await readFile(file, signal));
    return all;
  } catch (error) {
    for (const contents of all) contents.close?.();
    if (codeOf(error) === 'ENOENT') throw new CographError('NOT_FOUND', `There is no file ${path}.`);
    throw /^E[A-Z]+$/.test(codeOf(error)) ? invalid(path, `cannot be read (${messageOf(error)})`) : error;
  }
}
