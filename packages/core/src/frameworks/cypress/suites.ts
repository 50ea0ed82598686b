import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import type { Invocation, Suite, TestProject } from '../../model/runner.js';
import type { Options } from '../bundlers/values.js';
import { stringsOf } from '../javascript-runners/config-facts.js';
import { certain, get, loadConfig, possible } from '../javascript-runners/configs.js';
import { fileArgument, launch } from '../javascript-runners/launch.js';
import { packagesFor } from '../javascript-runners/ownership.js';
import { flagValues, keptFlags } from '../javascript-runners/package-scripts.js';
import { globsAt, hasHole, type Place } from '../javascript-runners/places.js';
import { firstFile, type Start, startsOf, withExtensions } from '../javascript-runners/starts.js';
import { type FoundSuite, runs, suiteOf, type TestGroup, topSuites } from '../javascript-runners/suite.js';

const CONFIGS = withExtensions('cypress.config');
const SPEC_PATTERNS = { e2e: 'cypress/e2e/**/*.cy.{js,jsx,ts,tsx}', component: '**/*.cy.{js,jsx,ts,tsx}' };
const PROJECT = /^(-P|--project)$/;
const VALUED = /^(-[bec]|--(browser|env|config))$/;

function groupOf(config: Options, type: keyof typeof SPEC_PATTERNS, place: Place): TestGroup {
  const setting = (key: string): Options =>
    get(config, type, key).flatMap((value) => (value === undefined ? get(config, key) : [value]));
  const patterns = possible(setting('specPattern'), [SPEC_PATTERNS[type]]);
  const isMatched = globsAt(patterns, place);
  const isOpen = patterns.some(hasHole);
  // A pattern that cannot be read must not take the tests of other runners.
  const includes = (path: string): boolean => isMatched(path) || (isOpen && /\.cy\.|(^|\/)cypress\//.test(path));
  const excluded = certain(setting('excludeSpecPattern')).map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
  return {
    place,
    roots: [patterns.some((glob) => glob.startsWith('../')) ? '' : place.base],
    includes,
    isOpen: false,
    excludes: globsAt(excluded, place),
    ...(stringsOf(setting('specPattern')).length > 0 && { declares: isMatched }),
    setups: possible(setting('supportFile'), [`cypress/support/${type}`]),
    globalSetups: [],
  };
}

/** `--spec` takes globs with commas between them, and has no escape that holds on every system. */
const specOf = (cwd: string, path: string): string => fileArgument(cwd, path).replace(/[,*[\]{}()!]/g, '?');

function suiteFor(project: TestProject, start: Start): FoundSuite {
  const { cwd, config, command, isDefault } = start;
  const args = command?.args ?? [];
  const configs = config === undefined ? [] : [loadConfig(project, config)];
  const value = configs[0]?.value ?? [undefined];
  const isNested = config !== undefined && !command && CONFIGS.includes(nameOf(config));
  const base = isNested ? folderOf(config) : joinPath(cwd, flagValues(args, PROJECT)[0] ?? '');
  const e2e = groupOf(value, 'e2e', { base, cwd });
  const component = groupOf(value, 'component', { base, cwd });
  const hasComponents = get(value, 'component').some((one) => one !== undefined);
  const others = { ...component, includes: (path: string) => component.includes(path) && !e2e.includes(path) };
  const groups = hasComponents ? [e2e, others] : [e2e];
  const flags = [
    ...(base === cwd ? [] : ['--project', fileArgument(cwd, base)]),
    ...(config && !isDefault && !isNested ? ['--config-file', fileArgument(base, config)] : []),
    ...keptFlags(args, /^--headless$/, VALUED),
  ];
  const invocations = (all: readonly string[], now: TestProject): Invocation[] =>
    groups.flatMap((group) => {
      const files = all.filter((path) => runs(group, path));
      const specs = files.map((path) => specOf(cwd, path)).join(',');
      const argv = ['cypress', 'run', group === e2e ? '--e2e' : '--component', ...flags, '--spec', specs];
      return files.length > 0 ? { cwd, files, argv: launch(now, { cwd, command, dependency: 'cypress' }, argv) } : [];
    });
  const suite = suiteOf(project, { runner: 'cypress', cwd, groups, configs, invocations });
  // Its specs import nothing to show whose they are, and the defaults of other runners take them too.
  const claims: Suite['claims'] = (path) => {
    const claim = suite.claims(path);
    return claim === 'runs' ? 'owns' : claim;
  };
  return { start, groups, suite: { ...suite, claims } };
}

export function suites(project: TestProject): Suite[] {
  const starts = startsOf(project, packagesFor(project, 'cypress', 'cypress'), {
    defaultIn: (folder) => firstFile(project, folder, CONFIGS),
    pattern: /^cypress([.-][\w-]+)*\.config\./,
    flag: /^(-C|--config-file)$/,
    rootFlag: PROJECT,
  });
  return topSuites(starts.map((start) => suiteFor(project, start)));
}
