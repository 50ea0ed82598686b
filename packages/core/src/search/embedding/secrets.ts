import { MASK, maskSecrets } from '../../support/secrets/detect.js';

const LONG_WORD = /[\w+/=-]{32,}/g;

/** Keys and hashes switch between letters and digits far more often than names and paths do. */
const mayBeKey = (word: string): boolean => (word.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3;

/**
 * What may go to an embedding server. A hash cannot be told from a key in hexadecimal. People need their commit hashes,
 * so the detector lets those pass, but they mean nothing to a model, so here they are masked as well.
 */
export function maskForEmbedding(text: string): string {
  return maskSecrets(text).replace(LONG_WORD, (word) => (mayBeKey(word) ? MASK : word));
}
