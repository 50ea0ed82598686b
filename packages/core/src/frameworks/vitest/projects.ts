// The projects of a Vitest config.
import { folderOf, nameOf } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';
import { isKind, type Options, UNKNOWN } from '../bundlers/values.js';
import { stringsOf } from '../javascript-runners/config-facts.js';
import {
  type Config,
  certain,
  get,
  itemsIn,
  knownText,
  loadConfig,
  merged,
  possible,
} from '../javascript-runners/configs.js';
import { isNamedAsTest } from '../javascript-runners/files.js';
import { expand, globsAt, hasHole, type Matcher, type Place, pathAt } from '../javascript-runners/places.js';
import { firstFile, withExtensions } from '../javascript-runners/starts.js';
import type { TestGroup } from '../javascript-runners/suite.js';

const INCLUDE = ['**/*.{test,spec}.?(c|m)[jt]s?(x)'];
const TYPE_TESTS = ['**/*.{test,spec}-d.?(c|m)[jt]s?(x)'];
/** Before version 4 it left out more, such as `dist`. */
const EXCLUDE = ['**/node_modules/**', '**/.git/**'];
const BUILTINS = {
  'vitest/config.configDefaults.include': INCLUDE,
  'vitest/config.configDefaults.exclude': EXCLUDE,
  'vitest/config.defaultInclude': INCLUDE,
  'vitest/config.defaultExclude': EXCLUDE,
};
const CONFIGS = withExtensions('vitest.config', 'vite.config');
const WORKSPACES = [
  ...withExtensions('vitest.workspace', 'vitest.projects'),
  'vitest.workspace.json',
  'vitest.projects.json',
];

export interface VitestGroup extends TestGroup {
  isTypeTest: Matcher;
}

export const configIn = (project: TestProject, folder: string): string | undefined =>
  firstFile(project, folder, CONFIGS);
export const workspaceIn = (project: TestProject, folder: string): string | undefined =>
  firstFile(project, folder, WORKSPACES);

function rootOf(config: Options, place: Place): string {
  return pathAt(knownText(get(config, 'test', 'root')) ?? knownText(get(config, 'root')) ?? '.', place);
}

function groupOf(config: Options, place: Place, globalSetups: readonly string[]): VitestGroup {
  const setting = (...keys: string[]): Options => get(config, 'test', ...keys);
  const dir = { ...place, base: pathAt(knownText(setting('dir')) ?? '.', place) };
  const include = possible(setting('include'), INCLUDE);
  const isPlainTest = globsAt(include, dir);
  const hasTypes = globsAt(possible(setting('typecheck', 'include'), TYPE_TESTS), dir);
  const isInSource = globsAt(stringsOf(setting('includeSource')), dir);
  // A glob that matches a folder leaves out all that is in it.
  const excluded = (options: Options): Matcher => {
    const globs = certain(options, EXCLUDE);
    return globsAt([...globs, ...globs.map((glob) => `${glob}/**`)], dir);
  };
  const [isExcluded, isExcludedType] = [excluded(setting('exclude')), excluded(setting('typecheck', 'exclude'))];
  const isTypeTest = (path: string): boolean => hasTypes(path) && !isPlainTest(path);
  const leavesRoot = include.some((glob) => /^(\.\.\/|<root>)/.test(glob));
  return {
    place,
    roots: [leavesRoot ? '' : dir.base],
    includes: (path) => isPlainTest(path) || hasTypes(path) || (isInSource(path) && !isNamedAsTest(path)),
    isOpen: [...include, ...stringsOf(setting('dir')), ...stringsOf(setting('root'))].some(hasHole),
    excludes: (path) => (isTypeTest(path) ? isExcludedType(path) : isExcluded(path)),
    ...(stringsOf(setting('include')).length > 0 && { declares: isPlainTest }),
    isTypeTest,
    setups: ['setupFiles', 'environment', 'snapshotSerializers'].flatMap((key) => stringsOf(setting(key))),
    globalSetups: [...stringsOf(setting('globalSetup')), ...globalSetups],
  };
}

/** `place.base` is the root that Vitest is started with. */
export function projectsOf(
  project: TestProject,
  file: string | undefined,
  started: Place,
): { groups: VitestGroup[]; configs: Config[] } {
  const configs: Config[] = [];
  const load = (path: string | undefined): Options => {
    if (path === undefined) return [undefined];
    const config = loadConfig(project, path, BUILTINS);
    configs.push(config);
    return config.value;
  };
  const top = load(file);
  const place = { ...started, base: rootOf(top, started) };
  const named = knownText(get(top, 'test', 'workspace').filter((value) => typeof value === 'string'));
  const workspace = named ? pathAt(named, place) : workspaceIn(project, place.base);
  const listed = itemsIn(
    workspace ? load(workspace) : [...get(top, 'test', 'projects'), ...get(top, 'test', 'workspace')],
  );
  if (listed.every((entry) => entry === UNKNOWN[0])) return { groups: [groupOf(top, place, [])], configs };

  // The top config's global set-up runs for every project.
  const shared = stringsOf(get(top, 'test', 'globalSetup')).map((text) => `<root>/${pathAt(text, place)}`);
  const groupAt = (config: Options, base: string): VitestGroup =>
    groupOf(config, { ...place, base: rootOf(config, { ...place, base }) }, shared);
  const inline = listed
    .filter((entry) => isKind(entry, 'object'))
    .map((entry) => {
      const parent = get([entry], 'extends');
      const path = knownText(parent);
      const base = parent.includes(true) ? top : load(path && pathAt(path, place));
      return groupAt(merged(base, [entry]), place.base);
    });
  const globs = listed.filter((entry) => typeof entry === 'string');
  const found = expand(project, globs, place).flatMap((path) => {
    if (!project.has(path)) return groupAt(load(configIn(project, path)), path);
    return /^vite|\.config\./.test(nameOf(path)) ? groupAt(load(path), folderOf(path)) : [];
  });
  const unread = globs.some(hasHole) ? [groupAt(UNKNOWN, place.base)] : [];
  return { groups: [...inline, ...found, ...unread], configs };
}
