import type { Snapshot } from '../../index/snapshot.js';
import { getOrCreate } from '../../support/collections.js';
import { type Chunk, holds } from '../chunks/chunk.js';
import { corpusOf } from '../corpus.js';
import { chunksOfFile } from '../indexing.js';
import { routesAt } from '../routes/match.js';
import type { Query } from './query.js';
import { FACTORS } from './weights.js';

/** A name that more symbols share points at none of them. */
const MAX_NAMESAKES = 60;

/** By chunk: up to 1 if it declares an identifier of the query, and more if it serves one of its URLs. */
export function findDefinitions(snapshot: Snapshot, { identifiers, addresses, isOneWord }: Query): Float32Array {
  const { byFileId, chunkCount } = corpusOf(snapshot);
  const outlines = new Map<number, Chunk[]>();
  const strengths = new Float32Array(chunkCount);
  const mark = (fileId: number, line: number, strength: number): void => {
    const chunks = getOrCreate(outlines, fileId, () => chunksOfFile(snapshot, fileId));
    const at = chunks.findIndex((chunk) => holds(chunk, line));
    const file = byFileId.get(fileId);
    if (file && at >= 0) strengths[file.first + at] = Math.max(strengths[file.first + at] ?? 0, strength);
  };
  // A route with no word of its own, such as `/{slug}`, would answer for any path.
  for (const { provision } of addresses.flatMap((address) => routesAt(snapshot, address, 1))) {
    const graph = snapshot.graph();
    mark(graph.fileOf(graph.from(provision)), graph.line(provision), FACTORS.handler);
  }
  for (const identifier of identifiers) {
    const qualified = snapshot.symbols.named(identifier);
    const last = identifier.replace(/.*\./, '');
    // People leave out the marks that make a name internal.
    const marked = ['_', '$'].flatMap((sign) => snapshot.symbols.named(sign + last));
    const symbols = [...(qualified.length > 0 ? qualified : snapshot.symbols.named(last)), ...marked].filter(
      ({ kind }) => kind !== 'extension',
    );
    if (symbols.length > MAX_NAMESAKES) continue;
    const strength = isOneWord ? 1 : FACTORS.definitionInSentence / Math.sqrt(symbols.length);
    for (const { fileId, startLine } of symbols) mark(fileId, startLine, strength);
  }
  return strengths;
}
