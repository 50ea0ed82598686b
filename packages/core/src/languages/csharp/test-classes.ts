// What a file's classes say of tests. Whether one inherits any takes other files, so the facts only keep the name to ask.
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { type ClrClass, classesKey, SETUPS_KEY } from './clr-class.js';
import type { CSharpFile } from './names.js';
import type { TopNode } from './namespaces.js';
import {
  attributeName,
  attributesOf,
  baseTypesOf,
  hasModifier,
  membersOf,
  simpleName,
  typeArgumentsOf,
} from './syntax.js';

const TEST_MARK = /^(\w*(Fact|Theory|TestMethod)|Test|TestCase(Source)?)$/;
const SETUP_MARK =
  /^(SetUpFixture|Assembly(Initialize|Cleanup)|GlobalTest(Initialize|Cleanup)|CollectionDefinition|ModuleInitializer)$/;

function classesIn(node: Node, nameFor: (name: string) => string): ClrClass[] {
  if (node.type !== 'class_declaration' && node.type !== 'record_declaration') return [];
  const name = nameFor(simpleName(node));
  const members = membersOf(node.get('body'));
  const marks = [node, ...members.filter(({ type }) => type === 'method_declaration')]
    .flatMap(attributesOf)
    .map(attributeName);
  const [base] = baseTypesOf(node);
  const own: ClrClass = {
    name,
    isAbstract: hasModifier(node, 'abstract'),
    hasTests: marks.some((mark) => TEST_MARK.test(mark)),
    base: base && [simpleName(base), typeArgumentsOf(base).length],
    setsUpOthers: marks.some((mark) => SETUP_MARK.test(mark)),
  };
  const matters = own.hasTests || own.base || own.setsUpOthers;
  return [...(matters ? [own] : []), ...members.flatMap((member) => classesIn(member, (inner) => `${name}+${inner}`))];
}

export function publishTestClasses({ path, facts }: CSharpFile, top: readonly TopNode[]): void {
  const classes = top.flatMap(({ node, namespace }) => classesIn(node, (name) => qualify(namespace, name)));
  if (classes.length > 0) facts.provides.push([classesKey(path), JSON.stringify(classes)]);
  if (classes.some(({ setsUpOthers }) => setsUpOthers)) facts.provides.push([SETUPS_KEY, '']);
  if (classes.some(({ hasTests }) => hasTests)) facts.isTest = true;
}
