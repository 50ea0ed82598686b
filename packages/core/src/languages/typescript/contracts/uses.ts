// What a file's code gives to what it uses: arguments, attributes and literals.
import type { Argument, Contracts, LiteralKind } from '../../../model/contracts.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { findDeclaration } from '../extract/scopes.js';
import { assignmentIn, isFunctionValue, memberAccess, nameText, uncast, unwrap } from '../extract/syntax.js';
import { typeNamed } from '../extract/types.js';
import { valueOfNode } from '../extract/values.js';
import { keysOf } from './signatures.js';

function kindOf(node: Ts.Node): LiteralKind | undefined {
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) return 'string';
  if (ts.isNumericLiteral(node)) return 'number';
  if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword) return 'boolean';
  return isFunctionValue(node) ? 'function' : undefined;
}

function argumentOf(file: FileContext, node: Ts.Node): Argument {
  if (!ts.isObjectLiteralExpression(node)) return { kind: kindOf(node) };
  const keys = keysOf(node.properties);
  // Spreading a value of type `any` gives `any`.
  return keys ? { kind: 'object', keys, isStrict: !file.isJavaScript } : {};
}

function readCall(file: FileContext, { calls }: Contracts, node: Ts.CallExpression | Ts.NewExpression): void {
  const callee = unwrap(node.expression);
  // `f.bind(a, b)` stands for `f` in the graph, though it takes fewer arguments.
  const declaration = ts.isIdentifier(callee) ? findDeclaration(file, callee.text, callee, 'value') : undefined;
  const given = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : callee;
  const inner = given && uncast(given);
  if (inner && ts.isCallExpression(inner) && memberAccess(inner.expression)?.name === 'bind') return;
  const args: readonly Ts.Node[] = node.arguments ?? [];
  const spread = args.findIndex(ts.isSpreadElement);
  calls.push({
    callee: valueOfNode(file, callee),
    line: file.lineOf(memberAccess(callee)?.at ?? callee),
    args: args.flatMap((one, at) =>
      ts.isSpreadElement(one) ? [] : spread >= 0 && at > spread ? {} : argumentOf(file, one),
    ),
    spreads: spread >= 0,
    isChained: callee.kind === Kind.SuperKeyword,
  });
}

function readElement(file: FileContext, { calls }: Contracts, node: Ts.JsxOpeningLikeElement): void {
  const keys = keysOf(node.attributes.properties);
  if (!keys || ts.isJsxNamespacedName(node.tagName) || /^[a-z]|-/.test(nameText(node.tagName) ?? '')) return;
  if (ts.isJsxOpeningElement(node)) keys.push('children');
  calls.push({ callee: valueOfNode(file, node.tagName), line: file.lineOf(node), args: [{ keys }], isElement: true });
}

/** The type that the code declares for a literal: by its variable, by `satisfies`, or as its function's result. */
function declaredType(node: Ts.Node): Ts.TypeNode | undefined {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent)) return declaredType(parent);
  if (ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent) || ts.isSatisfiesExpression(parent))
    return parent.type;
  if (ts.isArrayLiteralExpression(parent)) {
    const list = declaredType(parent);
    return list && ts.isArrayTypeNode(list) ? list.elementType : undefined;
  }
  const isResult = ts.isReturnStatement(parent) || ts.isArrowFunction(parent);
  const type = isResult ? ts.findAncestor(parent, ts.isFunctionLike)?.type : undefined;
  return type && ts.isTypeReferenceNode(type) && nameText(type.typeName) === 'Promise' ? type.typeArguments?.[0] : type;
}

function readLiteral(file: FileContext, { literals }: Contracts, node: Ts.ObjectLiteralExpression): void {
  const [type, keys] = [declaredType(node), keysOf(node.properties)];
  if (keys && type && ts.isTypeReferenceNode(type))
    literals.push({ type: typeNamed(file, type.typeName), line: file.lineOf(node), keys });
}

function readName(file: FileContext, { unbound }: Contracts, node: Ts.Identifier): void {
  const { parent, text: name } = node;
  const { name: declared, propertyName, label, qualifier } = parent as Ts.Node & Record<string, Ts.Node | undefined>;
  const isLabel =
    (declared === node && !ts.isShorthandPropertyAssignment(parent)) || [propertyName, label, qualifier].includes(node);
  const isTag = ts.isJsxClosingElement(parent) || (ts.isJsxOpeningLikeElement(parent) && /^[a-z]/.test(name));
  if (isLabel || isTag || ts.isTypeOfExpression(parent) || (ts.isQualifiedName(parent) && parent.right === node))
    return;
  if (!findDeclaration(file, name, node, 'value') && !findDeclaration(file, name, node, 'type'))
    unbound.push({ name, line: file.lineOf(node), target: file.make('free', name) });
}

function readExcuses({ source, lineAt }: FileContext, { excused }: Contracts): void {
  for (const { index, 1: kind } of source.text.matchAll(/@ts-(expect-error|ignore|nocheck)/g))
    excused.push(kind === 'nocheck' ? [1, Infinity] : [lineAt(index) + 1, lineAt(index) + 1]);
}

/** The code that runs only once `'key' in value` has been asked, which may give the value a key that its type lacks. */
function guardedBy(node: Ts.Node): Ts.Node | undefined {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== Kind.InKeyword) return undefined;
  const statement = ts.findAncestor(node, (one) => ts.isStatement(one) || ts.isArrowFunction(one));
  // After `if (!('key' in value)) return`, that is the rest of the block.
  const isNegated = ts.isParenthesizedExpression(node.parent) && ts.isPrefixUnaryExpression(node.parent.parent);
  return isNegated ? statement?.parent : statement;
}

export function readUses(file: FileContext, contracts: Contracts): void {
  const { mayDeclare, excused } = contracts;
  const visit = (node: Ts.Node): void => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) readCall(file, contracts, node);
    else if (ts.isJsxOpeningLikeElement(node)) readElement(file, contracts, node);
    else if (ts.isObjectLiteralExpression(node)) readLiteral(file, contracts, node);
    else if (ts.isIdentifier(node)) readName(file, contracts, node);
    // A cast lets a literal have keys that its type lacks.
    else if (
      ts.isAsExpression(node) &&
      ts.isObjectLiteralExpression(uncast(node)) &&
      !ts.isConstTypeReference(node.type)
    )
      excused.push([file.lineOf(node), file.lineAt(node.end)]);
    else if (ts.isModuleDeclaration(node) && !file.declared.has(node))
      for (const word of node.getText(file.source).match(/\w+/g) ?? []) mayDeclare.add(word);
    const guarded = guardedBy(node);
    if (guarded) excused.push([file.lineOf(node), file.lineAt(guarded.end)]);
    const assignment = file.isJavaScript ? assignmentIn(node) : undefined;
    const assigned = assignment && memberAccess(assignment.left);
    if (assigned) mayDeclare.add(assigned.name);
    ts.forEachChild(node, visit);
  };
  visit(file.source);
  readExcuses(file, contracts);
  if (/\((module\.)?exports,|\bexports\[/.test(file.source.text)) mayDeclare.add('*');
}
