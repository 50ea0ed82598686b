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
  /** Its name in a team store, where git cannot tell it from another. */
  repository?: string;
}

const KEYS = ['ignore', 'tests', 'core', 'aliases', 'repository'];

function invalid(cause: string): CographError {
  return new CographError('INVALID_CONFIG', `${CONFIG_FILE} cannot be used: ${cause}. Correct it or remove it.`);
}

/** One string stands for a list of it. */
function patterns(value: unknown, key: string): string[] {
  const given = value === undefined ? [] : [value].flat();
  const faulty = given.findIndex((item) => typeof item !== 'string');
  if (faulty >= 0) throw invalid(`"${key}" must be a list of strings, but has ${JSON.stringify(given[faulty])}`);
  return stringsIn(given);
}

function aliasTargets(key: string, value: unknown): string[] {
  const starsIn = (text: string): number => text.split('*').length - 1;
  if (key.trim() === '' || starsIn(key) > 1) throw invalid(`the alias "${key}" must be a specifier with at most one *`);
  const given = [value].flat();
  const targets = stringsIn(given);
  if (given.length === 0 || targets.length < given.length)
    throw invalid(`"aliases.${key}" must be a path or a list of paths, not ${JSON.stringify(value)}`);
  const starred = targets.find((target) => starsIn(target) > starsIn(key));
  if (starred !== undefined)
    throw invalid(`"aliases.${key}" leads to "${starred}", which has a * that the alias lacks`);
  return targets.map((target) => target.replaceAll('\\', '/'));
}

export function parseConfig(text: string | undefined): Config {
  const { value, fault } = text ? parseJsonObject(text) : { value: {} as Record<string, unknown>, fault: undefined };
  if (fault) throw invalid(fault);
  const stray = Object.keys(value).find((key) => !KEYS.includes(key) && key !== '$schema');
  if (stray !== undefined) throw invalid(`"${stray}" is not a setting (the settings are ${KEYS.join(', ')})`);
  const { aliases = {}, repository } = value;
  if (repository !== undefined && (typeof repository !== 'string' || !/^\S.{0,199}$/.test(repository)))
    throw invalid('"repository" must be a name of up to 200 characters');
  if (!isRecord(aliases)) throw invalid('"aliases" must map import specifiers to paths');
  return {
    ignore: patterns(value.ignore, 'ignore'),
    tests: patterns(value.tests, 'tests'),
    core: patterns(value.core, 'core'),
    aliases: Object.fromEntries(Object.entries(aliases).map(([key, to]) => [key, aliasTargets(key, to)])),
    ...(repository && { repository }),
  };
}

export function readConfig(root: string): Config {
  return parseConfig(readTextIfPresent(join(root, CONFIG_FILE)));
}
