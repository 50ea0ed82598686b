// What a file's classes say of tests. Whether one inherits any takes other files, so the facts only keep the names to ask.
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { membersOf, TYPE_KINDS } from './declarations.js';
import { classesKey, type JvmClass } from './jvm-class.js';
import type { JavaFile } from './names.js';
import { MAIN_SOURCES, RESOURCES } from './resolve.js';

const TEST_MARK = /^((?!Before|After|\w*ForTest$)\w*Test|TestFactory|TestTemplate|Theory)$/;
const NO_TEST_MARK =
  /^(Before\w*|After\w*|Override|Deprecated|Suppress\w+|SafeVarargs|Nullable|No[nt][nN]ull|Bean|Primary|Autowired|Inject|DynamicPropertySource|DataProvider)$/;
/** On a class: TestNG's, and those of suites. */
const CLASS_MARK = /^(Test|Suite|SuiteClasses|Cucumber|CucumberOptions)$/;

export const HANDS_TESTS_DOWN = /Test|Contract|Spec/;

const lastWord = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
const marksOf = (node: Node): string[] =>
  (node.ofType('modifiers')?.children ?? []).flatMap((mark) => mark.get('name')?.text ?? []);

const isNested = (node: Node): boolean => marksOf(node).map(lastWord).includes('Nested');

function hasModifier(node: Node, word: string): boolean {
  const modifiers = node.ofType('modifiers');
  const words = modifiers?.children.reduce((text, mark) => text.replace(mark.text, ' '), modifiers.text);
  return words?.split(/\s+/).includes(word) ?? false;
}

function basesOf(node: Node): string[] {
  return ['superclass', 'extends_interfaces', 'super_interfaces']
    .flatMap((type) => node.ofType(type) ?? [])
    .flatMap((clause) => (clause.ofType('type_list') ?? clause).children)
    .map(({ text }) => text.replace(/<.*|\s/gs, ''));
}

/** JUnit 3 knows tests, and suites, by their names. */
function isNamedTest(method: Node, hasBase: boolean): boolean {
  const name = method.get('name')?.text ?? '';
  if (!hasModifier(method, 'public') || method.get('parameters')?.children.length !== 0) return false;
  const result = method.get('type')?.text ?? '';
  return name === 'suite' ? /Test(Suite)?$/.test(result) : hasBase && name.startsWith('test') && result === 'void';
}

function describe(node: Node): Pick<JvmClass, 'hasTests' | 'bases' | 'marks'> {
  const members = membersOf(node.get('body'));
  const methods = members.filter(({ type }) => type === 'method_declaration');
  const nested = members.filter((one) => TYPE_KINDS[one.type] && isNested(one));
  const inner = nested.map(describe);
  const own = marksOf(node);
  const isAnnotation = node.type === 'annotation_type_declaration';
  const marks = isAnnotation ? own : methods.flatMap(marksOf);
  const fieldMarks = members.filter(({ type }) => type === 'field_declaration').flatMap(marksOf);
  return {
    hasTests:
      marks.some((mark) => TEST_MARK.test(lastWord(mark))) ||
      own.some((mark) => CLASS_MARK.test(lastWord(mark))) ||
      fieldMarks.includes('ArchTest') ||
      methods.some((method) => isNamedTest(method, node.ofType('superclass') !== undefined)) ||
      inner.some(({ hasTests }) => hasTests),
    bases: [...basesOf(node), ...inner.flatMap(({ bases }) => bases)],
    marks: [
      ...new Set([
        ...marks.filter((mark) => !NO_TEST_MARK.test(lastWord(mark))),
        ...own.filter((mark) => mark === 'RunWith'),
        ...inner.flatMap((one) => one.marks),
      ]),
    ],
  };
}

function classesIn(body: Node | undefined, nameFor: (name: string) => string, isTop: boolean): JvmClass[] {
  return membersOf(body)
    .filter(({ type }) => TYPE_KINDS[type])
    .flatMap((node) => {
      const name = nameFor(node.get('name')?.text ?? '');
      const standsAlone = isTop || node.type === 'record_declaration' || hasModifier(node, 'static');
      const isRunnable = TYPE_KINDS[node.type] === 'class' && standsAlone && !hasModifier(node, 'abstract');
      return [
        { name, isRunnable, isNested: isNested(node), ...describe(node) },
        ...classesIn(node.get('body'), (inner) => `${name}$${inner}`, false),
      ];
    });
}

/** Nothing calls a `@Nested` class, or the methods of a class that TestNG's `@Test` marks whole, yet an heir runs them. */
function markInherited({ owners }: JavaFile): void {
  for (const [node, [symbol]] of owners) {
    if (!symbol || node.type !== 'class_declaration') continue;
    if (isNested(node)) symbol.implicit = true;
    for (const member of marksOf(node).map(lastWord).includes('Test') ? membersOf(node.get('body')) : []) {
      const [method] = owners.get(member) ?? [];
      if (method && hasModifier(member, 'public')) method.implicit = true;
    }
  }
}

export function publishTestClasses(file: JavaFile, home: string | undefined): void {
  const { root, path, facts } = file;
  markInherited(file);
  const classes = classesIn(root, (name) => qualify(home, name), true);
  const hasTests = classes.some((one) => one.hasTests);
  const isMain = MAIN_SOURCES.test(path);
  const mayInherit = classes.some(({ bases }) => bases.some((base) => HANDS_TESTS_DOWN.test(base)));
  if (!isMain || hasTests || mayInherit) facts.provides.push([classesKey(path), JSON.stringify(classes)]);
  if (!isMain && !RESOURCES.test(path) && classes.some((one) => one.hasTests && one.isRunnable)) facts.isTest = true;
}
