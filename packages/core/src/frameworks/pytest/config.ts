// pytest's settings, from whichever of its files a folder has.

import { foldersAbove, joinPath, nameOf } from '../../files/paths.js';
import { resolveImport } from '../../languages/python/resolve.js';
import { readToml, valuesAt } from '../../languages/toml.js';
import type { Workspace } from '../../model/language.js';
import { firstDefined, isRecord, stringsIn } from '../../support/collections.js';
import { fnmatcher } from '../python-runners/fnmatch.js';
import { iniSection, shellWords } from './ini.js';

/** In the order in which pytest tries them. */
export const CONFIG_NAMES = [
  'pytest.toml',
  '.pytest.toml',
  'pytest.ini',
  '.pytest.ini',
  'pyproject.toml',
  'tox.ini',
  'setup.cfg',
];

export interface PytestConfig {
  path: string;
  folder: string;
  /** The words of a setting, or undefined if it is left at its default. */
  setting(name: string): string[] | undefined;
  /** The values that `addopts` gives an option. */
  option(name: string): string[];
}

function settingsIn(workspace: Workspace, path: string): Record<string, unknown> | undefined {
  const name = nameOf(path);
  const table = (...keys: string[]): Record<string, unknown> | undefined =>
    valuesAt(readToml(workspace, path), ...keys).find(isRecord);
  if (name === 'pyproject.toml') return table('tool', 'pytest', 'ini_options') ?? table('tool', 'pytest');
  if (name.endsWith('.toml')) return table('pytest') ?? {};
  const section = iniSection(workspace.read(path) ?? '', name === 'setup.cfg' ? 'tool:pytest' : 'pytest');
  return name.includes('pytest') ? (section ?? {}) : section;
}

function configOf(path: string, folder: string, settings: Record<string, unknown>): PytestConfig {
  const wordsOf = (value: unknown): string[] => (typeof value === 'string' ? shellWords(value) : stringsIn(value));
  const words = wordsOf(settings.addopts);
  const option = (name: string): string[] => {
    const joined = name.startsWith('--') ? `${name}=` : name;
    return words.flatMap((word, at) => {
      if (word === name) return words[at + 1] ?? [];
      return word.startsWith(joined) ? word.slice(joined.length) : [];
    });
  };
  const overrides = [...option('-o'), ...option('--override-ini')];
  const setting = (name: string): string[] | undefined => {
    const value = overrides.findLast((one) => one.startsWith(`${name}=`))?.slice(name.length + 1) ?? settings[name];
    return value === undefined ? undefined : wordsOf(value);
  };
  return { path, folder, setting, option };
}

export function configIn(workspace: Workspace, folder: string): PytestConfig | undefined {
  return workspace.memo(`pytest config ${folder}`, () =>
    firstDefined(CONFIG_NAMES, (name) => {
      const path = joinPath(folder, name);
      const settings = workspace.has(path) ? settingsIn(workspace, path) : undefined;
      return settings && configOf(path, folder, settings);
    }),
  );
}

/** The one that holds in a folder. */
export const configAbove = (workspace: Workspace, folder: string): PytestConfig | undefined =>
  firstDefined(foldersAbove(joinPath(folder, '_')), (above) => configIn(workspace, above));

/** As pytest matches: a pattern with a slash against the end of the path, any other against the name. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const byName = fnmatcher(patterns.filter((pattern) => !pattern.includes('/')));
  const byPath = fnmatcher(patterns.filter((pattern) => pattern.includes('/')).map((pattern) => `*/${pattern}`));
  return (path) => byName(nameOf(path)) || byPath(`/_/${path}`);
}

/** The project's own modules that `-p` loads. */
export function pluginsOf(workspace: Workspace, config: PytestConfig | undefined): string[] {
  if (!config) return [];
  return config.option('-p').flatMap((name) => {
    const found = /^\w[\w.]*$/.test(name) ? resolveImport(name, config.path, workspace) : undefined;
    return found?.kind === 'files' ? found.files : [];
  });
}
