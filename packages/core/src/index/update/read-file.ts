// One file from the disk to what the index stores. It runs in any thread.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Content, contentOf, isAsset, MAX_FILE_BYTES, OVERSIZED } from '../../files/content.js';
import { isNeverIndexed } from '../../files/ignore-rules.js';
import { ifPresent, settledStampOf, statFile, UNSETTLED } from '../../files/read.js';
import { extractFacts, isCode, languageOf } from '../../frameworks/registry.js';
import { mentionsIn } from '../../languages/mentions/index.js';
import type { Mention } from '../../model/mentions.js';
import { codeOf, messageOf } from '../../support/errors.js';
import { DUE, type PlacedSymbol, type PrepareChunks, type PreparedChunks } from '../store/chunks.js';
import { encodeFacts, type StoredFacts } from '../store/codec.js';

export interface FileJob {
  path: string;
  /** The hash that the index has, if it has the file. */
  hash?: string;
  /** Whether its chunks may wait. */
  isForGraph?: boolean;
  /** For a file whose chunks are due: its symbols, as the index has them. */
  symbols?: PlacedSymbol[];
}

export interface ReadFile {
  path: string;
  stamp: number;
  hash: string;
  skipped?: string;
  /** Absent when the text is as the index has it, or was not read. */
  chunks?: PreparedChunks | typeof DUE;
  /** Those that were due, of a text that is as the index has it. */
  dueChunks?: PreparedChunks;
  facts?: StoredFacts;
  mentions?: Mention[];
}

export const hashOfText = (text: string): string => createHash('sha1').update(text).digest('base64').slice(0, 16);

async function readFile(
  root: string,
  prepareChunks: PrepareChunks,
  { path, hash: knownHash, isForGraph, symbols }: FileJob,
): Promise<ReadFile> {
  // Stamped before it is read: a write in between then shows as a change at the next scan.
  const stats = statFile(root, path, (target) => !isNeverIndexed(target));
  const stamp = stats ? settledStampOf(stats) : UNSETTLED;
  if (isAsset(path)) return { path, stamp, hash: '' };
  let content: Content = OVERSIZED;
  if (!stats || stats.size <= MAX_FILE_BYTES) {
    const bytes = stats && ifPresent(() => readFileSync(`${root}/${path}`));
    content = bytes ? contentOf(path, bytes, isCode(path)) : { skipped: 'unreadable' };
  }
  const { text, skipped } = content;
  if (text === undefined) return { path, stamp, hash: '', skipped };
  const hash = hashOfText(text);
  if (hash === knownHash) return { path, stamp, hash, dueChunks: symbols && prepareChunks(path, text, symbols) };
  const chunksOf = (own?: PlacedSymbol[]): ReadFile['chunks'] => (isForGraph ? DUE : prepareChunks(path, text, own));
  try {
    const facts = await extractFacts(path, text);
    const mentions = mentionsIn(path, text, languageOf(path));
    return {
      path,
      stamp,
      hash,
      mentions,
      facts: facts && encodeFacts(facts),
      chunks: chunksOf(facts?.symbols),
    };
  } catch (error) {
    // Stored as the file's fault, this would outlast the repair of the installation.
    if (codeOf(error) === 'PARSER_UNAVAILABLE') throw error;
    // One file that defeats a parser must not cost the user the whole graph.
    const cause = error instanceof RangeError ? 'nested too deeply' : messageOf(error);
    return { path, stamp, hash, skipped: `cannot be parsed (${cause})`, chunks: chunksOf() };
  }
}

export async function readFiles(
  root: string,
  prepareChunks: PrepareChunks,
  jobs: readonly FileJob[],
): Promise<ReadFile[]> {
  const files: ReadFile[] = [];
  for (const job of jobs) files.push(await readFile(root, prepareChunks, job));
  return files;
}
