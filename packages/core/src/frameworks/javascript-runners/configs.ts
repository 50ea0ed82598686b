// Looks up settings in the values that configs export, through spreads, merges and imports of other configs.
import { parseJsonObject } from '../../files/jsonc.js';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import { COMPUTED } from '../../languages/typescript/resolve/alias-rules.js';
import { resolveImport } from '../../languages/typescript/resolve/index.js';
import { packageAt } from '../../languages/typescript/resolve/packages.js';
import type { Workspace } from '../../model/language.js';
import { isKind, listOf, type Options, objectOf, UNKNOWN, type Value, valueOfJson } from '../bundlers/values.js';
import { CONFIG_KEY, type ConfigFacts, MERGED, stringsOf } from './config-facts.js';

export interface Config {
  value: Options;
  /** Its own file, and those that it takes values from. */
  files: string[];
  /** See `ConfigFacts.setups`. */
  setups: string[];
}

/** The values that a runner's own package exports, by the names that imports give them. */
export type Builtins = Readonly<Record<string, readonly string[]>>;

const MAX_OPTIONS = 64;
const MAX_IMPORTS = 500;

export const merged = (...parts: Options[]): Options => [objectOf(parts.map((part) => [MERGED, part]))];

/** As Vite's `mergeConfig`: lists are joined, and objects are merged in depth. */
function mergeValues(base: Value, own: Value): Options {
  if (base === undefined || own === undefined) return [own ?? base];
  if (isKind(base, 'list') || isKind(own, 'list')) return [listOf([[base], [own]])];
  return isKind(base, 'object') || isKind(own, 'object') ? merged([base], [own]) : [own];
}

function settingOf(value: Value, name: string): Options {
  if (!isKind(value, 'object')) return [value === COMPUTED ? COMPUTED : undefined];
  let found: Options = [undefined];
  for (const [key, held] of value.entries) {
    const before = found;
    if (key === name) found = held;
    else if (key === MERGED) found = get(held, name).flatMap((own) => before.flatMap((base) => mergeValues(base, own)));
    else if (key === COMPUTED)
      found = get(held, name).flatMap((own) =>
        own === undefined ? before : own === COMPUTED ? [...before, own] : own,
      );
    found = found.length > MAX_OPTIONS ? UNKNOWN : [...new Set(found)];
  }
  return found;
}

/** Every value that a setting may have, with undefined among them if it may not be set. */
export function get(options: Options, ...keys: string[]): Options {
  return keys.reduce((holders, key) => [...new Set(holders.flatMap((holder) => settingOf(holder, key)))], options);
}

/** The items of lists, however deep, and anything else as it is. */
export const itemsIn = (options: Options): Options =>
  options.flatMap((value) =>
    isKind(value, 'list') ? itemsIn(value.items.flat()) : value === undefined ? [] : [value],
  );

/** All that a setting may hold. */
export const possible = (options: Options, defaults: readonly string[] = []): string[] => [
  ...stringsOf(options),
  ...(options.every((value) => value !== undefined && value !== COMPUTED) ? [] : defaults),
];

/** What a setting holds whatever the conditions are. */
export function certain(options: Options, defaults: readonly string[] = []): string[] {
  const [first = [], ...others] = options.map((value) => {
    if (isKind(value, 'list')) return value.items.flatMap((item) => certain(item));
    return value === undefined ? defaults : stringsOf([value]);
  });
  return first.filter((text) => !text.includes(COMPUTED) && others.every((other) => other.includes(text)));
}

export const knownText = (options: Options): string | undefined =>
  stringsOf(options).find((text) => !text.includes(COMPUTED));

const storedConfigs = (workspace: Workspace): Map<string, string> =>
  workspace.memo(CONFIG_KEY, () => new Map(workspace.providers(CONFIG_KEY).map(({ path, value }) => [path, value])));

/** The files of code that are configs of some runner, or parts of one. */
export const scriptConfigs = (workspace: Workspace): string[] => [...storedConfigs(workspace).keys()].sort();

function factsOf(workspace: Workspace, path: string): ConfigFacts | undefined {
  const stored = storedConfigs(workspace).get(path);
  if (stored) return JSON.parse(stored) as ConfigFacts;
  if (!path.endsWith('.json') || !workspace.has(path)) return undefined;
  // The text may be a list, as a workspace's is.
  const json =
    nameOf(path) === 'package.json'
      ? packageAt(workspace, folderOf(path))?.manifest
      : parseJsonObject(`{"value":${workspace.read(path)}\n}`).value.value;
  return { exports: [['default', [valueOfJson(json)]]], setups: [] };
}

/** The project's file that a specifier in a config means. */
export function fileImported(workspace: Workspace, specifier: string, from: string): string | undefined {
  const plain = joinPath(folderOf(from), specifier);
  if (specifier.startsWith('.') && workspace.has(plain)) return plain;
  const found = resolveImport(specifier, from, workspace, 'static');
  return found.kind === 'files' ? found.files[0] : undefined;
}

/** What a file exports by default. It is unknown if the file cannot be read. */
export function loadConfig(workspace: Workspace, path: string, builtins: Builtins = {}): Config {
  const files = new Set<string>();
  const setups = new Set<string>();
  let imports = 0;

  function exported(file: string, members: string[], entered: string[]): Options {
    const facts = entered.includes(file) || imports++ > MAX_IMPORTS ? undefined : factsOf(workspace, file);
    if (!facts) return UNKNOWN;
    files.add(file);
    for (const setup of facts.setups) setups.add(setup);
    const named = (name: string | undefined): Options =>
      facts.exports.flatMap(([key, options]) => (key === name ? follow(options, [...entered, file]) : []));
    const own = named(members[0]);
    const options = own.length > 0 ? get(own, ...members.slice(1)) : get(named('default'), ...members);
    return options.length > 0 ? options : UNKNOWN;
  }

  /** In `./jest.base.roots`, only the files tell where the specifier ends and the members begin. */
  function imported(name: string, entered: string[]): Options {
    const builtin = Object.hasOwn(builtins, name) ? builtins[name] : undefined;
    if (builtin) return [valueOfJson(builtin)];
    const members: string[] = [];
    for (let specifier = name; ; ) {
      const file = fileImported(workspace, specifier, entered.at(-1) ?? path);
      if (file && !entered.includes(file)) return exported(file, members, entered);
      const [, rest, member] = /^(.+)\.(\w+)$/.exec(specifier) ?? [];
      if (!rest || !member) return UNKNOWN;
      members.unshift(member);
      specifier = rest;
    }
  }

  function follow(options: Options, entered: string[]): Options {
    return options.flatMap((value): Options => {
      // JSON has null in place of undefined.
      if (value === null) return [undefined];
      if (isKind(value, 'foreign')) return imported(value.name, entered);
      if (isKind(value, 'list')) return [listOf(value.items.map((item) => follow(item, entered)))];
      if (!isKind(value, 'object')) return [value];
      return [objectOf(value.entries.map(([key, held]) => [key, follow(held, entered)]))];
    });
  }

  const value = exported(path, [], []);
  return { value, files: [...new Set([path, ...files])], setups: [...setups] };
}
