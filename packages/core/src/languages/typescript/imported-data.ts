// The strings in a JSON file that code imports, since a path may be one of them.

import { parseJsonObject } from '../../files/jsonc.js';
import type { Workspace } from '../../model/language.js';
import { type Traced, UNTRACED } from '../../model/traced.js';

/** A longer one is data or translations, not settings. */
const MAX_LENGTH = 16_000;

function tracedOf(data: unknown): Traced {
  if (Array.isArray(data)) return { kind: 'list', parts: data.map(tracedOf) };
  if (typeof data === 'string' || typeof data === 'number') return { kind: 'text', value: String(data) };
  if (typeof data !== 'object' || data === null) return UNTRACED;
  return { kind: 'object', entries: Object.entries(data).map(([key, value]) => [key, tracedOf(value)]) };
}

export function importedData(path: string, workspace: Workspace): Traced | undefined {
  if (!path.endsWith('.json')) return undefined;
  return workspace.memo(`data in ${path}`, () => {
    const text = workspace.read(path);
    return text === undefined || text.length > MAX_LENGTH ? undefined : tracedOf(parseJsonObject(text).value);
  });
}
