import type { EmbeddingStatus, IndexSummary } from '@cograph/core';
import { plain } from './code.js';

const SKIPPED_SHOWN = 5;

function embeddingLine({ summary, backend, embedded, chunks, problem }: EmbeddingStatus): string {
  if (problem) return `Embeddings: ${summary} It is unavailable, so search uses the text index alone. ${problem}`;
  return `Embeddings: ${summary}${backend === 'local' ? '' : ` ${embedded} of ${chunks} chunks are embedded.`}`;
}

export function indexedText(
  { root, files, changed, chunks, symbols, skipped }: IndexSummary,
  embedding: EmbeddingStatus,
): string {
  const shown = skipped.slice(0, SKIPPED_SHOWN).map(({ path, reason }) => `${path} (${reason})`);
  const more = skipped.length > shown.length ? ', …; `cograph index --json` lists all' : '';
  return [
    `Indexed ${root}: ${files} files, ${changed} of them changed; ${chunks} chunks, ${symbols} symbols.`,
    ...(shown.length > 0 ? [`Skipped ${skipped.length}: ${shown.join(', ')}${more}.`] : []),
    embeddingLine(embedding),
  ]
    .map((line) => plain(line))
    .join('\n');
}
