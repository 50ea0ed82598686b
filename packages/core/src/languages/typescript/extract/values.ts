// Expressions and declarations as what they stand for, with local variables replaced by what they were given.
import { BUILTIN, type Expr, UNKNOWN } from '../../../model/expr.js';
import { propertyOf } from '../../../model/members.js';
import { firstDefined } from '../../../support/collections.js';
import { eitherOf } from '../../expr-maker.js';
import { Kind, type Ts, ts } from '../compiler.js';
import { OWN_MODULE } from '../resolve/index.js';
import type { FileContext } from './context.js';
import { expectedOf, narrowedValue } from './expected.js';
import { findDeclaration } from './scopes.js';
import { dottedName, eachStatement, hasModifier, isModuleCall, literalText, memberAccess, nameText } from './syntax.js';
import { instanceOf, referencedType, typeOfNode } from './types.js';

/** Globals whose use says nothing about the project or its effects. */
const INERT_GLOBALS = new Set(
  `undefined NaN Infinity Object Array String Number Boolean Symbol BigInt Math JSON Date RegExp Promise Reflect Intl
  Map Set WeakMap WeakSet console parseInt parseFloat isNaN encodeURIComponent decodeURIComponent`.split(/\s+/),
);

/** Computes once a node. One that is met again while it is being computed is unknown. */
export function cached(file: FileContext, node: Ts.Node, compute: () => Expr): Expr {
  const known = file.values.get(node);
  if (known) return known;
  file.values.set(node, UNKNOWN);
  const value = compute();
  file.values.set(node, value);
  return value;
}

export function memberOf(file: FileContext, holder: Expr, name: string): Expr {
  if (holder === BUILTIN) return BUILTIN;
  if (name === 'exports' && holder[0] === 'free' && holder[1] === 'module') return file.make('module', OWN_MODULE);
  const own = holder[0] === 'object' ? propertyOf(holder, { name }) : undefined;
  // A method of an inline type, as in `repo: { save(): void }`, stays a member called `save`, since the value may be an
  // instance of one of the project's classes.
  return own && own[0] !== 'function' && own !== UNKNOWN
    ? own
    : file.make('member', isDeadEnd(holder) ? UNKNOWN : holder, name);
}

const isDeadEnd = (value: Expr): boolean => value === UNKNOWN || (value[0] === 'member' && value[1] === UNKNOWN);

export function resultOf(file: FileContext, callee: Expr): Expr {
  if (callee === BUILTIN || isDeadEnd(callee)) return UNKNOWN;
  return callee[0] === 'function' ? callee[1] : file.make('result', callee);
}

export function elementOf(file: FileContext, holder: Expr): Expr {
  if (holder === BUILTIN || isDeadEnd(holder)) return UNKNOWN;
  return holder[0] === 'list' ? holder[1] : file.make('element', holder);
}

function isAbsent(node: Ts.Node): boolean {
  const isEmptyList = ts.isArrayLiteralExpression(node) && node.elements.length === 0;
  return node.kind === Kind.NullKeyword || isEmptyList || (ts.isIdentifier(node) && node.text === 'undefined');
}

function anyOf(file: FileContext, nodes: readonly Ts.Node[]): Expr {
  const options = nodes.filter((node) => !isAbsent(node)).map((node) => valueOfNode(file, node));
  return options.includes(UNKNOWN) ? UNKNOWN : eitherOf(file.make, options);
}

function returnValue(file: FileContext, node: Ts.SignatureDeclaration): Expr {
  const { body, asteriskToken } = node as Ts.FunctionLikeDeclaration;
  if (node.type) return typeOfNode(file, node.type);
  if (!body || asteriskToken) return UNKNOWN;
  if (!ts.isBlock(body)) return valueOfNode(file, body);
  const returned: Ts.Node[] = [];
  eachStatement(body, (statement) => {
    if (ts.isReturnStatement(statement) && statement.expression) returned.push(statement.expression);
  });
  return returned.length === 0 ? BUILTIN : anyOf(file, returned);
}

export function ownParameters(node: Ts.SignatureDeclaration): readonly Ts.ParameterDeclaration[] {
  return nameText(node.parameters[0]?.name) === 'this' ? node.parameters.slice(1) : node.parameters;
}

export function signatureOf(file: FileContext, node: Ts.SignatureDeclaration): Expr {
  if (ts.isGetAccessor(node)) return returnValue(file, node);
  const parameters = ownParameters(node).map(({ type, dotDotDotToken }) =>
    dotDotDotToken ? file.make('rest', elementOf(file, typeOfNode(file, type))) : typeOfNode(file, type),
  );
  while (parameters.at(-1) === BUILTIN) parameters.pop();
  return file.make('function', returnValue(file, node), ...parameters);
}

export function thisValue(file: FileContext, at: Ts.Node): Expr {
  for (let node = at.parent; node; node = node.parent) {
    const { parent } = node;
    const typed = ts.isFunctionLike(node) && nameText(node.parameters[0]?.name) === 'this' && node.parameters[0]?.type;
    if (typed && !ts.isThisTypeNode(typed) && at.kind !== Kind.ThisType) return typeOfNode(file, typed);
    if (parent && (ts.isClassLike(parent) || ts.isInterfaceDeclaration(parent)) && !ts.isHeritageClause(node)) {
      const holder = declarationValue(file, parent);
      const isStatic = hasModifier(node, Kind.StaticKeyword) || ts.isClassStaticBlockDeclaration(node);
      return isStatic ? holder : instanceOf(file, holder);
    }
    if (ts.isFunctionLike(node) && !ts.isArrowFunction(node) && 'body' in node) {
      const symbol = file.declared.get(node);
      if (!symbol) return UNKNOWN;
      if (symbol.parent === undefined) {
        // A function is a constructor, or else a method of the CommonJS exports that it was put in.
        const instance = file.make('instance', declarationValue(file, node));
        const isExported =
          !ts.isFunctionDeclaration(node) && !ts.isVariableDeclaration(parent) && !/^[A-Z]/.test(symbol.name);
        return isExported ? file.make('module', OWN_MODULE) : instance;
      }
      const holder = file.make('symbol', symbol.parent);
      return symbol.side === 'static' ? holder : file.make('instance', holder);
    }
  }
  return UNKNOWN;
}

function objectValue(file: FileContext, node: Ts.ObjectLiteralExpression): Expr {
  // Last first, since what comes later wins.
  const layers: Expr[] = [];
  let parts: (string | Expr)[] = [];
  for (const property of node.properties) {
    const name = nameText(property.name);
    const value = name === undefined ? BUILTIN : declarationValue(file, property);
    if (name !== undefined && value !== BUILTIN) parts.push(name, value);
    if (!ts.isSpreadAssignment(property)) continue;
    layers.unshift(
      valueOfNode(file, property.expression),
      ...(parts.length > 0 ? [file.make('object', ...parts)] : []),
    );
    parts = [];
  }
  const last = file.make('object', ...parts);
  return layers.length > 0 ? file.make('all', last, ...layers) : last;
}

function callValue(file: FileContext, node: Ts.CallExpression): Expr {
  const [first] = node.arguments;
  if (isModuleCall(node as Ts.Node)) {
    const specifier = literalText(first);
    return specifier === undefined ? UNKNOWN : file.make('module', specifier);
  }
  const access = memberAccess(node.expression);
  if (access?.name === 'bind') return valueOfNode(file, access.receiver);
  // Only a global's methods and a compiler's helpers are known here.
  const root = access?.receiver ?? node.expression;
  const name =
    first && ts.isIdentifier(root) && /^(Object|Promise|Array|_)/.test(root.text)
      ? (dottedName(node.expression) ?? '')
      : '';
  if (first && /^(Object\.(freeze|seal)|Promise\.resolve|Array\.from|_+import\w+|_interopRequire\w+)$/.test(name)) {
    return node.arguments.length === 1 ? valueOfNode(file, first) : UNKNOWN;
  }
  if (first && name === 'Object.values') return file.make('list', elementOf(file, valueOfNode(file, first)));
  if (first && name === 'Object.assign') {
    return file.make('all', ...node.arguments.map((part) => valueOfNode(file, part)).reverse());
  }
  const known = first && firstDefined(file.hooks.all, (hooks) => hooks.resultOfCall?.(file, node));
  return known ?? resultOf(file, valueOfNode(file, node.expression));
}

function newValue(file: FileContext, node: Ts.NewExpression): Expr {
  const made = valueOfNode(file, node.expression);
  if (made !== BUILTIN) return instanceOf(file, isDeadEnd(made) ? UNKNOWN : made);
  return node.typeArguments ? referencedType(file, node.expression, node.typeArguments) : BUILTIN;
}

function binaryValue(file: FileContext, { left, operatorToken, right }: Ts.BinaryExpression): Expr {
  switch (operatorToken.kind) {
    case Kind.BarBarToken:
    case Kind.QuestionQuestionToken:
    case Kind.BarBarEqualsToken:
    case Kind.QuestionQuestionEqualsToken:
      return anyOf(file, [left, right]);
    case Kind.AmpersandAmpersandToken:
    case Kind.EqualsToken:
    case Kind.CommaToken:
      return valueOfNode(file, right);
    default:
      return BUILTIN;
  }
}

/** A cast changes no object: `(request as Request).text()` still runs the project's `text` if that is what `request` has. */
function castValue(file: FileContext, { type, expression }: Ts.AsExpression): Expr {
  if (ts.isConstTypeReference(type)) return valueOfNode(file, expression);
  const claimed = typeOfNode(file, type);
  const isPlatformType = ts.isTypeReferenceNode(type) && (claimed === BUILTIN || claimed[1]?.[0] === 'free');
  const actual = isPlatformType ? valueOfNode(file, expression) : UNKNOWN;
  if (actual === UNKNOWN || actual === BUILTIN) return claimed;
  return file.make('first', file.make('either', actual, UNKNOWN), claimed);
}

function nameValue(file: FileContext, node: Ts.Identifier): Expr {
  const declaration = findDeclaration(file, node.text, node, 'value');
  if (declaration) return narrowedValue(file, node, declaration) ?? declarationValue(file, declaration);
  if (node.text === 'exports') return file.make('module', OWN_MODULE);
  if (node.text === 'this') return thisValue(file, node);
  return INERT_GLOBALS.has(node.text) ? BUILTIN : file.make('free', node.text);
}

export function valueOfNode(file: FileContext, node: Ts.Node): Expr {
  switch (node.kind) {
    case Kind.Identifier:
      return nameValue(file, node as Ts.Identifier);
    case Kind.PropertyAccessExpression:
    case Kind.QualifiedName:
    case Kind.ElementAccessExpression:
    case Kind.SpreadElement: {
      const access = memberAccess(node);
      if (access) return memberOf(file, valueOfNode(file, access.receiver), access.name);
      return elementOf(file, valueOfNode(file, (node as Ts.SpreadElement).expression));
    }
    case Kind.CallExpression:
      return cached(file, node, () => callValue(file, node as Ts.CallExpression));
    case Kind.ThisKeyword:
      return thisValue(file, node);
    case Kind.SuperKeyword:
      return file.make('super', thisValue(file, node));
    case Kind.NewExpression:
      return newValue(file, node as Ts.NewExpression);
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
      return cached(file, node, () => signatureOf(file, node as Ts.ArrowFunction));
    case Kind.ObjectLiteralExpression:
      return cached(file, node, () => objectValue(file, node as Ts.ObjectLiteralExpression));
    case Kind.ArrayLiteralExpression:
      return file.make('list', anyOf(file, (node as Ts.ArrayLiteralExpression).elements));
    case Kind.ConditionalExpression:
      return anyOf(file, [(node as Ts.ConditionalExpression).whenTrue, (node as Ts.ConditionalExpression).whenFalse]);
    case Kind.BinaryExpression:
      return binaryValue(file, node as Ts.BinaryExpression);
    case Kind.AsExpression:
    case Kind.TypeAssertionExpression:
      return castValue(file, node as Ts.AsExpression);
    case Kind.ParenthesizedExpression:
    case Kind.NonNullExpression:
    case Kind.AwaitExpression:
    case Kind.SatisfiesExpression:
    case Kind.ExpressionWithTypeArguments:
      return valueOfNode(file, (node as Ts.AwaitExpression).expression);
    case Kind.TaggedTemplateExpression:
      return resultOf(file, valueOfNode(file, (node as Ts.TaggedTemplateExpression).tag));
    case Kind.MetaProperty:
      return file.make('free', 'import.meta');
    case Kind.ClassExpression:
      return declarationValue(file, node);
    case Kind.TemplateExpression:
    case Kind.PrefixUnaryExpression:
    case Kind.TrueKeyword:
    case Kind.FalseKeyword:
      return BUILTIN;
    default:
      return ts.isLiteralExpression(node) ? BUILTIN : UNKNOWN;
  }
}

function importedValue(file: FileContext, node: Ts.Node): Expr | undefined {
  if (ts.isImportEqualsDeclaration(node)) {
    const reference = node.moduleReference;
    if (!ts.isExternalModuleReference(reference)) return valueOfNode(file, reference);
    return file.make('module', literalText(reference.expression) ?? '');
  }
  if (!ts.isImportSpecifier(node) && !ts.isImportClause(node) && !ts.isNamespaceImport(node)) return undefined;
  const module = file.make('module', literalText(ts.findAncestor(node, ts.isImportDeclaration)?.moduleSpecifier) ?? '');
  if (ts.isNamespaceImport(node)) return module;
  return file.make('member', module, ts.isImportClause(node) ? 'default' : (node.propertyName ?? node.name).text);
}

/** What a declaration holds, whether or not it is a symbol. */
export function heldValue(file: FileContext, node: Ts.Node): Expr {
  if (ts.isFunctionLike(node)) return signatureOf(file, node);
  if (ts.isShorthandPropertyAssignment(node)) return valueOfNode(file, node.name);
  if (ts.isBindingElement(node)) {
    const whole = cached(file, node.parent, () => heldValue(file, node.parent.parent));
    if (node.dotDotDotToken) return whole;
    if (ts.isArrayBindingPattern(node.parent)) return elementOf(file, whole);
    const name = nameText(node.propertyName ?? node.name);
    return name === undefined ? elementOf(file, whole) : memberOf(file, whole, name);
  }
  const { type, initializer } = node as Partial<Ts.VariableDeclaration>;
  if (type) return typeOfNode(file, type);
  if (ts.isParameter(node) && !node.dotDotDotToken) {
    const expected = expectedOf(file, node);
    if (expected !== UNKNOWN || !initializer) return expected;
    // In `function f(store = new MemoryStore())`, a JavaScript caller may pass anything.
    if (file.isJavaScript) return eitherOf(file.make, [valueOfNode(file, initializer), UNKNOWN]);
  }
  if (initializer) return isAbsent(initializer) ? UNKNOWN : valueOfNode(file, initializer);
  const loop = node.parent.parent;
  const isLoopVariable = ts.isVariableDeclaration(node) && loop && ts.isForOfStatement(loop);
  return isLoopVariable ? elementOf(file, valueOfNode(file, loop.expression)) : (importedValue(file, node) ?? UNKNOWN);
}

/** What a use of the declared name stands for. */
export function declarationValue(file: FileContext, node: Ts.Node): Expr {
  const symbol = file.declared.get(node);
  if (symbol) return file.make('symbol', symbol.name);
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return UNKNOWN;
  return cached(file, node, () => heldValue(file, node));
}
