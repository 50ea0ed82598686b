// Makes a suite of a config's projects, in the same way for every runner.
import { isInside } from '../../files/paths.js';
import type { Setup, Suite, TestProject } from '../../model/runner.js';
import type { Config } from './configs.js';
import { isScript } from './files.js';
import { runnersOf } from './ownership.js';
import { candidatesFor, hasHole, type Matcher, moduleAt, type Place } from './places.js';
import type { Start } from './starts.js';

/** What runners call a project: tests that share their settings. */
export interface TestGroup {
  place: Place;
  /** No test of it lies outside these folders. */
  roots: readonly string[];
  includes: Matcher;
  /** Some of what it includes could not be read, so that it may run any test. */
  isOpen: boolean;
  excludes: Matcher;
  /** Whether its config, and no default, says that a file of any name is a test. */
  declares?: Matcher;
  /** As the config writes them. */
  setups: readonly string[];
  globalSetups: readonly string[];
}

/** The key that a file provides if it lies among tests, but only exports things for them. */
export const HELPER = 'javascript test helper';

const holds = ({ roots }: TestGroup, path: string): boolean => roots.some((root) => isInside(path, root));

export const runs = (group: TestGroup, path: string): boolean =>
  holds(group, path) && (group.isOpen || group.includes(path)) && !group.excludes(path);

function setupsOf(
  project: TestProject,
  groups: readonly TestGroup[],
  configs: readonly Config[],
  cwd: string,
): Setup[] {
  const files = (texts: readonly string[], place: Place): string[] =>
    [...new Set(texts)].flatMap((text) => moduleAt(project, text, place) ?? []);
  const placed = groups.flatMap((group) => {
    const governs = (test: string): boolean => runs(group, test);
    return [
      ...files(group.setups, group.place).map((path) => ({ path, governs })),
      ...files(group.globalSetups, group.place).map((path) => ({ path, governs, isGlobal: true })),
    ];
  });
  // What a config names in a way that could not be followed to a project may run anywhere, and for any test.
  const written = new Set(groups.flatMap(({ setups, globalSetups }) => [...setups, ...globalSetups]));
  const named = [...new Set(configs.flatMap(({ setups }) => setups))];
  const unplaced = named.filter(
    (text) => !written.has(text) || !groups.some(({ place }) => moduleAt(project, text, place)),
  );
  const holed = named.filter(hasHole).filter((text) => [...written].some(hasHole) || !/^<\w+>$/.test(text));
  const loose = [
    ...[{ base: cwd, cwd }, ...groups.map(({ place }) => place)].flatMap((place) => files(unplaced, place)),
    ...holed.flatMap((text) => candidatesFor(project, text, cwd)),
  ].filter((path) => !placed.some((setup) => setup.path === path) && !configs.some((one) => one.files.includes(path)));
  return [...placed, ...[...new Set(loose)].map((path) => ({ path, isGlobal: true }))];
}

export interface SuiteParts {
  runner: string;
  /** Other runners whose imports it understands. */
  imitates?: readonly string[];
  cwd: string;
  groups: readonly TestGroup[];
  configs: readonly Config[];
  invocations: Suite['invocations'];
}

export function suiteOf(
  project: TestProject,
  { runner, imitates = [], cwd, groups, configs, invocations }: SuiteParts,
): Suite {
  const helpers = project.memo(HELPER, () => new Set(project.providers(HELPER).map(({ path }) => path)));
  const setups = setupsOf(project, groups, configs, cwd);
  const staysInside = groups.every(({ roots }) => roots.every((root) => isInside(`${root}/`, cwd)));
  const declaring = groups.filter(({ declares }) => declares);
  const declares = (path: string): boolean =>
    isScript(path) && declaring.some((group) => holds(group, path) && group.declares?.(path) && !group.excludes(path));
  const files = new Set(configs.flatMap((config) => config.files));
  return {
    folder: staysInside ? cwd : '',
    configs: [...files],
    setups,
    ...(declaring.length > 0 && { declares }),
    claims(path) {
      if (!isScript(path)) return undefined;
      const imported = runnersOf(project, path);
      const isOwn = imported.includes(runner);
      if (!isOwn && imported.some((other) => !imitates.includes(other))) return undefined;
      const running = groups.filter((group) => runs(group, path));
      const isHelper = helpers.has(path) && !running.some((group) => group.includes(path));
      if (running.length > 0 && !isHelper) return isOwn ? 'owns' : 'runs';
      const isLeftOut = (group: TestGroup): boolean => holds(group, path) && group.includes(path);
      return isHelper || groups.some(isLeftOut) ? 'excludes' : undefined;
    },
    invocations,
  };
}

export interface FoundSuite {
  start: Start;
  groups: readonly TestGroup[];
  suite: Suite;
}

/** Whether what no script starts is only a part of another suite: one of its projects, or the base of its config. */
function isPartOf({ start, groups, suite }: FoundSuite, { config, cwd, command, isDefault }: Start): boolean {
  if (command) return false;
  const isBelow = cwd !== start.cwd && isInside(cwd, start.cwd);
  if (config === undefined) return isBelow && start.isDefault && groups.some((group) => holds(group, `${cwd}/`));
  if (config === start.config || !suite.configs.includes(config)) return false;
  return !isDefault || (isBelow && groups.some(({ place }) => place.base === cwd));
}

export const topSuites = (all: readonly FoundSuite[]): Suite[] =>
  all.filter(({ start }) => !all.some((other) => isPartOf(other, start))).map(({ suite }) => suite);
