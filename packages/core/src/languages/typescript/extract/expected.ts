// What the surroundings say about a value: the type of a callback's parameter, an `instanceof` test.
import { BUILTIN, type Expr, UNKNOWN } from '../../../model/expr.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { ITERATING_METHODS, isFunctionValue, memberAccess, nameText, unwrap, wrapped } from './syntax.js';
import { instanceOf, typeOfNode } from './types.js';
import { elementOf, memberOf, ownParameters, resultOf, valueOfNode } from './values.js';

function parameterOf(file: FileContext, callee: Expr, position: number): Expr {
  const isOpaque = callee === UNKNOWN || callee === BUILTIN || (callee[0] === 'member' && callee[1] === UNKNOWN);
  return isOpaque ? UNKNOWN : file.make('parameter', callee, String(position));
}

function expectedReturn(file: FileContext, inside: Ts.Node): Expr {
  const holder = ts.findAncestor(inside, ts.isFunctionLike);
  if (!holder) return UNKNOWN;
  return holder.type ? typeOfNode(file, holder.type) : resultOf(file, expectedAt(file, holder));
}

function expectedMember(file: FileContext, property: Ts.ObjectLiteralElement): Expr {
  const name = nameText(property.name);
  const whole = name === undefined ? UNKNOWN : expectedAt(file, property.parent);
  return name === undefined || whole === UNKNOWN ? UNKNOWN : memberOf(file, whole, name);
}

/** The type that the place of an expression calls for. */
export function expectedAt(file: FileContext, expression: Ts.Node): Expr {
  if (ts.isMethodDeclaration(expression)) {
    return ts.isObjectLiteralExpression(expression.parent) ? expectedMember(file, expression) : UNKNOWN;
  }
  const node = wrapped(expression);
  const { parent } = node;
  if (ts.isCallExpression(parent) && parent.expression !== node) {
    return parameterOf(file, valueOfNode(file, parent.expression), parent.arguments.indexOf(node as Ts.Expression));
  }
  if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent)) return expectedReturn(file, parent);
  if (ts.isPropertyAssignment(parent)) return expectedMember(file, parent);
  if (ts.isConditionalExpression(parent)) return expectedAt(file, parent);
  if (ts.isArrayLiteralExpression(parent)) return elementOf(file, expectedAt(file, parent));
  const isAnnotated =
    ts.isVariableDeclaration(parent) ||
    ts.isPropertyDeclaration(parent) ||
    ts.isAsExpression(parent) ||
    ts.isSatisfiesExpression(parent);
  return isAnnotated ? typeOfNode(file, parent.type) : UNKNOWN;
}

/** The value of a parameter that has no annotation. */
export function expectedOf(file: FileContext, parameter: Ts.ParameterDeclaration): Expr {
  const callback = parameter.parent;
  if (!isFunctionValue(callback) && !ts.isMethodDeclaration(callback)) return UNKNOWN;
  const position = ownParameters(callback).indexOf(parameter);
  const call = wrapped(callback).parent;
  const access =
    ts.isCallExpression(call) && call.arguments[0] === callback ? memberAccess(call.expression) : undefined;
  if (access?.name === 'then' && position === 0) return valueOfNode(file, access.receiver);
  if (access && ITERATING_METHODS.has(access.name)) {
    const isElement = access.name === 'reduce' ? position === 1 : position === 0 || /sort/i.test(access.name);
    return isElement ? elementOf(file, valueOfNode(file, access.receiver)) : UNKNOWN;
  }
  return parameterOf(file, expectedAt(file, callback), position);
}

function classTestedBy(condition: Ts.Node, name: string): Ts.Node | undefined {
  const test = unwrap(condition);
  if (!ts.isBinaryExpression(test)) return undefined;
  const { left, operatorToken, right } = test;
  if (operatorToken.kind === Kind.AmpersandAmpersandToken)
    return classTestedBy(right, name) ?? classTestedBy(left, name);
  return operatorToken.kind === Kind.InstanceOfKeyword && nameText(left) === name ? right : undefined;
}

function conditionGuarding(node: Ts.Node): Ts.Node | undefined {
  const { parent } = node;
  if (ts.isIfStatement(parent)) return parent.thenStatement === node ? parent.expression : undefined;
  if (ts.isConditionalExpression(parent)) return parent.whenTrue === node ? parent.condition : undefined;
  const isAnd = ts.isBinaryExpression(parent) && parent.operatorToken.kind === Kind.AmpersandAmpersandToken;
  return isAnd && parent.right === node ? parent.left : undefined;
}

/** A local variable inside `if (x instanceof Class)`. */
export function narrowedValue(file: FileContext, use: Ts.Identifier, declaration: Ts.Node): Expr | undefined {
  if (!file.hasInstanceOf || !ts.isPropertyAccessExpression(use.parent) || file.declared.has(declaration))
    return undefined;
  if (!ts.isParameter(declaration) && !ts.isVariableDeclaration(declaration) && !ts.isBindingElement(declaration)) {
    return undefined;
  }
  for (let node: Ts.Node = use; node.parent && node.pos > declaration.pos; node = node.parent) {
    const condition = conditionGuarding(node);
    const tested = condition && classTestedBy(condition, use.text);
    if (tested) return instanceOf(file, valueOfNode(file, tested));
  }
  return undefined;
}
