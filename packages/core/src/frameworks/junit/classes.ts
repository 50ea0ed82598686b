// Which classes of a file a build would run, be their tests their own or inherited.

import { classesKey, type JvmClass } from '../../languages/jvm/jvm-class.js';
import { keyOf, MAIN_SOURCES, RESOURCES } from '../../languages/jvm/resolve.js';
import type { Suite, TestProject } from '../../model/runner.js';

type Placed = JvmClass & { path: string };

/** A library's class or annotation may bring tests unseen. A name is all there is to go by. */
const NAMED_AS_TEST = /(Tests?|TestCase|Spec|IT|ITCase)$|(^|\.)IT[A-Z]\w*$/;
const BASE_WITH_TESTS = /Test|Spec|Tck|TCK|Contract|Verification|Suite/;
/** These are known to bring none. */
const PLAIN_BASE =
  /^(.*\.)?(TestCase|Assert|Assertions|WithAssertions|Abstract\w+SpringContextTests)$|(Listener|Watcher|Rule|Extension|Resolver|Processor)$/;

/** Undefined for a file whose classes are not known. */
export function classesOf(project: TestProject, path: string): Placed[] | undefined {
  return project.memo(`classes of ${path}`, () => {
    const found = project.providers(classesKey(path)).find((provider) => provider.path === path);
    return found && (JSON.parse(found.value) as JvmClass[]).map((one) => ({ ...one, path }));
  });
}

const dotted = (name: string): string => name.replaceAll('$', '.');

/** The project's types that a name in a class may mean. Undefined for a library's. */
function typesNamed(project: TestProject, from: Placed, written: string): Placed[] | undefined {
  const isMeant = ({ name }: Placed): boolean => `.${dotted(name)}`.endsWith(`.${dotted(written)}`);
  const local = classesOf(project, from.path)?.filter((one) => one !== from && isMeant(one)) ?? [];
  if (local.length > 0) return local;
  const [first] = written.split('.');
  const imports = project.memo(`imports of ${from.path}`, () => project.importsOf(from.path));
  const ownPackage = from.name.slice(0, from.name.lastIndexOf('.') + 1);
  const candidates = [
    ...imports.filter((name) => name.endsWith(`.${first}`)),
    `${ownPackage}${first}`,
    ...imports.filter((name) => name.endsWith('.*')).map((name) => `${name.slice(0, -1)}${first}`),
    ...written.split('.').map((_, at, words) => words.slice(0, at + 1).join('.')),
  ];
  const files = candidates.map((name) => project.providers(keyOf(name))).find(({ length }) => length > 0);
  // An import of a nested class names only the outer one, which any import may then be.
  const outers = files ?? imports.flatMap((name) => project.providers(keyOf(name)));
  const types = outers.flatMap(({ path }) => classesOf(project, path)?.filter(isMeant) ?? []);
  return files || types.length > 0 ? types : undefined;
}

/** A class and all that it inherits from, as far as the project has them. */
function lineOf(project: TestProject, start: Placed): Placed[] {
  const line = new Set([start]);
  for (const type of line)
    for (const one of type.bases.flatMap((base) => typesNamed(project, type, base) ?? [])) line.add(one);
  return [...line];
}

function holdsTests(project: TestProject, start: Placed): boolean {
  const isNamed = NAMED_AS_TEST.test(start.name);
  const hasUnseenBase = (type: Placed): boolean =>
    type.bases.some(
      (base) =>
        !PLAIN_BASE.test(base) && (type === start || BASE_WITH_TESTS.test(base)) && !typesNamed(project, type, base),
    );
  const hasMark = (type: Placed): boolean =>
    type.marks.some(
      (mark) =>
        typesNamed(project, type, mark)?.some(({ hasTests }) => hasTests) ??
        (isNamed || isProperty(project, type, mark)),
    );
  return (
    start.hasTests ||
    lineOf(project, start).some((type) => type.hasTests || (isNamed && hasUnseenBase(type)) || hasMark(type))
  );
}

const isProperty = (project: TestProject, { path }: Placed, mark: string): boolean =>
  /^(Property|Example)$/.test(mark) && project.importsOf(path).some((name) => /jqwik|quickcheck/.test(name));

/** By the names that the JVM has for them. Undefined for a file whose classes are not known. */
export function testClassesOf(project: TestProject, path: string): string[] | undefined {
  return project.memo(`test classes of ${path}`, () => {
    if (RESOURCES.test(path)) return [];
    const runnable = classesOf(project, path)?.filter((one) => one.isRunnable && holdsTests(project, one));
    return runnable?.map(({ name }) => name);
  });
}

/** The `@Nested` classes that run with a class, inherited ones too. */
export function nestedClassesOf(project: TestProject, path: string, name: string): string[] {
  const start = classesOf(project, path)?.find((one) => one.name === name);
  return (start ? lineOf(project, start) : []).flatMap((type) =>
    (classesOf(project, type.path) ?? []).flatMap((one) =>
      one.isNested && one.name.startsWith(`${type.name}$`) ? one.name : [],
    ),
  );
}

/** What the suite of any build declares to be tests. */
export const declaredByClasses = (project: TestProject): Pick<Suite, 'declares' | 'consults'> => {
  const consults = (path: string): boolean => /\.(java|kt)$/.test(path) && !MAIN_SOURCES.test(path);
  return { consults, declares: (path) => consults(path) && Boolean(testClassesOf(project, path)?.length) };
};
