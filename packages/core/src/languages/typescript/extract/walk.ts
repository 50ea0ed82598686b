import type { Expr } from '../../../model/expr.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { isDeferred } from './fingerprints.js';
import { addImport, noteMention } from './imports.js';
import { referToAttributes, referToLiteralKeys, referToTypeKeys } from './keys.js';
import { offerCall, offerText } from './offer.js';
import { refer, use, type Walk, writtenLevels } from './references.js';
import {
  hasModifier,
  isModuleBinding,
  isModuleCall,
  literalText,
  memberAccess,
  nameText,
  uncast,
  unwrap,
  wrapped,
} from './syntax.js';
import { importedType } from './types.js';
import { heldValue, memberOf, valueOfNode } from './values.js';

function visitAll(walk: Walk, nodes: readonly Ts.Node[] | undefined): void {
  if (nodes) for (const node of nodes) walk.visit(node);
}

function visitCallee(walk: Walk, written: Ts.Node): void {
  const inner = uncast(written);
  if (inner !== unwrap(written)) walk.visit(written);
  const isSequence = ts.isBinaryExpression(inner) && inner.operatorToken.kind === Kind.CommaToken;
  const callee = isSequence ? inner.right : inner;
  if (isSequence) walk.visit(inner.left);
  const access = memberAccess(callee);
  if (access && /^(then|catch|finally)$/.test(access.name) && isModuleCall(unwrap(access.receiver))) {
    // The callback's parameter stands for the module, unless the callback is somewhere else.
    const callback = (callee.parent as Ts.CallExpression).arguments?.[0];
    if (access.name === 'then' && callback && ts.isFunctionLike(callback))
      writtenLevels(walk, access.receiver, 'value');
    else use(walk, access.receiver, 'references');
  } else if (ts.isElementAccessExpression(callee) && !access) {
    walk.visit(callee);
    refer(walk, 'calls', valueOfNode(walk.file, callee), 1, callee);
  } else if (inner === unwrap(written) || ts.isIdentifier(callee) || (access && ts.isIdentifier(access.receiver))) {
    use(walk, callee, 'calls');
  }
}

function visitCall(walk: Walk, node: Ts.CallExpression | Ts.NewExpression): void {
  if (isModuleCall(node as Ts.Node)) {
    if (ts.isExpressionStatement(wrapped(node).parent)) writtenLevels(walk, node, 'value');
    else use(walk, node, 'references');
    return;
  }
  if (ts.isCallExpression(node)) offerCall(walk, node);
  noteMention(walk.file, node, walk.from);
  visitCallee(walk, node.expression);
  visitAll(walk, node.typeArguments);
  visitAll(walk, node.arguments);
  const wrappedFunction = node.arguments?.[0];
  if (wrappedFunction && (memberAccess(node.expression)?.name ?? nameText(node.expression)) === 'promisify') {
    use({ ...walk, eager: false }, wrappedFunction, 'calls');
  }
}

const JSX_EXPORTS = ['jsx', 'jsxs', 'jsxDEV', 'Fragment'];

function visitJsx(walk: Walk, node: Ts.JsxOpeningLikeElement | Ts.JsxOpeningFragment): void {
  const { file, jsxFactory } = walk;
  if (!jsxFactory) walk.firstJsx ??= node;
  else walk.used.add(jsxFactory);
  const factory = jsxFactory && file.declared.get(jsxFactory);
  const local = factory ? file.make('symbol', factory.name) : jsxFactory && heldValue(file, jsxFactory);
  const runtime = (name: string): Expr => file.make('member', file.make('module', file.jsxRuntime), name);
  const isFirst = walk.lastJsxOwner !== walk.from;
  walk.lastJsxOwner = walk.from;
  if (isFirst)
    for (const target of local ? [local] : JSX_EXPORTS.map(runtime)) refer(walk, 'references', target, 1, node);
  if (ts.isJsxOpeningFragment(node)) return;
  const isIntrinsic = ts.isJsxNamespacedName(node.tagName) || /^[a-z]|-/.test(nameText(node.tagName) ?? '');
  if (!isIntrinsic) {
    use(walk, node.tagName, 'calls');
    referToAttributes(walk, node);
  }
  visitAll(walk, node.typeArguments);
  visitAll(walk, node.attributes.properties);
}

/** `const { a, b } = source` uses two members of `source`, not all of it. */
function visitDestructuring(walk: Walk, pattern: Ts.ObjectBindingPattern): void {
  const { file } = walk;
  const holder = pattern.parent;
  const source = ts.isVariableDeclaration(holder) ? holder.initializer : undefined;
  const takesAll = pattern.elements.some(
    (element) => element.dotDotDotToken || !nameText(element.propertyName ?? element.name),
  );
  const levels = source ? writtenLevels(walk, source, 'value') : 0;
  const whole = source && levels > 0 ? valueOfNode(file, source) : heldValue(file, holder);
  if (source && takesAll) refer(walk, 'references', whole, levels, source);
  const kind = walk.from === '' && isModuleBinding(source) ? 'names' : 'references';
  for (const element of pattern.elements) {
    const name = element.dotDotDotToken ? undefined : nameText(element.propertyName ?? element.name);
    if (name !== undefined) refer(walk, kind, memberOf(file, whole, name), levels + 1, element);
    walk.visit(element);
  }
}

function visitVariable(walk: Walk, node: Ts.VariableDeclaration): void {
  if (node.type) walk.visit(node.type);
  if (!ts.isIdentifier(node.name)) walk.visit(node.name);
  if (!node.initializer || ts.isObjectBindingPattern(node.name)) return;
  if (!isModuleBinding(node.initializer) || node.type || uncast(node.initializer) !== unwrap(node.initializer))
    walk.visit(node.initializer);
  else use(walk, node.initializer, 'names');
}

const isDecorated = (node: Ts.Node): boolean => hasModifier(node, Kind.Decorator);

/** Decorators get the classes of these annotations at run time, for injection and validation. */
function isReflected(holder: Ts.Node): boolean {
  if (!ts.isParameter(holder)) return ts.isPropertyDeclaration(holder) && isDecorated(holder);
  const { parent } = holder;
  return isDecorated(holder) || isDecorated(ts.isConstructorDeclaration(parent) ? parent.parent : parent);
}

function visitType(walk: Walk, node: Ts.Node): void {
  const outer = walk.typeOnly;
  if (!outer && ts.isTypeReferenceNode(node) && isReflected(node.parent))
    use(walk, node.typeName, 'references', 'type');
  walk.typeOnly = true;
  referToTypeKeys(walk, node);
  if (ts.isTypeReferenceNode(node)) use(walk, node.typeName, 'references', 'type');
  else if (ts.isTypeQueryNode(node)) use(walk, node.exprName, 'references');
  else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) {
    addImport(walk.file, literalText(node.argument.literal), 'static', node, { typeOnly: true });
    refer(walk, 'references', importedType(walk.file, node), node.qualifier ? 2 : 1, node);
  } else if (ts.isTypePredicateNode(node)) visitAll(walk, node.type && [node.type]);
  else ts.forEachChild(node, walk.visit);
  visitAll(walk, (node as Ts.TypeReferenceNode).typeArguments);
  walk.typeOnly = outer;
}

function visitHeritage(walk: Walk, { token, types, parent }: Ts.HeritageClause): void {
  const outer = walk.typeOnly;
  const isType = token === Kind.ImplementsKeyword || ts.isInterfaceDeclaration(parent);
  for (const { expression, typeArguments } of types) {
    walk.typeOnly = outer || isType;
    use(walk, expression, token === Kind.ExtendsKeyword ? 'extends' : 'implements', isType ? 'type' : 'value');
    visitAll(walk, typeArguments);
  }
  walk.typeOnly = outer;
}

function visitChildren(walk: Walk, node: Ts.Node): void {
  ts.forEachChild(node, walk.visit);
}

function visitAccess(walk: Walk, node: Ts.Node): void {
  if (memberAccess(node)) use(walk, node, 'references');
  else visitChildren(walk, node);
}

function visitTagged(walk: Walk, { tag, typeArguments, template }: Ts.TaggedTemplateExpression): void {
  visitCallee(walk, tag);
  visitAll(walk, typeArguments);
  walk.visit(template);
}

function visitTemplate(walk: Walk, node: Ts.TemplateExpression): void {
  offerText(walk, node);
  visitChildren(walk, node);
}

function visitDecorator(walk: Walk, { expression }: Ts.Decorator): void {
  if (ts.isCallExpression(expression)) walk.visit(expression);
  else use(walk, expression, 'calls');
}

type Visitor<Node = Ts.Node> = (walk: Walk, node: Node) => void;

const VISITORS = Array.from(
  { length: Kind.Count },
  (_, kind): Visitor => (kind >= Kind.FirstTypeNode && kind <= Kind.LastTypeNode ? visitType : visitChildren),
);

function on<Node extends Ts.Node>(kinds: Ts.SyntaxKind[], visitor: Visitor<Node>): void {
  for (const kind of kinds) VISITORS[kind] = visitor as Visitor;
}

on([Kind.PropertyAccessExpression, Kind.ElementAccessExpression], visitAccess);
on([Kind.CallExpression, Kind.NewExpression], visitCall);
on([Kind.VariableDeclaration], visitVariable);
on([Kind.ObjectBindingPattern], visitDestructuring);
on([Kind.JsxOpeningElement, Kind.JsxSelfClosingElement, Kind.JsxOpeningFragment], visitJsx);
on([Kind.ObjectLiteralExpression], (walk, node: Ts.ObjectLiteralExpression) => {
  referToLiteralKeys(walk, node);
  visitChildren(walk, node);
});
on([Kind.HeritageClause], visitHeritage);
on([Kind.TaggedTemplateExpression], visitTagged);
on([Kind.TemplateExpression], visitTemplate);
on([Kind.Decorator], visitDecorator);
on([Kind.LabeledStatement], (walk, node: Ts.LabeledStatement) => walk.visit(node.statement));
// Only `declare module` blocks hold these below the top of a file.
on([Kind.ImportDeclaration, Kind.ExportDeclaration], (walk, node: Ts.ImportDeclaration) => {
  addImport(walk.file, literalText(node.moduleSpecifier), 'static', node, { typeOnly: true });
});
// Their identifiers are labels or repeats, not uses.
on([Kind.JsxClosingElement, Kind.BreakStatement, Kind.ContinueStatement, Kind.MetaProperty], () => undefined);

function visitToken(walk: Walk, node: Ts.Node): void {
  if (node.kind === Kind.Identifier) {
    const parent = node.parent as Ts.BindingElement;
    const isLabel = (parent.name === node && !ts.isShorthandPropertyAssignment(parent)) || parent.propertyName === node;
    if (!isLabel) use(walk, node, 'references');
  } else if (node.kind === Kind.ThisKeyword) use(walk, node, 'references');
  else if (ts.isStringLiteralLike(node) && !walk.typeOnly) offerText(walk, node);
}

export function startWalk(file: FileContext, jsxFactory: Ts.Node | undefined): Walk {
  const visit = (node: Ts.Node): void => {
    if (node.kind <= Kind.LastToken) {
      visitToken(walk, node);
      return;
    }
    const { from, eager } = walk;
    const owner =
      node.kind === Kind.PropertySignature ? (file.fields.get(node) ?? file.owners.get(node)) : file.owners.get(node);
    if (owner && file.handlers.has(node)) refer(walk, 'references', file.make('symbol', owner.name), 1, node);
    if (owner) walk.from = owner.name;
    // Names destructured together share one initialiser, which the first of them owns.
    if (owner && ts.isBindingElement(node)) refer(walk, 'references', file.make('symbol', from), 1, node);
    if (eager && isDeferred(node)) walk.eager = false;
    (VISITORS[node.kind] as Visitor)(walk, node);
    walk.from = from;
    walk.eager = eager;
  };
  const walk: Walk = {
    file,
    from: '',
    eager: true,
    typeOnly: false,
    used: new Set(),
    mentioned: new Map(),
    jsxFactory,
    visit,
  };
  return walk;
}
