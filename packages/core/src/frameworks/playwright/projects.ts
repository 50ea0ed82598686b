// The projects of a Playwright config.
import type { TestProject } from '../../model/runner.js';
import { parseRegExp } from '../../support/reg-exp.js';
import { isKind, type Options, objectOf } from '../bundlers/values.js';
import { LITERAL, stringsOf } from '../javascript-runners/config-facts.js';
import { get, itemsIn, knownText } from '../javascript-runners/configs.js';
import { isScript } from '../javascript-runners/files.js';
import { absolute, globsAt, hasHole, type Matcher, type Place, pathAt } from '../javascript-runners/places.js';
import { runs, type TestGroup } from '../javascript-runners/suite.js';

const TEST_MATCH = '**/*.@(spec|test).?(c|m)[jt]s?(x)';

const literalOf = (pattern: Options[number]): string | undefined => knownText(get([pattern], LITERAL));

/** Regular expressions, and globs that may start in any folder. */
function matcherOf(patterns: Options, place: Place): Matcher {
  const regExps = patterns.flatMap((pattern) => parseRegExp(literalOf(pattern) ?? '/(?!)/') ?? []);
  const globs = patterns.filter((pattern) => typeof pattern === 'string');
  const matchesGlob = globsAt(
    globs.map((glob) => (glob.startsWith('<') ? glob : `<root>/**/${glob}`)),
    place,
  );
  return (path) => matchesGlob(path) || regExps.some((pattern) => pattern.test(absolute(path)));
}

function groupOf(own: Options, top: Options, place: Place): TestGroup {
  const setting = (key: string): Options =>
    get(own, key).flatMap((value) => {
      // A project usually spreads something foreign, such as a device, which sets none of these.
      const isUnset = value === undefined || (typeof value === 'string' && hasHole(value));
      return isUnset ? [...get(top, key), ...(value === undefined ? [] : [value])] : [value];
    });
  const patterns = itemsIn(setting('testMatch').map((value) => value ?? TEST_MATCH));
  const includes = matcherOf(patterns, place);
  const ignored = setting('testIgnore').map((value) =>
    matcherOf(
      isKind(value, 'list') ? itemsIn(value.items.filter((item) => item.length === 1).flat()) : itemsIn([value]),
      place,
    ),
  );
  return {
    place,
    roots: setting('testDir').map((dir) => pathAt(knownText([dir]) ?? '.', place)),
    includes,
    isOpen: patterns.some((one) => (typeof one === 'string' ? hasHole(one) : literalOf(one) === undefined)),
    excludes: (path) => ignored.length > 0 && ignored.every((matches) => matches(path)),
    ...(patterns.some((one) => one !== TEST_MATCH) && { declares: includes }),
    setups: [],
    globalSetups: ['globalSetup', 'globalTeardown'].flatMap((key) => stringsOf(get(top, key))),
  };
}

/** The tests of a project that another depends on, such as signing in, are set-up files of that one. */
export function projectsOf(project: TestProject, top: Options, place: Place): TestGroup[] {
  const listed = itemsIn(get(top, 'projects'));
  const all = (listed.length > 0 ? listed : [objectOf([])]).map((entry) => ({
    names: stringsOf(get([entry], 'name')),
    needs: ['dependencies', 'teardown'].flatMap((key) => stringsOf(get([entry], key))),
    group: groupOf([entry], top, place),
  }));
  return all.map(({ needs, group }) => {
    const needed = new Set(needs);
    const before = new Set<TestGroup>();
    for (const name of needed) {
      for (const other of all.filter(({ names }) => !hasHole(name) && names.includes(name))) {
        before.add(other.group);
        for (const further of other.needs) needed.add(further);
      }
    }
    const files = [...before].flatMap((other) =>
      other.roots
        .flatMap((root) => project.filesUnder(root))
        .filter((path) => isScript(path) && other.includes(path) && runs(other, path)),
    );
    return { ...group, globalSetups: [...group.globalSetups, ...files.map(absolute)] };
  });
}
