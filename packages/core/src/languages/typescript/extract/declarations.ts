// Which nodes are symbols. Code nested deeper belongs to the symbol around it.
import type { SymbolKind } from '../../../api/types/impact.js';
import type { SymbolFact } from '../../../model/facts.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import {
  assignmentIn,
  boundNames,
  commonJsExport,
  dottedName,
  eachStatement,
  hasModifier,
  isFunctionValue,
  isModuleBinding,
  memberAccess,
  nameText,
  uncast,
} from './syntax.js';

/** Methods that the language or the browser calls without any project code naming them. */
const CALLED_IMPLICITLY = /^(constructor|toString|toJSON|valueOf|then|next|handleEvent|\w+edCallback|\[.*)$/;
/** Decorators that wrap a member. Any other may register it with a framework that calls it. */
const WRAPPING_DECORATOR = /^(bind|autobind|memoize|deprecated|override)\b/;

const isCalledImplicitly = ({ hooks }: FileContext, name: string): boolean =>
  CALLED_IMPLICITLY.test(name) || hooks.all.some(({ lifecycleMethods }) => lifecycleMethods?.test(name));

interface Placement {
  parent?: SymbolFact;
  side?: SymbolFact['side'];
  implicit?: boolean;
}

const isTypeKind = (kind: SymbolKind): boolean => kind === 'type' || kind === 'interface' || kind === 'namespace';

export function declare(
  file: FileContext,
  node: Ts.Node,
  name: string,
  kind: SymbolKind,
  { parent, side, implicit }: Placement = {},
): SymbolFact {
  // Code in mid-edit may lack a name, and the empty one stands for the file.
  const qualified = parent ? `${parent.name}.${name}` : name || '[unnamed]';
  const startLine = file.lineOf(node);
  const endLine = file.lineAt(node.end);
  let symbol = file.symbols.get(qualified);
  if (!symbol) {
    symbol = { name: qualified, kind, parent: parent?.name, side, startLine, endLine, fingerprint: '', tokens: 0 };
    file.symbols.set(qualified, symbol);
    file.facts.symbols.push(symbol);
  } else {
    if (symbol.side !== side) symbol.side = undefined;
    const replaces = isTypeKind(symbol.kind) && !isTypeKind(kind);
    const follows = file.facts.symbols.at(-1) === symbol;
    if (replaces) symbol.kind = kind;
    if (replaces && !follows) symbol.startLine = startLine;
    if (replaces || follows) symbol.endLine = endLine;
  }
  if (implicit) symbol.implicit = true;
  file.declared.set(node, symbol);
  file.owners.set(node, symbol);
  return symbol;
}

function isRegistered({ hooks }: FileContext, member: Ts.Node): boolean {
  return ((member as Ts.MethodDeclaration).modifiers ?? []).some((modifier) => {
    if (!ts.isDecorator(modifier)) return false;
    const { expression } = modifier;
    const name = dottedName(ts.isCallExpression(expression) ? expression.expression : expression) ?? '';
    return !WRAPPING_DECORATOR.test(name) && !hooks.all.some(({ inertDecorators }) => inertDecorators?.test(name));
  });
}

function memberName({ name, kind }: Ts.ClassElement | Ts.TypeElement | Ts.ObjectLiteralElement): string | undefined {
  if (kind === Kind.Constructor) return 'constructor';
  const computed = name && ts.isComputedPropertyName(name) ? dottedName(name.expression) : undefined;
  return nameText(name) ?? (computed && `[${computed}]`);
}

function declareClassMembers(file: FileContext, node: Ts.ClassLikeDeclaration, parent: SymbolFact): void {
  for (const member of node.members) {
    const name = memberName(member);
    if (name === undefined) continue;
    const side = hasModifier(member, Kind.StaticKeyword) ? 'static' : 'instance';
    const initializer = ts.isPropertyDeclaration(member) ? member.initializer : undefined;
    const isField = ts.isPropertyDeclaration(member) && !(initializer && isFunctionValue(uncast(initializer)));
    const implicit =
      (isField ? initializer !== undefined : isCalledImplicitly(file, name)) || isRegistered(file, member);
    declare(file, member, name, isField ? 'property' : 'method', { parent, side, implicit });
  }
}

function declareTypeMembers(file: FileContext, node: Ts.Node, parent: SymbolFact): void {
  if (ts.isIntersectionTypeNode(node)) for (const part of node.types) declareTypeMembers(file, part, parent);
  if (!ts.isInterfaceDeclaration(node) && !ts.isTypeLiteralNode(node)) return;
  // A component's `onClick` prop is a callback, not a method that something implements.
  const hasMethods = !parent.name.endsWith('Props');
  for (const member of node.members) {
    const name = memberName(member);
    const holdsFunction = ts.isPropertySignature(member) && member.type?.kind === Kind.FunctionType && hasMethods;
    if (name !== undefined && (holdsFunction || ts.isMethodSignature(member))) {
      declare(file, member, name, 'method', { parent, side: 'instance', implicit: true });
    }
    const nested =
      ts.isPropertySignature(member) && member.type && ts.isTypeLiteralNode(member.type) ? member.type : undefined;
    if (name !== undefined && nested?.members.some(ts.isMethodSignature)) {
      declareTypeMembers(
        file,
        nested,
        declare(file, member, name, 'property', { parent, side: 'instance', implicit: true }),
      );
    }
  }
}

function isMethodLike(property: Ts.ObjectLiteralElementLike): boolean {
  return ts.isPropertyAssignment(property)
    ? isFunctionValue(uncast(property.initializer))
    : ts.isFunctionLike(property);
}

/** Whoever holds the object can call these, so they count as used when it is passed around. */
function declareObjectMethods(file: FileContext, node: Ts.Node, parent: SymbolFact, side: SymbolFact['side']): void {
  if (!ts.isObjectLiteralExpression(node)) return;
  for (const property of node.properties) {
    const name = memberName(property);
    if (name && isMethodLike(property)) declare(file, property, name, 'method', { parent, side, implicit: true });
  }
}

function declareReturnedMethods(file: FileContext, body: Ts.Node | undefined, parent: SymbolFact): void {
  if (!body) return;
  declareObjectMethods(file, uncast(body), parent, 'instance');
  if (!ts.isBlock(body)) return;
  eachStatement(body, (statement) => {
    const returned = ts.isReturnStatement(statement) && statement.expression;
    if (returned) declareObjectMethods(file, uncast(returned), parent, 'instance');
  });
}

/** A symbol whose kind and members come from the value that it is given. */
function declareValue(file: FileContext, node: Ts.Node, name: string, given?: Ts.Node, placement?: Placement): void {
  const value = given && uncast(given);
  if (value && ts.isClassExpression(value)) {
    const symbol = declare(file, node, name, 'class', placement);
    file.declared.set(value, symbol);
    declareClassMembers(file, value, symbol);
  } else if (value && isFunctionValue(value)) {
    const isMethod = placement?.parent && placement.parent.kind !== 'namespace';
    const symbol = declare(file, node, name, isMethod ? 'method' : 'function', placement);
    file.declared.set(value, symbol);
    declareReturnedMethods(file, value.body, symbol);
  } else {
    const symbol = declare(file, node, name, 'variable', placement);
    if (value) declareObjectMethods(file, value, symbol, 'static');
  }
}

function declareVariable(file: FileContext, node: Ts.VariableDeclaration, placement: Placement): void {
  if (isModuleBinding(node.initializer)) return;
  if (ts.isIdentifier(node.name)) {
    declareValue(file, node, node.name.text, node.initializer, placement);
    return;
  }
  // The first name owns the initialiser, and the others refer to it.
  for (const [name, element] of boundNames(node)) {
    const symbol = declare(file, element, name, 'variable', placement);
    if (file.owners.has(node)) continue;
    file.owners.set(node, symbol);
    symbol.startLine = file.lineOf(node);
    symbol.endLine = file.lineAt(node.end);
  }
}

/** A name, a member of one or a required module: exporting it declares nothing new. */
export function isAlias(value: Ts.Node): boolean {
  const node = uncast(value);
  return dottedName(node) !== undefined || isModuleBinding(node);
}

function declareExported(file: FileContext, node: Ts.Node, name: string, value: Ts.Node): void {
  if (isAlias(value)) return;
  const inner = uncast(value);
  const own = ts.isFunctionExpression(inner) || ts.isClassExpression(inner) ? inner.name?.text : undefined;
  declareValue(file, node, name || own || 'default', value);
}

function declareAssigned(file: FileContext, statement: Ts.Statement, { left, right }: Ts.BinaryExpression): void {
  const chained = assignmentIn(right);
  const exported = commonJsExport(left) ?? (dottedName(left) === 'exports' ? '' : undefined);
  if (exported !== undefined && chained) {
    declareAssigned(file, statement, chained);
  } else if (exported === '' && ts.isObjectLiteralExpression(right)) {
    for (const property of right.properties) {
      const name = nameText(property.name);
      if (name && ts.isPropertyAssignment(property)) declareExported(file, property, name, property.initializer);
      else if (name && ts.isFunctionLike(property)) declare(file, property, name, 'function');
    }
  } else if (exported !== undefined) {
    if (!ts.isVoidExpression(right)) declareExported(file, statement, exported, right);
  } else {
    const access = memberAccess(left);
    const [holder = '', ...path] = (access && dottedName(access.receiver)?.split('.')) ?? [];
    const parent = file.symbols.get(holder);
    if (!access || !parent) return;
    const side = path.join('.') === 'prototype' ? 'instance' : 'static';
    if (isFunctionValue(uncast(right)) && (path.length === 0 || side === 'instance')) {
      declareValue(file, statement, access.name, right, { parent, side, implicit: side === 'static' });
    } else if (parent.kind !== 'variable' || access.name === 'displayName') file.owners.set(statement, parent);
  }
}

function declareStatement(file: FileContext, node: Ts.Statement, placement: Placement): void {
  if (ts.isVariableStatement(node)) {
    for (const variable of node.declarationList.declarations) declareVariable(file, variable, placement);
  } else if (ts.isFunctionDeclaration(node)) {
    declareReturnedMethods(file, node.body, declare(file, node, node.name?.text ?? 'default', 'function', placement));
  } else if (ts.isClassDeclaration(node)) {
    declareClassMembers(file, node, declare(file, node, node.name?.text ?? 'default', 'class', placement));
  } else if (ts.isInterfaceDeclaration(node)) {
    declareTypeMembers(file, node, declare(file, node, node.name.text, 'interface', placement));
  } else if (ts.isTypeAliasDeclaration(node)) {
    declareTypeMembers(file, node.type, declare(file, node, node.name.text, 'type', placement));
  } else if (ts.isEnumDeclaration(node)) {
    declare(file, node, node.name.text, 'enum', placement);
  } else if (file.hooks.all.some(({ isInSourceTest }) => isInSourceTest?.(node))) {
    declare(file, node, '[tests]', 'function', placement).test = true;
  } else if (ts.isExportAssignment(node)) {
    declareExported(file, node, '', node.expression);
  } else if (ts.isModuleDeclaration(node) && !isAugmentation(node)) {
    const parent = declare(file, node, node.name.text, 'namespace', placement);
    const { body } = node;
    const inner = body && ts.isModuleBlock(body) ? body.statements : body && ts.isModuleDeclaration(body) ? [body] : [];
    for (const statement of inner) declareStatement(file, statement, { parent, side: 'static', implicit: true });
  }
}

/** `declare global` or `declare module 'x'`. */
export function isAugmentation(node: Ts.Node): boolean {
  return (
    ts.isModuleDeclaration(node) &&
    (ts.isStringLiteral(node.name) || Boolean(node.flags & ts.NodeFlags.GlobalAugmentation))
  );
}

export function declareSymbols(file: FileContext): void {
  for (const statement of file.source.statements) declareStatement(file, statement, {});
  // Afterwards, because an assignment may come before the function that it adds to.
  for (const statement of file.source.statements) {
    const assignment = assignmentIn(statement);
    if (assignment) declareAssigned(file, statement, assignment);
  }
}
