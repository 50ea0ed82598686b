// A model's vectors for the project's chunks. They fill in behind the index, file by file.
import type { CallOptions } from '../../api/types/calls.js';
import { nameOf } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { INDEX_FORMAT } from '../../index/store/schema.js';
import { throwIfAborted } from '../../support/errors.js';
import { type Chunk, linesIn } from '../chunks/chunk.js';
import { corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';
import { pathFacts } from '../rank/paths.js';

import { ROLES } from '../rank/weights.js';
import type { Sources } from '../sources.js';
import { cacheKey, KEY_BYTES } from './cache.js';
import { asVector, documentKey, type Model } from './model.js';
import { lengthOf, type Vector } from './vectors.js';

export interface PendingFile {
  file: FileEntry;
  chunks: Chunk[];
}

/** Leads to the keys of a file's chunks, so that finding its vectors needs none of its text. */
const fileKey = (model: Model, { path, hash }: FileEntry): Uint8Array =>
  cacheKey(model.space, 'file', INDEX_FORMAT, path, hash);

/** The file's name and the symbol's lead, since a model may read only the start. Folders stay out, so a move costs nothing. */
function textToEmbed({ path }: FileEntry, chunk: Chunk, lines: readonly string[]): string {
  const text = `${nameOf(path)} ${chunk.owner?.name ?? ''}\n${linesIn(lines, chunk).join('\n')}`;
  return text.replace(/[ \t]+/g, ' ');
}

function keep(model: Model, { path, hash }: FileEntry, vectors: Vector[]): void {
  model.loaded.set(path, { hash, vectors, lengths: vectors.map(lengthOf) });
}

const isWorthEmbedding = (snapshot: Snapshot, file: FileEntry): boolean =>
  !['generated', 'data'].includes(pathFacts(snapshot, file).role);

/** Loads what the cache has. The rest is returned, source files first. */
export function findPending(snapshot: Snapshot, model: Model): { pending: PendingFile[]; total: number } {
  const inMemory = model.loaded;
  for (const path of inMemory.keys()) if (!snapshot.byPath.has(path)) inMemory.delete(path);
  const wanted = corpusOf(snapshot).files.filter(({ entry }) => isWorthEmbedding(snapshot, entry));
  const absent = wanted.map(({ entry }) => entry).filter(({ path, hash }) => inMemory.get(path)?.hash !== hash);
  const lists = absent.length > 0 ? model.cache.get(absent.map((file) => fileKey(model, file))) : [];
  const pending = absent.flatMap((file, at) => {
    const list = lists[at];
    const keys = Array.from(
      { length: (list?.length ?? 0) / KEY_BYTES },
      (_, n) => list?.subarray(n * KEY_BYTES, (n + 1) * KEY_BYTES) as Uint8Array,
    );
    const stored = list ? model.cache.get(keys) : [undefined];
    if (!stored.every((bytes) => bytes !== undefined)) return [{ file, chunks: chunksOfFile(snapshot, file.id) }];
    keep(model, file, stored.map(asVector));
    return [];
  });
  pending.sort((a, b) => ROLES[pathFacts(snapshot, b.file).role] - ROLES[pathFacts(snapshot, a.file).role]);
  return { pending, total: wanted.reduce((sum, { count }) => sum + count, 0) };
}

export const chunksIn = (files: readonly PendingFile[]): number =>
  files.reduce((sum, { chunks }) => sum + chunks.length, 0);

/** A file that has changed meanwhile is left for the next round. */
export async function embedFiles(
  model: Model,
  pending: readonly PendingFile[],
  sources: Sources,
  call: CallOptions,
): Promise<void> {
  const total = chunksIn(pending);
  let done = 0;
  let group: { file: FileEntry; texts: string[] }[] = [];
  for (const [at, { file, chunks }] of pending.entries()) {
    throwIfAborted(call.signal);
    const lines = model.loaded.get(file.path)?.hash === file.hash ? undefined : sources(file);
    if (lines) group.push({ file, texts: chunks.map((chunk) => textToEmbed(file, chunk, lines)) });
    done += chunks.length;
    const texts = group.flatMap((member) => member.texts);
    if (texts.length < model.batchSize && at < pending.length - 1) continue;
    const vectors = await model.embedDocuments(texts, call.signal);
    throwIfAborted(call.signal);
    for (const member of group) keep(model, member.file, vectors.splice(0, member.texts.length));
    model.cache.put(
      group.map((member) => [
        fileKey(model, member.file),
        Buffer.concat(member.texts.map((text) => documentKey(model, text))),
      ]),
    );
    group = [];
    call.onProgress?.({ phase: 'embedding', done, total });
  }
}
