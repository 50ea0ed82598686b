import type { ProjectParts } from './parts.js';

export type TablesMethods = Record<never, never>;

export function tablesMethods(_parts: ProjectParts): TablesMethods {
  return {};
}
