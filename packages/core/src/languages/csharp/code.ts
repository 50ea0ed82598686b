// Walks expressions in order, recording what they use and giving what they stand for.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import { type Node, typesMatching } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { noteString } from '../tree-sitter/strings.js';
import {
  addReference,
  type Chain,
  type Entry,
  memberOf,
  named,
  objectOf,
  refer,
  unwritten,
} from '../tree-sitter/walk.js';
import { visitCall, visitCreation, visitInitializer, visitLambda } from './calls.js';
import { type CSharpFile, lookUpName, lookUpType, selfOf } from './names.js';
import { bindNames, typeOr, visitPattern, visitQuery } from './patterns.js';
import { EMPTY_COLLECTION } from './repair.js';
import { firstKnown } from './standard-library.js';
import { visitStatement, visitSwitch } from './statements.js';
import { accessOf, childrenOfType, simpleName, textOf } from './syntax.js';
import { qualified, readType, readTypeArguments, tupleOf, typeName, withArguments } from './types.js';

const isType = typesMatching(/_type$|^qualified_name$/);
const isText = typesMatching(/string_literal$|^interpolated_string_expression$/);
const isScalar = typesMatching(/^(integer|real|boolean|character)_literal$/);
/** Without parentheses, none of these can stand before a dot. */
const bindsLoosely = typesMatching(
  /^(binary|prefix_unary|cast|conditional|is|is_pattern|as|assignment)_expression$|_pattern$/,
);

/** The grammar takes `a == b?.c` for `(a == b)?.c`, and `a is B.C` for `(a is B).C`. The last operand is what is meant. */
export function holderOf(file: CSharpFile, node: Node): Chain {
  const last = bindsLoosely(node.type) ? node.children.at(-1) : undefined;
  if (!last) return chainOf(file, node);
  for (const operand of node.children.slice(0, -1)) visitPattern(file, operand, UNKNOWN);
  return holderOf(file, last);
}

function memberChain(file: CSharpFile, holder: Node, name: Node): Chain {
  const outer = holderOf(file, holder);
  const chain = qualified(file, holder, name, memberOf(file, outer, simpleName(name)));
  const args = readTypeArguments(file, name);
  if (args.length === 0) return chain;
  refer(file, 'references', chain, name);
  return unwritten(withArguments(file, chain.value, args));
}

function chainOf(file: CSharpFile, node: Node): Chain {
  const access = accessOf(node);
  let chain: Chain;
  if (access) chain = memberChain(file, access.holder, access.name);
  else if (node.type === 'identifier') chain = lookUpName(file, node.text);
  else if (node.type === 'alias_qualified_name') chain = typeName(file, node);
  else if (node.type === 'generic_name') {
    const args = readTypeArguments(file, node);
    const name = simpleName(node);
    const type = lookUpType(file, name, args.length).value;
    refer(file, 'references', named(firstKnown(file, [type, lookUpName(file, name).value])), node);
    chain = unwritten(withArguments(file, type, args));
  } else chain = unwritten(visit(file, node));
  node.refersTo ??= chain.value;
  return chain;
}

function isWritten({ parent, field }: Node): boolean {
  if (parent?.type === 'argument') return parent.parts.some(({ type }) => type === 'out' || type === 'ref');
  if (parent?.type === 'assignment_expression') return field === 'left';
  return (
    parent?.type.endsWith('unary_expression') === true &&
    parent.parts.some(({ type }) => type === '++' || type === '--')
  );
}

function referTo(file: CSharpFile, { value: target, written }: Chain, node: Node): void {
  node.refersTo ??= target;
  if (written > 0)
    addReference(file, { kind: 'references', target, written, isWrite: isWritten(node) }, accessOf(node)?.name ?? node);
}

export const visitChildren = (file: CSharpFile, node: Node, expected?: Expr): Expr[] =>
  node.children.flatMap((child) =>
    child.field === 'condition' && node.type.startsWith('preproc') ? [] : [visit(file, child, expected)],
  );

function visitAssignment(file: CSharpFile, node: Node): Expr {
  const [left, right] = [node.get('left'), node.get('right')];
  if (left?.type === 'tuple_expression' || left?.type === 'declaration_expression')
    return visit(file, left, visit(file, right));
  const target = visit(file, left);
  visit(file, right, target);
  return target;
}

function visitBinary(file: CSharpFile, node: Node, expected: Expr): Expr {
  const operator = node.parts.filter(({ isComment }) => !isComment)[1]?.type ?? '';
  const left = visit(file, node.get('left') ?? node.parts[0]);
  const right = visit(
    file,
    node.get('right') ?? node.parts.at(-1),
    operator === '??' ? firstKnown(file, [left, expected]) : UNKNOWN,
  );
  if (operator === '??') return firstKnown(file, [left, right, left]);
  if (operator === '+') noteString(file, node, textOf);
  return /^([-*/%&|^]|\+)$/.test(operator) && !(operator === '+' && right === BUILTIN) ? left : BUILTIN;
}

function visitAnonymousObject(file: CSharpFile, { children, parts }: Node): Expr {
  const isLabel = (node: Node | undefined): boolean =>
    node !== undefined && parts[parts.indexOf(node) + 1]?.type === '=';
  const entries = children.flatMap((node, at): Entry[] => {
    const label = isLabel(children[at - 1]) ? children[at - 1] : (accessOf(node)?.name ?? node);
    return isLabel(node) ? [] : [[/^\w+$/.exec(label?.text ?? '')?.[0] ?? '', visit(file, node)]];
  });
  return objectOf(file, entries);
}

/** The grammar takes `[a, b]` for the end of `x?[a, b]`, and `..a` for a range. */
function visitCollection(file: CSharpFile, { children }: Node, expected: Expr): Expr {
  const items = children.map((item) => (item.type === 'argument' ? (item.children.at(-1) ?? item) : item));
  const [first = UNKNOWN] = visitInitializer(file, items, expected);
  return expected === UNKNOWN ? file.make('list', first) : expected;
}

/** `expected` is the type that the place asks for, which `new()`, a lambda and `out var` go by. */
export function visit(file: CSharpFile, node: Node | undefined, expected: Expr = UNKNOWN): Expr {
  if (!node) return UNKNOWN;
  const { make } = file;
  switch (node.type) {
    case 'conditional_access_expression':
    case 'member_access_expression':
    case 'identifier':
    case 'generic_name':
    case 'alias_qualified_name': {
      if (node.type === 'identifier' && (node.text === EMPTY_COLLECTION || node.text === '_')) return expected;
      if (node.type === 'conditional_access_expression' && !accessOf(node))
        return make('element', visitChildren(file, node)[0] ?? UNKNOWN);
      const chain = chainOf(file, node);
      referTo(file, chain, node);
      return chain.value;
    }
    case 'this':
      return selfOf(file, file.classes[0]);
    case 'base':
      return make('super', selfOf(file, file.classes[0]));
    case 'invocation_expression':
      return visitCall(file, node);
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return visitCreation(file, node, expected);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      visitLambda(file, node, expected);
      return expected;
    case 'assignment_expression':
      return visitAssignment(file, node);
    case 'binary_expression':
      return visitBinary(file, node, expected);
    case 'conditional_expression':
      visit(file, node.get('condition'));
      return firstKnown(
        file,
        ['consequence', 'alternative'].map((field) => visit(file, node.get(field) ?? node.ofType('this'), expected)),
      );
    case 'switch_expression':
      return inBlock(file, () =>
        visitSwitch(file, childrenOfType(node, 'switch_expression_arm'), visit(file, node.parts[0]), expected),
      );
    case 'is_pattern_expression':
      visitPattern(file, node.get('pattern'), visit(file, node.parts[0]));
      return BUILTIN;
    case 'is_expression':
    case 'as_expression': {
      visit(file, node.get('left'));
      // What follows `is` may be a constant.
      const type =
        node.type === 'as_expression' || node.get('right')?.type !== 'identifier'
          ? readType(file, node.get('right'))
          : visit(file, node.get('right'));
      return node.type === 'as_expression' ? type : BUILTIN;
    }
    case 'cast_expression':
      visit(file, node.get('value'));
      return readType(file, node.get('type'));
    case 'default_expression':
      return readType(file, node.get('type'));
    case 'typeof_expression':
    case 'sizeof_expression':
      readType(file, node.get('type'));
      return make('free', 'System.Type');
    case 'declaration_expression': {
      const value = typeOr(file, node.get('type'), expected);
      bindNames(file, node.get('name'), value);
      return value;
    }
    case 'tuple_expression':
      return tupleOf(
        file,
        node.children.map((item, at) => {
          const value = item.children.at(-1);
          const part = expected === UNKNOWN ? UNKNOWN : memberExpr(make, expected, positionKey(at));
          return [
            (item.get('name') ?? accessOf(value)?.name ?? (value?.type === 'identifier' ? value : undefined))?.text,
            visit(file, value, part),
          ];
        }),
      );
    case 'element_access_expression':
      visit(file, node.get('subscript'));
      return make('element', visit(file, node.parts[0]));
    case 'array_creation_expression':
      visit(file, node.get('type')?.get('rank'));
      return visit(file, node.ofType('initializer_expression') ?? node.get('type'), readType(file, node.get('type')));
    case 'initializer_expression':
    case 'element_binding_expression':
      return visitCollection(file, node, expected);
    case 'with_expression': {
      const original = visit(file, node.parts[0]);
      visitInitializer(file, childrenOfType(node, 'with_initializer'), original);
      return original;
    }
    case 'anonymous_object_creation_expression':
      return visitAnonymousObject(file, node);
    case 'query_expression':
      return visitQuery(file, node);
    case 'argument':
      return visit(file, node.children.at(-1), expected);
    case 'parenthesized_expression':
    case 'await_expression':
    case 'arrow_expression_clause':
    case 'postfix_unary_expression':
    case 'prefix_unary_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'implicit_array_creation_expression':
      return visitChildren(file, node, expected)[0] ?? visit(file, node.ofType('this'));
  }
  if (isType(node.type)) return readType(file, node);
  if (isScalar(node.type)) return BUILTIN;
  if (isText(node.type)) {
    noteString(file, node, textOf);
    for (const hole of childrenOfType(node, 'interpolation')) visitChildren(file, hole);
    return BUILTIN;
  }
  visitStatement(file, node);
  return UNKNOWN;
}
