import { emptyFacts, type FileFacts } from '../model/facts.js';
import type { Language, Workspace } from '../model/language.js';
import { NO_SEMANTICS } from '../model/semantics.js';
import { isRecord } from '../support/collections.js';
import { lazyModule } from '../support/lazy.js';

const toml = lazyModule<typeof import('smol-toml')>('smol-toml');

function parseToml(text: string): { value?: Record<string, unknown>; faultLine?: number } {
  try {
    return { value: toml().parse(text) };
  } catch (error) {
    if (error instanceof toml().TomlError) return { faultLine: error.line };
    throw error;
  }
}

/** Undefined for a file that is absent, or half typed: the usual layout is then assumed. */
export function readToml(workspace: Workspace, path: string): Record<string, unknown> | undefined {
  return workspace.memo(`toml ${path}`, () => {
    const text = workspace.read(path);
    return text === undefined ? undefined : parseToml(text).value;
  });
}

function extractManifest(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const line = parseToml(text).faultLine;
  const reason = 'is not valid TOML, so imports that rest on its settings are not followed';
  if (line !== undefined) facts.unknowns.push({ code: 'invalid_manifest', line, reason, scope: 'project' });
  return facts;
}

/** The manifests that resolvers read. One that they cannot read is named in every answer. */
export const tomlManifest: Language = {
  name: 'TOML',
  depth: 'data',
  semantics: NO_SEMANTICS,
  extensions: [],
  claims: (path) => /(^|\/)(Cargo|pyproject)\.toml$/.test(path),
  load: async () => extractManifest,
};

/** The values under a path of keys. It passes through lists, and `*` stands for any key. */
export function valuesAt(value: unknown, ...keys: string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, ...keys));
  const [key, ...rest] = keys;
  if (key === undefined) return value === undefined ? [] : [value];
  return isRecord(value) ? valuesAt(key === '*' ? Object.values(value) : value[key], ...rest) : [];
}
