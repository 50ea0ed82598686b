// A model's options, with the defaults that `new Sequelize({ define })` gives to all of them.

import { foldersAbove, joinPath, sharedFolderLength } from '../../files/paths.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { underscore } from '../../model/schema.js';
import type { Traced } from '../../model/traced.js';
import { pluralOf } from './names.js';

const DEFAULTS_KEY = 'sequelize defaults';
const DEFINE = /\bdefine"?\s*:\s*\{(?:[^{}]|\{[^{}]*\})*/;
const FLAG = /\b(underscored|freezeTableName|timestamps|paranoid)"?\s*:\s*(true|false)/g;

const flagsIn = (text = ''): string[] =>
  [...(DEFINE.exec(text)?.[0] ?? '').matchAll(FLAG)].map(([, name, value]) => `${name}=${value}`);

/** The defaults often stand in a config that is loaded by a computed path, where no value can be followed. */
export const defaultsHooks: TypeScriptHooks = {
  finish({ source: { text }, facts }) {
    for (const flag of text.includes('define:') ? flagsIn(text) : []) facts.provides.push([DEFAULTS_KEY, flag]);
  },
};

function defaultsFor({ workspace, path: model }: FrameworkFile): string[] {
  const providers = workspace.providers(DEFAULTS_KEY);
  const nearest = Math.max(...providers.map(({ path }) => sharedFolderLength(path, model)));
  const configs = foldersAbove(model).map((folder) => joinPath(folder, 'config/config.json'));
  return [
    ...configs.filter(workspace.has).flatMap((path) => flagsIn(workspace.read(path))),
    ...providers.filter(({ path }) => sharedFolderLength(path, model) === nearest).map(({ value }) => value),
  ];
}

export interface Settings {
  /** A string or a boolean, as text. */
  text(name: string): string | undefined;
  value(name: string): Traced | undefined;
  isUnderscored: boolean;
  tableOf(model: string): string | undefined;
}

/** Later options win. */
export function settingsOf(file: FrameworkFile, options: readonly (Traced | undefined)[]): Settings {
  const defaults = new Map(defaultsFor(file).map((flag) => flag.split('=') as [string, string]));
  const given = new Map(options.flatMap(file.entries));
  const text = (name: string): string | undefined =>
    given.has(name) ? file.text(given.get(name)) : defaults.get(name);
  const isUnderscored = text('underscored') === 'true';
  return {
    text,
    value: (name) => given.get(name),
    isUnderscored,
    tableOf(model) {
      if (given.has('tableName')) return text('tableName');
      if (text('freezeTableName') === 'true') return model;
      return isUnderscored ? underscore(pluralOf(model)) : pluralOf(model);
    },
  };
}
