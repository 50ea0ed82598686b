// The projects of a Jest config.
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import { CWD } from '../../languages/typescript/resolve/alias-rules.js';
import { packageAt } from '../../languages/typescript/resolve/packages.js';
import type { TestProject } from '../../model/runner.js';
import { compileRegExp, escapeRegExp } from '../../support/reg-exp.js';
import { isKind, type Options, objectOf, UNKNOWN, valueOfJson } from '../bundlers/values.js';
import { stringsOf } from '../javascript-runners/config-facts.js';
import { type Config, certain, get, itemsIn, knownText, loadConfig, possible } from '../javascript-runners/configs.js';
import {
  absolute,
  expand,
  globsAt,
  hasHole,
  type Matcher,
  moduleAt,
  type Place,
  pathAt,
} from '../javascript-runners/places.js';
import { firstFile, withExtensions } from '../javascript-runners/starts.js';
import type { TestGroup } from '../javascript-runners/suite.js';

const TEST_MATCH = ['**/__tests__/**/*.?([mc])[jt]s?(x)', '**/?(*.)+(spec|test).?([mc])[jt]s?(x)'];
const BUILTINS = {
  'jest-config.defaults.testMatch': TEST_MATCH,
  'jest-config.defaults.testPathIgnorePatterns': ['/node_modules/'],
};
const CONFIGS = [...withExtensions('jest.config'), 'jest.config.json'];
const SETUPS = ['setupFiles', 'setupFilesAfterEnv', 'testEnvironment', 'snapshotSerializers'];
const GLOBAL_SETUPS = ['globalSetup', 'globalTeardown'];

/** What react-scripts sets before it reads package.json. */
export const CREATE_REACT_APP: Options = [
  valueOfJson({ roots: ['<rootDir>/src'], setupFilesAfterEnv: ['<rootDir>/src/setupTests'] }),
];

export function configIn(project: TestProject, folder: string): string | undefined {
  const inManifest = packageAt(project, folder)?.manifest.jest ? joinPath(folder, 'package.json') : undefined;
  return firstFile(project, folder, CONFIGS) ?? inManifest;
}

function regExpsAt(patterns: readonly string[], { base }: Place): Matcher {
  const root = escapeRegExp(absolute(base));
  const compiled = patterns.flatMap((pattern) => compileRegExp(pattern.replaceAll('<rootDir>', () => root)) ?? []);
  return (path) => compiled.some((pattern) => pattern.test(absolute(path)));
}

function groupOf(config: Options, preset: Options, place: Place, globalSetups: readonly string[]): TestGroup {
  const setting = (key: string): Options =>
    get(config, key).flatMap((value) => (value === undefined ? get(preset, key) : [value]));
  // A preset's set-up files run as well as the config's.
  const all = (keys: string[]): string[] => keys.flatMap((key) => stringsOf(get([...preset, ...config], key)));
  const regExps = stringsOf(setting('testRegex'));
  const globs = possible(setting('testMatch'), regExps.every(hasHole) ? TEST_MATCH : []);
  // Globs are matched against absolute paths, so `**` also finds what lies outside `rootDir`.
  const anywhere = globs.map((glob) => glob.replace(/^(!?)\*\*/, '$1<root>/**'));
  const [matchesGlob, matchesRegExp] = [globsAt(anywhere, place), regExpsAt(regExps, place)];
  const includes = (path: string): boolean => matchesGlob(path) || matchesRegExp(path);
  const roots = possible(setting('roots'), ['.']);
  const isSet = [...regExps, ...stringsOf(setting('testMatch'))].some((text) => !hasHole(text));
  return {
    place,
    roots: roots.map((root) => (hasHole(root) ? place.base : pathAt(root, place))),
    includes,
    isOpen: [...globs, ...regExps].some(hasHole),
    excludes: regExpsAt(
      ['testPathIgnorePatterns', 'modulePathIgnorePatterns'].flatMap((key) => certain(setting(key))),
      place,
    ),
    ...(isSet && { declares: includes }),
    setups: all(SETUPS),
    globalSetups: [...all(GLOBAL_SETUPS), ...globalSetups],
  };
}

export function projectsOf(
  project: TestProject,
  file: string | undefined,
  cwd: string,
  defaults: Options,
): { groups: TestGroup[]; configs: Config[] } {
  const configs: Config[] = [];
  const load = (path: string | undefined): Options => {
    if (path === undefined) return [objectOf([])];
    const config = loadConfig(project, path, BUILTINS);
    configs.push(config);
    return nameOf(path) === 'package.json' ? get(config.value, 'jest') : config.value;
  };
  const placeOf = (config: Options, base: string): Place => ({
    base: pathAt(knownText(get(config, 'rootDir')) ?? '.', { base, cwd }),
    cwd,
  });
  const groupAt = (config: Options, folder: string, globalSetups: readonly string[]): TestGroup => {
    const place = placeOf(config, folder);
    const name = knownText(get(config, 'preset'))?.replace(`${CWD}/node_modules/`, '');
    const preset = name && (moduleAt(project, `${name}/jest-preset`, place) ?? moduleAt(project, name, place));
    return groupOf(config, preset ? load(preset) : defaults, place, globalSetups);
  };
  const top = load(file);
  const folder = file === undefined ? cwd : folderOf(file);
  const listed = itemsIn(get(top, 'projects'));
  if (listed.every((entry) => entry === UNKNOWN[0])) return { groups: [groupAt(top, folder, [])], configs };

  const place = placeOf(top, folder);
  const shared = GLOBAL_SETUPS.flatMap((key) => stringsOf(get(top, key))).map((text) => absolute(pathAt(text, place)));
  const inline = listed
    .filter((entry) => isKind(entry, 'object'))
    .map((entry) => {
      // Unlike that of a config, a relative `rootDir` here starts where Jest does.
      const rootDir = knownText(get([entry], 'rootDir')) ?? '<rootDir>';
      return groupAt([entry], rootDir.startsWith('<rootDir>') ? folder : cwd, shared);
    });
  const globs = listed.filter((entry) => typeof entry === 'string');
  const found = expand(project, globs, place).flatMap((path) => {
    if (!project.has(path)) return groupAt(load(configIn(project, path)), path, shared);
    return /\.([cm]?[jt]s|json)$/.test(path) ? groupAt(load(path), folderOf(path), shared) : [];
  });
  const unread = globs.some(hasHole) ? [groupAt(UNKNOWN, place.base, shared)] : [];
  return { groups: [...inline, ...found, ...unread], configs };
}
