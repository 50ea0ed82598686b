// What each bundler and test runner calls its config, and which of its settings decide what an import means.
import { nameOf } from '../../files/paths.js';
import { isTestFile } from '../javascript-runners/files.js';

export type SettingKind =
  /** Names or prefixes, as `{ '@': dir }` or `[{ find, replacement }]`. */
  | 'aliases'
  /** Regular expressions as keys, whose value replaces the whole specifier. */
  | 'patterns'
  /** Folders that are searched like `node_modules`: a plain name is looked for above the importing file. */
  | 'moduleFolders'
  /** Folders that are searched after `node_modules`. */
  | 'searchPaths'
  /** What `<rootDir>` and a leading `/` stand for. */
  | 'root';

export interface Tool {
  /** Matched against the file's path. */
  files: RegExp;
  /** By the key's name, wherever it stands in the file, or by `parent.key`. `name()` is a function's argument. */
  settings: Readonly<Record<string, SettingKind>>;
  /** Its aliases hold only under test, so the module that they replace is used too. */
  runsTests?: boolean;
  /** A relative target starts at the config. Bundlers start at the importing file. */
  resolvesFromConfig?: boolean;
  /** The aliases that it has without being told. */
  defaults?: Readonly<Record<string, readonly string[]>>;
  /** The key of package.json that may hold its config. */
  manifestKey?: string;
  /** The dependency that shows it to be in use where it has no config. */
  dependency?: string;
}

/** `vite.config.ts`, `webpack.base.conf.js`, `jest-e2e.json`, `electron.vite.config.mjs`. */
function named(names: string): RegExp {
  const words = String.raw`[\w.-]`;
  const stems = [`\\.?(${names})\\.${words}+`, `(${words}*[._-])?(${names})${words}*[.-](config|conf|preset)${words}*`];
  return new RegExp(String.raw`(^|/)(${stems.join('|')})\.([cm]?[jt]s|json)$`);
}

const orElse = (first: RegExp, second: RegExp): RegExp => new RegExp(`${first.source}|${second.source}`);

const VITE = { alias: 'aliases', root: 'root' } as const;
const WEBPACK = { alias: 'aliases', 'resolve.modules': 'moduleFolders', 'resolve.fallback': 'aliases' } as const;
const JEST = {
  moduleNameMapper: 'patterns',
  moduleDirectories: 'moduleFolders',
  modulePaths: 'searchPaths',
  rootDir: 'root',
} as const;
const FROM_ROOT = { '/': ['<rootDir>'] };
const NUXT_SOURCE = ['<rootDir>/app', '<rootDir>'];

/** The first whose `files` match is the file's tool. */
export const TOOLS: readonly Tool[] = [
  { files: named('vitest'), settings: VITE, runsTests: true, defaults: FROM_ROOT },
  { files: named('vite|astro'), settings: VITE, defaults: FROM_ROOT },
  {
    files: orElse(named('jest'), /(^|\/)(jest-[\w-]+|\.jestconfig)\.json$/),
    settings: JEST,
    runsTests: true,
    manifestKey: 'jest',
  },
  { files: named('karma|cypress'), settings: WEBPACK, runsTests: true },
  {
    files: orElse(named('webpack|rspack|rsbuild'), /(^|\/)(config|build)\/webpack(\/[\w.-]+)?\.[cm]?[jt]s$/),
    // `mix.alias({ … })` is Laravel Mix's.
    settings: { ...WEBPACK, 'alias()': 'aliases' },
  },
  {
    files: /(^|\/)vue\.config\.[cm]?[jt]s$/,
    settings: WEBPACK,
    defaults: { '@': ['<rootDir>/src'] },
    manifestKey: 'vue',
    dependency: '@vue/cli-service',
  },
  {
    files: /(^|\/)(craco\.config|\.cracorc|config-overrides)\.[cm]?[jt]s$/,
    settings: { ...WEBPACK, ...JEST, 'addWebpackAlias()': 'aliases' },
  },
  { files: /(^|\/)next\.config\.[cm]?[jt]s$/, settings: { ...WEBPACK, resolveAlias: 'aliases' } },
  { files: /(^|\/)(\.storybook\/main|quasar\.conf(ig)?|gatsby-node)\.[cm]?[jt]s$/, settings: WEBPACK },
  { files: named('rollup|rolldown|tsup|tsdown|esbuild'), settings: { alias: 'aliases', entries: 'aliases' } },
  {
    files: /(^|\/)nuxt\.config\.[cm]?[jt]s$/,
    settings: { alias: 'aliases', srcDir: 'root' },
    resolvesFromConfig: true,
    defaults: { '~': NUXT_SOURCE, '@': NUXT_SOURCE, '~~': ['.'], '@@': ['.'] },
  },
  { files: /(^|\/)svelte\.config\.[cm]?[jt]s$/, settings: { alias: 'aliases' }, resolvesFromConfig: true },
  { files: /(^|\/)docusaurus\.config\.[cm]?[jt]s$/, settings: WEBPACK, defaults: { '@site': ['<rootDir>'] } },
  // These are the options of babel-plugin-module-resolver.
  {
    files: /(^|\/)(babel\.config\.\w+|\.babelrc(\.\w+)?)$/,
    settings: { alias: 'aliases', root: 'searchPaths' },
    resolvesFromConfig: true,
    manifestKey: 'babel',
  },
  // Parcel and module-alias, whose settings stand at the top of the manifest.
  {
    files: /(^|\/)package\.json$/,
    settings: { '.alias': 'aliases', '._moduleAliases': 'aliases' },
    resolvesFromConfig: true,
  },
];

/** Keys under which the settings of any tool hold only for tests: Vite's `test`, craco's `jest`, Babel's `env.test`. */
export const TEST_SECTIONS: ReadonlySet<string> = new Set(['test', 'jest']);

/** Functions that repeat a tsconfig's `paths`, which are read there. */
export const MIRRORS_TSCONFIG = /(^|\.)pathsToModuleNameMapper$/;

export function toolOf(path: string): Tool | undefined {
  const isOtherCode = isTestFile(path) || /\.(d|setup)\./.test(nameOf(path));
  return isOtherCode ? undefined : TOOLS.find(({ files }) => files.test(path));
}

/** `parent` is empty at the top of a JSON file. */
export function settingKind(
  { settings }: Pick<Tool, 'settings'>,
  parent: string | undefined,
  key: string,
): SettingKind | undefined {
  const name = [`${parent}.${key}`, key].find((one) => Object.hasOwn(settings, one));
  return name === undefined ? undefined : settings[name];
}
