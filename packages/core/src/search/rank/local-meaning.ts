// This signal needs a chunk's text, so it is worked out for the best candidates alone.
import { nameOf } from '../../files/paths.js';
import { linesIn } from '../chunks/chunk.js';
import { embedLocally, embedTerms } from '../embedding/local.js';
import { cosine } from '../embedding/vectors.js';
import type { Sources } from '../sources.js';
import type { Candidates } from './candidates.js';
import { LOCAL } from './weights.js';

/** Adds the built-in embedder's verdict to the best candidates' `meaning`. No such vector is ever stored. */
export function addLocalMeaning({ candidates, termWeights }: Candidates, sources: Sources): void {
  const query = embedTerms(termWeights);
  const best = candidates.slice(0, LOCAL.candidates);
  const similarities = best.map(({ file, chunk }) => {
    const text = linesIn(sources(file) ?? [], chunk).join('\n');
    return Math.max(0, cosine(query, embedLocally(`${nameOf(file.path)} ${chunk.owner?.name ?? ''} ${text}`)));
  });
  const highest = Math.max(Number.MIN_VALUE, ...similarities);
  best.forEach(({ signals }, at) => {
    signals.meaning += (LOCAL.meaning * (similarities[at] ?? 0)) / highest;
  });
}
