import type { ProjectParts } from './parts.js';

export type SearchMethods = Record<never, never>;

export function searchMethods(_parts: ProjectParts): SearchMethods {
  return {};
}
