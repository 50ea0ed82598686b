// What a runner's config leaves in its file's facts, so that suites are worked out with no parser.
import { posix } from 'node:path';
import { folderOf, nameOf } from '../../files/paths.js';
import { COMPUTED, CWD, ROOT } from '../../languages/typescript/resolve/alias-rules.js';
import type { FileFacts } from '../../model/facts.js';
import { isRecord } from '../../support/collections.js';
import { type Entry, isKind, type Options, valueOfJson } from '../bundlers/values.js';

export const CONFIG_KEY = 'javascript runner config';

/** The key of an entry that is merged in depth into those before it. One whose key is `COMPUTED` is spread. */
export const MERGED = `${COMPUTED} merged`;

/** A regular expression is stored as an object with its literal under this key. */
export const LITERAL = '<literal>';

export interface ConfigFacts {
  /** By name, `default` among them. */
  exports: Entry[];
  /** What the settings that name set-up files hold, wherever in the file they stand. */
  setups: string[];
}

export const SETUP_KEY =
  /^(setupFiles\w*|globalSetup|globalTeardown|supportFile|testEnvironment|environment|snapshotSerializers|require|preload)$/;

/** The strings in values and in their lists, with a hole for each that is not known. */
export function stringsOf(options: Options): string[] {
  return options.flatMap((value) => {
    if (isKind(value, 'list')) return stringsOf(value.items.flat());
    return typeof value === 'string' ? value : value && typeof value === 'object' ? COMPUTED : [];
  });
}

export function addSetupImports(facts: FileFacts, config: string, paths: readonly string[], line: number): void {
  for (const path of new Set(paths)) {
    const relative = path.startsWith(ROOT)
      ? posix.relative(`/${folderOf(config)}`, path.slice(ROOT.length))
      : path.replace(new RegExp(`^(<rootDir>|${CWD}|${COMPUTED})/`), '');
    if (relative.includes(COMPUTED)) continue;
    facts.imports.push({ specifier: /^\.\.?\//.test(relative) ? relative : `./${relative}`, kind: 'setup', line });
  }
}

function setupsIn(json: unknown): string[] {
  if (!isRecord(json) && !Array.isArray(json)) return [];
  return Object.entries(json).flatMap(([key, value]) =>
    SETUP_KEY.test(key) ? stringsOf([valueOfJson(value)]) : setupsIn(value),
  );
}

export function readJsonConfig(facts: FileFacts, path: string, text: string, json: Record<string, unknown>): void {
  const isManifest = nameOf(path) === 'package.json';
  for (const setup of setupsIn(isManifest ? [json.jest, json.mocha, json.ava] : json))
    addSetupImports(facts, path, [setup], text.slice(0, Math.max(0, text.indexOf(setup))).split('\n').length);
}
