// The one secret detector. Sync, the embedding backends, the page and the pull-request comment all ask it.
//
// Its input may be a megabyte that a stranger wrote, so every pattern must take linear time: a repeat is bounded, or
// starts only at the beginning of a run of its characters.
import type { Finding } from './finding.js';
import { labelledSecrets } from './labelled.js';
import { shapedSecrets } from './shapes.js';
import { tabledSecrets } from './tables.js';
import { vendorSecrets } from './vendors.js';

export const MASK = '[secret]';

/** The rules that can say best what they found come first. */
function* findSecrets(text: string): Generator<Finding> {
  yield* shapedSecrets(text);
  yield* vendorSecrets(text);
  yield* labelledSecrets(text);
  yield* tabledSecrets(text);
}

/** What kind of secret a text seems to hold, such as "an access token", if it holds one. */
export function secretIn(text: string): string | undefined {
  const [first] = findSecrets(text);
  return first?.looksLike;
}

/**
 * The text, with `[secret]` in place of whatever looks like a key, a token or a password. It goes by patterns, and can
 * miss one. Mask a text before shortening it: half a key is not recognised.
 */
export function maskSecrets(text: string): string {
  let masked = '';
  let copiedTo = 0;
  for (const { start, end } of [...findSecrets(text)].sort((a, b) => a.start - b.start)) {
    if (start >= copiedTo) masked += text.slice(copiedTo, start) + MASK;
    copiedTo = Math.max(copiedTo, end);
  }
  return masked + text.slice(copiedTo);
}
