import { parseJsonObject } from '../../files/jsonc.js';
import { emptyFacts, type FileFacts } from '../../model/facts.js';
import { isRecord } from '../../support/collections.js';
import type { ManifestHooks } from './hooks.js';

function leaves(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isRecord(value) || Array.isArray(value) ? Object.values(value).flatMap(leaves) : [];
}

export function extractManifest(path: string, text: string, hooks: readonly ManifestHooks[]): FileFacts {
  const { value, fault } = parseJsonObject(text);
  const facts = emptyFacts();
  const entries = new Set([value.exports, value.main, value.module, value.bin].flatMap(leaves));
  for (const specifier of entries) {
    if (!/\*|\.json$/.test(specifier)) facts.imports.push({ specifier, kind: 'entry', line: 1 });
  }
  for (const { finish } of hooks) finish(facts, path, text, value);
  if (fault)
    facts.unknowns.push({
      code: 'invalid_manifest',
      line: 1,
      reason: `is not valid JSON (${fault})`,
      scope: 'project',
    });
  return facts;
}
