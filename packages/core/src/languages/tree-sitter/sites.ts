// What the tree-sitter languages share of their syntax. Each says which of its nodes have a role or a shape.

import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { CodeSites } from '../../model/sites.js';
import { sitesOf } from '../sites/index.js';
import type { Role, Shape, Syntax } from '../sites/syntax.js';
import type { SourceFile } from './file.js';
import type { Node } from './node.js';

export interface SiteSyntax extends Pick<Syntax<Node>, 'hasFieldsInScope' | 'hasImplicitReceivers' | 'hasBlockScope'> {
  /** Both are by a node's type. */
  roles: Record<string, (node: Node) => Role<Node> | undefined>;
  shapes: Record<string, (node: Node) => Shape<Node> | undefined>;
}

export const asBlock = (): Role<Node> => ({ kind: 'block' });
export const asClass = (): Role<Node> => ({ kind: 'class' });
export const asReturn = ({ children: [value] }: Node): Role<Node> | undefined => value && { kind: 'return', value };

export const callShape = (): Shape<Node> => ({ kind: 'call' });
export const functionShape = (): Shape<Node> => ({ kind: 'function' });
export const nameShape = (node: Node): Shape<Node> => ({ kind: 'name', name: node.text, at: node });
export const literalShape = ({ text }: Node): Shape<Node> => ({ kind: 'text', value: text.toLowerCase() });
export const listShape = ({ children }: Node): Shape<Node> => ({ kind: 'list', parts: children });
export const sameAs = (node: Node | undefined): Shape<Node> | undefined => node && { kind: 'same', as: node };

export const memberShape = (holder: Node | undefined, name: Node | undefined, at: Node): Shape<Node> | undefined =>
  holder && name && { kind: 'member', holder, name: name.text, at };

export const sumShape = ({ children, parts }: Node): Shape<Node> | undefined =>
  parts[1]?.type === '+' ? { kind: 'join', parts: children } : undefined;

/** A format's text with its arguments in the places that `placeholder` finds. */
export function formatShape(format: string, placeholder: RegExp, args: readonly Node[]): Shape<Node> {
  return {
    kind: 'join',
    parts: format.split(placeholder).flatMap((text, at) => (at === 0 ? [text] : [args[at - 1], text])),
  };
}

/** The walk notes a use on the name, on its last part, or on the call that it is the callee of. */
export const exprOf = (node: Node | undefined): Expr =>
  node?.refersTo ??
  node?.children.at(-1)?.refersTo ??
  (node?.field === 'function' ? node.parent?.refersTo : undefined) ??
  UNKNOWN;

export const shapeIn = ({ shapes }: Pick<SiteSyntax, 'shapes'>, node: Node): Shape<Node> =>
  shapes[node.type]?.(node) ?? { kind: 'unknown' };

/** A callee that is neither a name nor a member, such as another call, stands for itself. */
export function calleeShape(syntax: Pick<SiteSyntax, 'shapes'>, callee: Node): Shape<Node> {
  const shape = shapeIn(syntax, callee);
  return shape.kind === 'name' || shape.kind === 'member' ? shape : { kind: 'same', as: callee };
}

/** V8 is slow to look up many different keys in an object, above all those that it lacks. */
const tableOf = <Value>(byType: Record<string, Value>): Map<string, Value> => new Map(Object.entries(byType));

export function findSites(file: SourceFile, own: SiteSyntax): CodeSites {
  const [roles, shapes] = [tableOf(own.roles), tableOf(own.shapes)];
  const syntax: Syntax<Node> = {
    ...own,
    forEachChild({ children }, visit) {
      for (let at = 0; at < children.length; at++) {
        const child = children[at] as Node;
        if (child.children.length > 0) visit(child);
      }
    },
    roleOf: (node) => roles.get(node.type)?.(node),
    shapeOf: (node) => shapes.get(node.type)?.(node) ?? { kind: 'unknown' },
    ownerOf: (node) => file.owners.get(node)?.[0],
    exprOf,
    lineOf: ({ line }) => line,
    startOf: ({ start }) => start,
    endOf: ({ end }) => end,
  };
  return sitesOf(syntax, file.root);
}
