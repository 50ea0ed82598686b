import { CographError } from '../../support/errors.js';

/** Some models are told which of the two a text is. */
export type Purpose = 'query' | 'document';

/** A model, wherever it runs. */
export interface Encoder {
  /** How many texts one call may carry. */
  batchSize: number;
  /** One vector for each text, in order. */
  encode(texts: readonly string[], purpose: Purpose, signal?: AbortSignal): Promise<ArrayLike<number>[]>;
}

export const unavailable = (message: string, cause?: unknown): CographError =>
  new CographError('BACKEND_UNAVAILABLE', message, { cause });
