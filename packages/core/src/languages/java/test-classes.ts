// Java's classes, as `jvm/test-classes.ts` asks about them.
import type { WrittenClass } from '../jvm/test-classes.js';
import type { Node } from '../tree-sitter/node.js';
import { marksOf, membersOf, TYPE_KINDS } from './declarations.js';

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

export function classesIn(body: Node | undefined, isTop = true): WrittenClass[] {
  return membersOf(body)
    .filter(({ type }) => TYPE_KINDS[type])
    .map((node) => {
      const members = membersOf(node.get('body'));
      const methods = members.filter(({ type }) => type === 'method_declaration');
      const standsAlone = isTop || node.type === 'record_declaration' || hasModifier(node, 'static');
      return {
        node,
        name: node.get('name')?.text ?? '',
        isAnnotation: node.type === 'annotation_type_declaration',
        isRunnable: TYPE_KINDS[node.type] === 'class' && standsAlone && !hasModifier(node, 'abstract'),
        bases: basesOf(node),
        marks: marksOf(node),
        methodMarks: methods.flatMap(marksOf),
        hasOtherTests:
          members.some((member) => member.type === 'field_declaration' && marksOf(member).includes('ArchTest')) ||
          methods.some((method) => isNamedTest(method, node.ofType('superclass') !== undefined)),
        publicMembers: members.filter((member) => hasModifier(member, 'public')),
        classes: classesIn(node.get('body'), false),
      };
    });
}
