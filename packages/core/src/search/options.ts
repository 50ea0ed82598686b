import { CographError } from '../support/errors.js';
import type { CallOptions } from '../support/progress.js';

export interface SearchOptions extends CallOptions {
  /** The default is 10, the most 200. */
  limit?: number;
  /** The file being worked on. Code near it in the graph ranks higher. */
  currentFile?: string;
  /** Search only this file or folder. */
  path?: string;
  /** Ids to leave out, such as those already seen. Later results take their places. */
  exclude?: readonly string[];
  /** Give each result its score in parts. */
  explain?: boolean;
}

export interface ExpandOptions extends CallOptions {
  /** The query that found the chunk. Like queries will rank it higher. */
  query?: string;
}

export const DEFAULT_RESULTS = 10;
const MAX_RESULTS = 200;
const MAX_EXCLUDED = 1000;
const MAX_TEXT_LENGTH = 10_000;

export function checkText(name: string, text: string): void {
  if (typeof text !== 'string' || !text.trim()) throw new CographError('INVALID_INPUT', `The ${name} is empty.`);
  if (text.length > MAX_TEXT_LENGTH) {
    throw new CographError(
      'LIMIT_EXCEEDED',
      `The ${name} has ${text.length} characters; the most is ${MAX_TEXT_LENGTH}.`,
    );
  }
}

export function checkSearch(query: string, { limit = DEFAULT_RESULTS, exclude = [] }: SearchOptions): void {
  checkText('query', query);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_RESULTS) {
    throw new CographError('INVALID_INPUT', `The number of results must be a whole number from 1 to ${MAX_RESULTS}.`);
  }
  if (exclude.length > MAX_EXCLUDED) {
    throw new CographError('LIMIT_EXCEEDED', `At most ${MAX_EXCLUDED} ids can be excluded. Narrow the query instead.`);
  }
}
