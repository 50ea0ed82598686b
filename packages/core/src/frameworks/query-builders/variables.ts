// Variables and parameters, where a query is put together in several steps.
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { findDeclaration } from '../../languages/typescript/extract/scopes.js';
import { assignmentIn, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { UNKNOWN } from '../../model/expr.js';
import { ABSENT_TERM, type Term } from '../../model/sites.js';
import { pushTo } from '../../support/collections.js';

const declarationOf = (file: FileContext, node: Ts.Node): Ts.Node | undefined =>
  ts.isIdentifier(node) ? findDeclaration(file, node.text, node, 'value') : undefined;

export function variableOf(file: FileContext, node: Ts.Node): Ts.VariableDeclaration | undefined {
  const declaration = declarationOf(file, node);
  return declaration && ts.isVariableDeclaration(declaration) ? declaration : undefined;
}

/** So that a scope is walked once, however many queries stand in it. */
const namesByScope = new WeakMap<Ts.Node, Map<string, Ts.Node[]>>();

function namesIn(scope: Ts.Node): Map<string, Ts.Node[]> {
  const names = namesByScope.get(scope) ?? new Map<string, Ts.Node[]>();
  const visit = (node: Ts.Node): void => {
    if (!ts.isIdentifier(node)) ts.forEachChild(node, visit);
    else if ((node.parent as Ts.NamedDeclaration).name !== node || ts.isShorthandPropertyAssignment(node.parent))
      pushTo(names, node.text, node);
  };
  if (!namesByScope.has(scope)) visit(scope);
  namesByScope.set(scope, names);
  return names;
}

export function usesOf(file: FileContext, declaration: Ts.NamedDeclaration): Ts.Node[] {
  const scope = ts.findAncestor(declaration.parent, ts.isFunctionLike) ?? file.source;
  const uses = namesIn(scope).get(nameText(declaration.name) ?? '') ?? [];
  return uses.filter((use) => declarationOf(file, use) === declaration);
}

/** The names that are taken from a parameter, as `t.id` and `({ id })` do. Undefined stands for a use of it whole. */
export function membersTakenFrom(file: FileContext, parameter: Ts.ParameterDeclaration): (string | undefined)[] {
  if (!ts.isObjectBindingPattern(parameter.name))
    return usesOf(file, parameter).map(({ parent }) => memberAccess(parent)?.name);
  return parameter.name.elements.map((one) =>
    one.dotDotDotToken ? undefined : nameText(one.propertyName ?? one.name),
  );
}

const memberTerm = (holder: Term | undefined, name: string | undefined): Term | undefined =>
  holder && name !== undefined ? ['member', holder, name, UNKNOWN] : undefined;

/** As in `names.map(load)`, where no call shows what the function is given. */
function isHandedOn(file: FileContext, declaration: Ts.Node): boolean {
  const isNamed = ts.isFunctionDeclaration(declaration) || ts.isVariableDeclaration(declaration);
  const isArgument = (use: Ts.Node): boolean => ts.isCallExpression(use.parent) && use.parent.expression !== use;
  return isNamed && usesOf(file, declaration).some(isArgument);
}

function parameterTerm(file: FileContext, parameter: Ts.ParameterDeclaration): Term | undefined {
  const { parent, name, initializer, dotDotDotToken } = parameter;
  const owner = file.declared.get(parent) ?? file.declared.get(parent.parent);
  if (!owner || dotDotDotToken || ts.isConstructorDeclaration(parent) || ts.isCallExpression(parent.parent))
    return undefined;
  if (isHandedOn(file, parent) || isHandedOn(file, parent.parent)) return undefined;
  const fallback: Term = initializer && ts.isStringLiteralLike(initializer) ? ['text', initializer.text] : ABSENT_TERM;
  return [
    'parameter',
    owner.name,
    String(parent.parameters.indexOf(parameter)),
    nameText(name) ?? '',
    UNKNOWN,
    fallback,
  ];
}

/** The term for a parameter of a declared function, or for a member of one, if it still is what the caller gave. */
export function passedValue(file: FileContext, written: Ts.Node): Term | undefined {
  const node = uncast(written);
  const access = memberAccess(node);
  if (access) return memberTerm(passedValue(file, access.receiver), access.name);
  const declaration = declarationOf(file, node);
  if (!declaration || !(ts.isParameter(declaration) || ts.isBindingElement(declaration))) return undefined;
  if (usesOf(file, declaration).some((use) => assignmentIn(use.parent)?.left === use)) return undefined;
  if (ts.isParameter(declaration)) return parameterTerm(file, declaration);
  const whole = declaration.parent.parent;
  const isPlain = ts.isObjectBindingPattern(declaration.parent) && !declaration.initializer;
  const holder = isPlain && ts.isParameter(whole) ? parameterTerm(file, whole) : undefined;
  return memberTerm(holder, nameText(declaration.propertyName ?? declaration.name));
}
