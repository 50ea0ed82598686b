// What an expression in a config may stand for, as far as reading it can tell.
import { posix } from 'node:path';
import { COMPUTED, CWD } from '../../languages/typescript/resolve/alias-rules.js';
import { isRecord } from '../../support/collections.js';
import type { SettingKind } from './tools.js';

export type Value =
  | string
  | number
  | boolean
  | undefined
  | RegExp
  | { kind: 'list'; items: Options[] }
  | { kind: 'object'; entries: Entry[] }
  | { kind: 'function'; call(args: Options[]): Options }
  /** Something from another module or a global one, such as `path.resolve`. */
  | { kind: 'foreign'; name: string };

/** Conditions are not evaluated, so an expression has every value that it may have. */
export type Options = Value[];
export type Entry = [key: string, value: Options];

/** One place in a config that sets one thing. */
export interface Setting {
  kind: SettingKind;
  value: Options;
  line: number;
  isForTests: boolean;
}

export const UNKNOWN: Options = [COMPUTED];
const MAX_OPTIONS = 16;

export const listOf = (items: Options[]): Value => ({ kind: 'list', items });
export const objectOf = (entries: Entry[]): Value => ({ kind: 'object', entries });

export function isKind<Kind extends 'list' | 'object' | 'function' | 'foreign'>(
  value: Value,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return typeof value === 'object' && 'kind' in value && value.kind === kind;
}

export const isUnknown = (value: Value): boolean => value === COMPUTED || isKind(value, 'foreign');

/** What spreading a value gives. One item or entry with a hole stands for all that an unknown value has. */
export function itemsOf(value: Value): Options[] {
  return isKind(value, 'list') ? value.items : isUnknown(value) ? [[value]] : [];
}

export function entriesOf(value: Value): Entry[] {
  return isKind(value, 'object') ? value.entries : isUnknown(value) ? [[COMPUTED, [value]]] : [];
}

export function propertyOf(value: Value, name: string): Options {
  return entriesOf(value).flatMap(([key, options]) =>
    key === name ? options : key.startsWith(COMPUTED) ? UNKNOWN : [],
  );
}

export function textsOf(options: Options): string[] {
  return options.flatMap((value) => (value === undefined ? [] : typeof value === 'object' ? COMPUTED : String(value)));
}

/** Applies a function of strings to each way of choosing among the options. */
export function combine(args: readonly Options[], apply: (...texts: string[]) => Value): Options {
  let choices: string[][] = [[]];
  for (const options of args) {
    choices = choices.flatMap((chosen) => textsOf(options).map((text) => [...chosen, text]));
    if (choices.length > MAX_OPTIONS) return UNKNOWN;
  }
  return choices.map((texts) => apply(...texts));
}

export const isAbsolute = (path: string): boolean => /^(<\w+>|\/)/.test(path);

/** As `path.join`, which must not take `..` to cancel a marker such as `ROOT`. */
export function joinPaths(...parts: string[]): string {
  const [, marker = '', rest = ''] =
    /^(<\w+>)?(.*)$/s.exec(parts.filter(Boolean).join('/').replaceAll('\\', '/')) ?? [];
  return marker ? `${marker}/${posix.normalize(`./${rest}`)}` : posix.normalize(rest);
}

/** As `path.resolve`. An unknown part after an absolute one is taken to be relative. */
export function resolvePaths(...parts: string[]): string {
  const start = parts.findLastIndex((part, at) => isAbsolute(part) && (at === 0 || !part.startsWith(COMPUTED)));
  return joinPaths(...(start < 0 ? [CWD, ...parts] : parts.slice(start))).replace(/\/$/, '');
}

export function valueOfJson(json: unknown): Value {
  if (Array.isArray(json)) return listOf(json.map((item) => [valueOfJson(item)]));
  if (isRecord(json)) return objectOf(Object.entries(json).map(([key, value]) => [key, [valueOfJson(value)]]));
  return typeof json === 'string' || typeof json === 'boolean' ? json : undefined;
}
