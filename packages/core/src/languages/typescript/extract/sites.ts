// TypeScript's syntax, as `sites/` asks about it.

import { BUILTIN, UNKNOWN } from '../../../model/expr.js';
import { COMPUTED_KEY, type CodeSites } from '../../../model/sites.js';
import { sitesOf } from '../../sites/index.js';
import type { Site } from '../../sites/scopes.js';
import type { Role, Shape, Syntax, WrittenBinding, WrittenCall, WrittenParameter } from '../../sites/syntax.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { commonJsExport, isModuleBinding, isModuleCall, memberAccess, nameText, uncast } from './syntax.js';
import { heldValue, valueOfNode } from './values.js';

const UNKNOWN_SHAPE: Shape<Ts.Node> = { kind: 'unknown' };
const BLOCK: Role<Ts.Node> = { kind: 'block' };

function entriesOf({ properties }: Ts.ObjectLiteralExpression): [string, Ts.Node][] {
  return properties.map((property): [string, Ts.Node] => {
    if (ts.isSpreadAssignment(property)) return ['...', property.expression];
    const name = nameText(property.name) ?? COMPUTED_KEY;
    const value = ts.isPropertyAssignment(property) ? property.initializer : property;
    return [name, ts.isShorthandPropertyAssignment(value) ? value.name : value];
  });
}

function binaryShape({ left, operatorToken: { kind }, right }: Ts.BinaryExpression): Shape<Ts.Node> {
  if (kind === Kind.PlusToken) return { kind: 'join', parts: [left, right] };
  if (kind === Kind.BarBarToken || kind === Kind.QuestionQuestionToken) return { kind: 'first', parts: [left, right] };
  const givesRight = kind === Kind.AmpersandAmpersandToken || kind === Kind.EqualsToken || kind === Kind.CommaToken;
  return givesRight ? { kind: 'same', as: right } : UNKNOWN_SHAPE;
}

function shapeOf(written: Ts.Node): Shape<Ts.Node> {
  const node = uncast(written);
  if (node !== written) return { kind: 'same', as: node };
  if (ts.isIdentifier(node))
    return node.text === 'undefined' ? { kind: 'absent' } : { kind: 'name', name: node.text, at: node };
  const access = memberAccess(node);
  if (access) return { kind: 'member', holder: access.receiver, name: access.name, at: node };
  if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) return { kind: 'text', value: node.text };
  switch (node.kind) {
    case Kind.CallExpression:
    case Kind.NewExpression:
      return isModuleCall(node) ? { kind: 'name', name: '', at: node, isOuter: true } : { kind: 'call' };
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
    case Kind.FunctionDeclaration:
    case Kind.MethodDeclaration:
    case Kind.GetAccessor:
    case Kind.Constructor:
      return { kind: 'function' };
    case Kind.ObjectLiteralExpression:
      return { kind: 'object', entries: entriesOf(node as Ts.ObjectLiteralExpression) };
    case Kind.ArrayLiteralExpression:
      return { kind: 'list', parts: (node as Ts.ArrayLiteralExpression).elements };
    case Kind.TemplateExpression: {
      const { head, templateSpans } = node as Ts.TemplateExpression;
      return {
        kind: 'join',
        parts: [head.text, ...templateSpans.flatMap(({ expression, literal }) => [expression, literal.text])],
      };
    }
    case Kind.BinaryExpression:
      return binaryShape(node as Ts.BinaryExpression);
    case Kind.ConditionalExpression:
      return {
        kind: 'either',
        parts: [(node as Ts.ConditionalExpression).whenTrue, (node as Ts.ConditionalExpression).whenFalse],
      };
    case Kind.ElementAccessExpression:
      return { kind: 'element', of: (node as Ts.ElementAccessExpression).expression };
    case Kind.SpreadElement:
      return { kind: 'spread', of: (node as Ts.SpreadElement).expression };
    case Kind.TrueKeyword:
    case Kind.FalseKeyword:
      return { kind: 'text', value: String(node.kind === Kind.TrueKeyword) };
    case Kind.ThisKeyword:
    case Kind.SuperKeyword:
      return { kind: 'this' };
    case Kind.NullKeyword:
      return { kind: 'absent' };
    default:
      return UNKNOWN_SHAPE;
  }
}

/** Each name in a pattern, with the members that lead to it. */
function namesIn(
  name: Ts.BindingName,
  path: (string | undefined)[] = [],
): { name: string; path: typeof path; fallback?: Ts.Node }[] {
  if (ts.isIdentifier(name)) return [{ name: name.text, path }];
  return [...name.elements].flatMap((element) => {
    if (!ts.isBindingElement(element)) return [];
    const step = ts.isObjectBindingPattern(name) ? nameText(element.propertyName ?? element.name) : undefined;
    const inner = namesIn(element.name, element.dotDotDotToken ? path : [...path, step]);
    return inner.map((one) => ({ fallback: element.initializer, ...one }));
  });
}

function parametersOf(file: FileContext, { parameters }: Ts.SignatureDeclaration): WrittenParameter<Ts.Node>[] {
  return parameters.flatMap((parameter, position) =>
    namesIn(parameter.name).map(({ name, path, fallback = parameter.initializer }) => ({
      name,
      path,
      position,
      fallback,
      type: () => (parameter.type ? heldValue(file, parameter) : UNKNOWN),
      isField: parameter.modifiers?.some(({ kind }) => kind !== Kind.Decorator),
    })),
  );
}

function declaredIn({ name, initializer, parent }: Ts.VariableDeclaration): WrittenBinding<Ts.Node>[] {
  // The linker knows what a required module is, so its names are left to it.
  if (isModuleBinding(initializer)) return [];
  const loop = parent.parent;
  if (ts.isForOfStatement(loop)) return namesIn(name, [undefined]).map((one) => ({ ...one, value: loop.expression }));
  return namesIn(name).map((one) => ({ name: one.name, path: one.path, value: initializer }));
}

function assignedIn({ left, operatorToken: { kind }, right: value }: Ts.BinaryExpression): Role<Ts.Node> | undefined {
  if (kind !== Kind.EqualsToken && kind !== Kind.PlusEqualsToken) return undefined;
  const adds = kind === Kind.PlusEqualsToken;
  if (ts.isIdentifier(left)) return { kind: 'bind', bindings: [{ name: left.text, value, adds, isAssignment: true }] };
  const access = memberAccess(left);
  if (access?.receiver.kind === Kind.ThisKeyword)
    return { kind: 'bind', bindings: [{ name: access.name, holder: access.receiver, value, adds }] };
  return commonJsExport(left) === undefined ? undefined : { kind: 'bind', bindings: [{ name: '', value }] };
}

function writtenCall(node: Ts.Node): WrittenCall<Ts.Node> & { kind: 'call' } {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const callee = uncast(isCall ? node.expression : node);
  const at = memberAccess(callee)?.at ?? (ts.isIdentifier(callee) ? callee : node);
  const shape = shapeOf(callee);
  const isWhole = shape.kind === 'name' || shape.kind === 'member';
  return {
    kind: 'call',
    callee: isWhole ? shape : { kind: 'same', as: callee },
    args: (isCall && node.arguments) || [],
    at,
  };
}

function roleOf(file: FileContext, node: Ts.Node): Role<Ts.Node> | undefined {
  switch (node.kind) {
    case Kind.CallExpression:
    case Kind.NewExpression:
      return node.parent.kind === Kind.Decorator ? undefined : writtenCall(node);
    case Kind.Decorator: {
      const on = ts.isParameter(node.parent) ? (nameText(node.parent.name) ?? '') : undefined;
      return { ...writtenCall((node as Ts.Decorator).expression), kind: 'decorator', on };
    }
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
    case Kind.FunctionDeclaration:
    case Kind.MethodDeclaration:
    case Kind.GetAccessor:
    case Kind.Constructor: {
      const { body, name, parent } = node as Ts.FunctionDeclaration;
      if (!body) return undefined;
      return {
        kind: 'function',
        parameters: parametersOf(file, node as Ts.FunctionDeclaration),
        name: node.kind === Kind.FunctionDeclaration ? name?.text : undefined,
        result: ts.isBlock(body) ? undefined : body,
        isArgument:
          parent.kind === Kind.CallExpression ||
          parent.kind === Kind.NewExpression ||
          parent.kind === Kind.JsxExpression,
      };
    }
    case Kind.ClassDeclaration:
    case Kind.ClassExpression:
    case Kind.EnumDeclaration:
      return { kind: 'class' };
    case Kind.Block:
    case Kind.IfStatement:
    case Kind.ForOfStatement:
    case Kind.CaseClause:
      return BLOCK;
    case Kind.VariableDeclaration:
      return { kind: 'bind', bindings: declaredIn(node as Ts.VariableDeclaration) };
    case Kind.PropertyDeclaration:
    case Kind.EnumMember: {
      const { name, initializer: value } = node as Ts.PropertyDeclaration;
      return value && { kind: 'bind', bindings: [{ name: nameText(name) ?? '[]', value }] };
    }
    case Kind.BinaryExpression:
      return assignedIn(node as Ts.BinaryExpression);
    case Kind.ExportAssignment:
      return file.declared.has(node)
        ? { kind: 'bind', bindings: [{ name: '', value: (node as Ts.ExportAssignment).expression }] }
        : undefined;
    case Kind.ReturnStatement: {
      const { expression: value } = node as Ts.ReturnStatement;
      return value && { kind: 'return', value };
    }
    default:
      return undefined;
  }
}

const holdsNoCode = ({ kind }: Ts.Node): boolean =>
  kind <= Kind.LastToken ||
  (kind >= Kind.FirstTypeNode && kind <= Kind.LastTypeNode) ||
  kind === Kind.ImportDeclaration;

/** Most calls in a test file begin with one of these, and no framework is behind them. */
const PLAIN_ROOTS = new Set('expect describe it test vi jest assert console beforeEach afterEach'.split(' '));

function isWanted(file: FileContext, { node, name }: Site<Ts.Node>): boolean {
  const { expression } = node as Ts.CallExpression;
  let root = uncast(expression);
  while (ts.isPropertyAccessExpression(root) || ts.isCallExpression(root)) root = uncast(root.expression);
  if (ts.isIdentifier(root) && PLAIN_ROOTS.has(root.text) && name !== 'mock') return false;
  return !isModuleCall(node) && valueOfNode(file, expression) !== BUILTIN;
}

/** `topSymbol` owns the code at the top of the file, as a component's default export does. */
export function findSites(file: FileContext, topSymbol: string): CodeSites {
  const syntax: Syntax<Ts.Node> = {
    forEachChild(node, visit) {
      ts.forEachChild(node, (child) => {
        if (!holdsNoCode(child)) visit(child);
      });
    },
    roleOf: (node) => roleOf(file, node),
    shapeOf,
    ownerOf: (node) => file.owners.get(node),
    exprOf: (node) => valueOfNode(file, node),
    lineOf: file.lineOf,
    startOf: ({ pos }) => pos,
    endOf: ({ end }) => end,
    hasBlockScope: !file.hasVar,
  };
  return sitesOf(syntax, file.source, { topSymbol, isWanted: (site) => isWanted(file, site) });
}
