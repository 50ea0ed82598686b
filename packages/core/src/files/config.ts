import { join } from 'node:path';
import { isRecord, stringsIn } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { parseJsonObject } from './jsonc.js';
import { readTextIfPresent } from './read.js';

export const CONFIG_FILE = 'cograph.json';

/** The lists are patterns in the syntax of `.gitignore`. */
export interface Config {
  ignore: string[];
  tests: string[];
  core: string[];
  /** Import specifier to root-relative targets. Either may hold one `*`; without one, the key is a prefix. */
  aliases: Record<string, string[]>;
}

const KEYS = ['ignore', 'tests', 'core', 'aliases'];

function invalid(cause: string): CographError {
  return new CographError('INVALID_CONFIG', `${CONFIG_FILE} cannot be used: ${cause}. Correct it or remove it.`);
}

function patterns(value: unknown, key: string): string[] {
  const strings = stringsIn(value ?? []);
  if (strings.length !== [value ?? []].flat().length) throw invalid(`"${key}" must be a list of strings`);
  return strings;
}

export function parseConfig(text: string | undefined): Config {
  const { value, fault } = text ? parseJsonObject(text) : { value: {} as Record<string, unknown>, fault: undefined };
  if (fault) throw invalid(fault);
  const stray = Object.keys(value).find((key) => !KEYS.includes(key) && key !== '$schema');
  if (stray !== undefined) throw invalid(`"${stray}" is not a setting (the settings are ${KEYS.join(', ')})`);
  const aliases = value.aliases ?? {};
  if (!isRecord(aliases)) throw invalid('"aliases" must map import specifiers to paths');
  return {
    ignore: patterns(value.ignore, 'ignore'),
    tests: patterns(value.tests, 'tests'),
    core: patterns(value.core, 'core'),
    aliases: Object.fromEntries(Object.entries(aliases).map(([key, to]) => [key, patterns(to, `aliases.${key}`)])),
  };
}

export function readConfig(root: string): Config {
  return parseConfig(readTextIfPresent(join(root, CONFIG_FILE)));
}
