import type { SearchOptions } from '../api/types/search.js';
import { CographError } from '../support/errors.js';

export const DEFAULT_RESULTS = 10;
const MAX_RESULTS = 200;
const MAX_EXCLUDED = 1000;
const MAX_ID_LENGTH = 10_000;

export function checkFilled(name: string, text: string): void {
  if (typeof text !== 'string' || !text.trim()) throw new CographError('INVALID_INPUT', `The ${name} is empty.`);
}

export function checkChunkId(id: string): void {
  checkFilled('chunk id', id);
  if (id.length > MAX_ID_LENGTH) {
    throw new CographError('LIMIT_EXCEEDED', `The chunk id has ${id.length} characters; the most is ${MAX_ID_LENGTH}.`);
  }
}

export function checkSearch(query: string, { limit = DEFAULT_RESULTS, exclude = [] }: SearchOptions): void {
  checkFilled('query', query);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_RESULTS) {
    throw new CographError('INVALID_INPUT', `The number of results must be a whole number from 1 to ${MAX_RESULTS}.`);
  }
  if (exclude.length > MAX_EXCLUDED) {
    throw new CographError('LIMIT_EXCEEDED', `At most ${MAX_EXCLUDED} ids can be excluded. Narrow the query instead.`);
  }
}
