// Kotlin's classes, as `jvm/test-classes.ts` asks about them.
import type { WrittenClass } from '../jvm/test-classes.js';
import type { Node } from '../tree-sitter/node.js';
import {
  basesOf,
  bodyOf,
  childrenOf,
  hasModifier,
  isClass,
  marksOf,
  membersOf,
  nameOf,
  propertiesOf,
} from './syntax.js';

/** A class with such a base declares its tests in a lambda or in `init`. */
const SPEC = /(^|\.)((Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect|Annotation)Spec|Spek)$/;

export function classesIn(body: Node | undefined): WrittenClass[] {
  return membersOf(body)
    .filter(({ type }) => isClass(type))
    .map((node) => {
      const methods = childrenOf(bodyOf(node), 'function_declaration');
      const bases = basesOf(node).map(({ type }) =>
        childrenOf(type, 'identifier')
          .map(({ text }) => text)
          .join('.'),
      );
      const isClosed = ['abstract', 'sealed', 'inner', 'enum', 'annotation'].some((word) => hasModifier(node, word));
      return {
        node,
        name: nameOf(node),
        isAnnotation: hasModifier(node, 'annotation'),
        isRunnable: !isClosed && !node.ofType('interface') && node.type !== 'companion_object',
        bases,
        marks: marksOf(node),
        methodMarks: methods.flatMap(marksOf),
        hasOtherTests:
          bases.some((base) => SPEC.test(base)) ||
          propertiesOf(node).some((property) => marksOf(property).includes('ArchTest')) ||
          (bases.some((base) => base.endsWith('TestCase')) && methods.some((one) => nameOf(one).startsWith('test'))),
        publicMembers: methods.filter((method) => !hasModifier(method, 'private')),
        classes: classesIn(bodyOf(node)),
      };
    });
}
