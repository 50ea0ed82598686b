import type { ProjectParts } from './parts.js';

export type ViewMethods = Record<never, never>;

export function viewMethods(_parts: ProjectParts): ViewMethods {
  return {};
}
