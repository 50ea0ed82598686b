import { isRecord } from '../support/collections.js';
import { lazyModule } from '../support/lazy.js';
import type { Workspace } from './language.js';

const toml = lazyModule<typeof import('smol-toml')>('smol-toml');

/** Undefined for a file that is absent, or half typed: the usual layout is then assumed. */
export function readToml(workspace: Workspace, path: string): Record<string, unknown> | undefined {
  return workspace.memo(`toml ${path}`, () => {
    const text = workspace.read(path);
    try {
      return text === undefined ? undefined : toml().parse(text);
    } catch (error) {
      if (error instanceof toml().TomlError) return undefined;
      throw error;
    }
  });
}

/** The values under a path of keys. It passes through lists, and `*` stands for any key. */
export function valuesAt(value: unknown, ...keys: string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, ...keys));
  const [key, ...rest] = keys;
  if (key === undefined) return value === undefined ? [] : [value];
  return isRecord(value) ? valuesAt(key === '*' ? Object.values(value) : value[key], ...rest) : [];
}
