import type { Snapshot } from '../../index/snapshot.js';
import { getOrCreate } from '../../support/collections.js';
import { type Chunk, holds } from '../chunks/chunk.js';
import { corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';
import type { Query } from './query.js';
import { FACTORS } from './weights.js';

/** A name that more symbols share points at none of them. */
const MAX_NAMESAKES = 60;

/** By chunk, from 0 to 1: whether it declares an identifier of the query. */
export function findDefinitions(snapshot: Snapshot, { identifiers, isOneWord }: Query): Float32Array {
  const { byFileId, chunkCount } = corpusOf(snapshot);
  const outlines = new Map<number, Chunk[]>();
  const strengths = new Float32Array(chunkCount);
  for (const identifier of identifiers) {
    const qualified = snapshot.symbols.named(identifier);
    const last = identifier.replace(/.*\./, '');
    // People leave out the marks that make a name internal.
    const marked = ['_', '$'].flatMap((mark) => snapshot.symbols.named(mark + last));
    const symbols = [...(qualified.length > 0 ? qualified : snapshot.symbols.named(last)), ...marked].filter(
      ({ kind }) => kind !== 'extension',
    );
    if (symbols.length > MAX_NAMESAKES) continue;
    const strength = isOneWord ? 1 : FACTORS.definitionInSentence / Math.sqrt(symbols.length);
    for (const { fileId, startLine } of symbols) {
      const chunks = getOrCreate(outlines, fileId, () => chunksOfFile(snapshot, fileId));
      const at = chunks.findIndex((chunk) => holds(chunk, startLine));
      const file = byFileId.get(fileId);
      if (!file || at < 0) continue;
      strengths[file.first + at] = Math.max(strengths[file.first + at] ?? 0, strength);
    }
  }
  return strengths;
}
