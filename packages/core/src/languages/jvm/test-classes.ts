// What a file's classes say of tests. Whether one inherits any takes other files, so the facts only keep the names to ask.
import { lastWord } from '../../support/names.js';
import { qualify, type SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { classesKey, type JvmClass } from './jvm-class.js';
import { MAIN_SOURCES, RESOURCES, TEST_SOURCES } from './resolve.js';

/** A class as either language writes it. */
export interface WrittenClass {
  node: Node;
  name: string;
  isAnnotation: boolean;
  /** It is neither abstract nor an inner class. */
  isRunnable: boolean;
  bases: string[];
  /** The names of its own annotations, and of those on its methods. */
  marks: string[];
  methodMarks: string[];
  /** It has tests that no annotation of a method marks. */
  hasOtherTests: boolean;
  publicMembers: Node[];
  classes: WrittenClass[];
}

const TEST_MARK = /^((?!Before|After|\w*ForTest$)\w*Test|TestFactory|TestTemplate|Theory)$/;
const NO_TEST_MARK =
  /^(Before\w*|After\w*|Override|Deprecated|Suppress\w*|SafeVarargs|Nullable|No[nt][nN]ull|Bean|Primary|Autowired|Inject|DynamicPropertySource|DataProvider|Jvm[A-Z]\w+|Throws|OptIn)$/;
/** On a class: TestNG's, and those of suites. */
const CLASS_MARK = /^(Test|Suite|SuiteClasses|Cucumber|CucumberOptions)$/;
const HANDS_TESTS_DOWN = /Test|Contract|Spec/;

/** A test runs the default methods of its interfaces, though nothing calls them. */
export const mayRunTestsOf = ({ path }: SourceFile, base: Node): boolean =>
  TEST_SOURCES.test(path) || (!MAIN_SOURCES.test(path) && HANDS_TESTS_DOWN.test(base.text));

const hasMark = ({ marks }: WrittenClass, name: string): boolean => marks.map(lastWord).includes(name);

function describe(written: WrittenClass): Pick<JvmClass, 'hasTests' | 'bases' | 'marks'> {
  const inner = written.classes.filter((one) => hasMark(one, 'Nested')).map(describe);
  const marks = written.isAnnotation ? written.marks : written.methodMarks;
  return {
    hasTests:
      written.hasOtherTests ||
      marks.some((mark) => TEST_MARK.test(lastWord(mark))) ||
      written.marks.some((mark) => CLASS_MARK.test(lastWord(mark))) ||
      inner.some(({ hasTests }) => hasTests),
    bases: [...written.bases, ...inner.flatMap(({ bases }) => bases)],
    marks: [
      ...new Set([
        ...marks.filter((mark) => !NO_TEST_MARK.test(lastWord(mark))),
        ...written.marks.filter((mark) => mark === 'RunWith'),
        ...inner.flatMap((one) => one.marks),
      ]),
    ],
  };
}

function classesFrom(written: WrittenClass, name: string): JvmClass[] {
  return [
    { name, isRunnable: written.isRunnable, isNested: hasMark(written, 'Nested'), ...describe(written) },
    ...written.classes.flatMap((inner) => classesFrom(inner, `${name}$${inner.name}`)),
  ];
}

/** Nothing calls a `@Nested` class, or the methods of a class that TestNG's `@Test` marks whole, yet an heir runs them. */
function markInherited(file: SourceFile, written: WrittenClass): void {
  const nodes = [
    ...(hasMark(written, 'Nested') ? [written.node] : []),
    ...(hasMark(written, 'Test') ? written.publicMembers : []),
  ];
  for (const symbol of nodes.flatMap((node) => file.owners.get(node)?.[0] ?? [])) symbol.implicit = true;
  for (const inner of written.classes) markInherited(file, inner);
}

export function publishTestClasses(file: SourceFile, home: string | undefined, written: readonly WrittenClass[]): void {
  const { path, facts } = file;
  for (const one of written) markInherited(file, one);
  const classes = written.flatMap((one) => classesFrom(one, qualify(home, one.name)));
  const hasTests = classes.some((one) => one.hasTests);
  const isMain = MAIN_SOURCES.test(path);
  const mayInherit = classes.some(({ bases }) => bases.some((base) => HANDS_TESTS_DOWN.test(base)));
  if (!isMain || hasTests || mayInherit) facts.provides.push([classesKey(path), JSON.stringify(classes)]);
  if (!isMain && !RESOURCES.test(path) && classes.some((one) => one.hasTests && one.isRunnable)) facts.isTest = true;
}
