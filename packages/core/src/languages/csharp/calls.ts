// Calls, `new`, attributes and lambdas.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { asInlineHandler } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import {
  addReference,
  type Chain,
  firstOf,
  memberOf,
  named,
  refer,
  unwritten,
  within,
  withVariable,
} from '../tree-sitter/walk.js';
import { readParameter } from './classes.js';
import { holderOf, visit } from './code.js';
import { type CSharpFile, lookUpMethod, OWN_TYPE } from './names.js';
import { elementsPassed, firstKnown, KEEPS_VALUE, standardResult } from './standard-library.js';
import { accessOf, argumentsOf, attributesOf, isFunctionLiteral, parametersOf, simpleName, textOf } from './syntax.js';
import { instanceOf, readType, readTypeArguments, typeName } from './types.js';

const declaredBy = (node: Node): Node | undefined =>
  node.type === 'variable_declarator' || node.type === 'parameter' ? node.get('name') : undefined;

/** Gives what it returns. `expected` is its delegate's type, and `elements` what it is given if that is not known. */
export function visitLambda(file: CSharpFile, node: Node, expected: Expr, elements: readonly Expr[] = []): Expr {
  const { make } = file;
  const read = (): Expr => {
    readAttributes(file, node);
    for (const [at, parameter] of parametersOf(node).entries()) {
      const given = expected === UNKNOWN ? undefined : make('parameter', expected, String(at));
      readParameter(file, parameter, firstKnown(file, [given, elements[at]]));
    }
    const declared = readType(file, node.get('type'));
    const returns = declared === UNKNOWN && expected !== UNKNOWN ? make('result', expected) : declared;
    return within(file, { returns }, () => visit(file, node.get('body') ?? node.ofType('block'), returns));
  };
  return asInlineHandler(file, node, declaredBy, () => inBlock(file, read));
}

/** Their types come from the method, so they are read once that is known. */
const needsMethod = (node: Node): boolean =>
  (isFunctionLiteral(node.type) && parametersOf(node).length > 0) ||
  /^(implicit_object_creation|declaration)_expression$/.test(node.type);

/** A call's value holds those of its arguments, so one that is itself a long chain of calls is left out. */
function isSmall(expr: Expr): boolean {
  let left = 120;
  const fits = (part: string | Expr): boolean =>
    typeof part === 'string' || (left-- > 0 && (part as readonly (string | Expr)[]).every(fits));
  return fits(expr);
}

/**
 * `calleeOf` gets what the arguments are. `elementsAt` says what .NET's own method gives a lambda, or takes, at a position.
 * In `values`, a lambda has what it returns.
 */
export function visitArguments(
  file: CSharpFile,
  call: Node,
  calleeOf: (given: Expr[], count: number) => Chain,
  elementsAt?: (position: number, args: readonly Expr[]) => Expr[],
): { callee: Chain; values: Expr[] } {
  const { make } = file;
  const args = argumentsOf(call);
  const early = args.map(({ value }) => {
    if (needsMethod(value)) return UNKNOWN;
    return isFunctionLiteral(value.type) ? visitLambda(file, value, UNKNOWN) : visit(file, value);
  });
  const given = args.map(({ value, keyword }, at) => {
    const known = isSmall(early[at] as Expr) ? (early[at] as Expr) : UNKNOWN;
    if (keyword) return UNKNOWN;
    return isFunctionLiteral(value.type) ? make('function', known, ...parametersOf(value).map(() => UNKNOWN)) : known;
  });
  const callee = calleeOf(given, args.length);
  const values = args.map(({ value, keyword }, at) => {
    if (!needsMethod(value)) return early[at] as Expr;
    const expected = keyword || callee.value === UNKNOWN ? UNKNOWN : make('parameter', callee.value, String(at));
    const elements = elementsAt?.(at, early) ?? [];
    if (isFunctionLiteral(value.type)) return visitLambda(file, value, expected, elements);
    return visit(file, value, firstKnown(file, [expected, elements[0]]));
  });
  return { callee, values };
}

/** Code that finds types by reflection is there for those that nothing names. */
function noteLoadingByName({ facts }: CSharpFile, name: string, holder: Node | undefined, call: Node): void {
  const isScan = /^Get(Exported)?Types$/.test(name) && argumentsOf(call).length === 0;
  if (!isScan && !(name === 'GetType' && holder && argumentsOf(call).length > 0)) return;
  facts.unknowns.push({
    code: 'computed_import',
    line: call.line,
    reason: 'finds types by reflection',
    scope: 'unimported',
  });
}

export function visitCall(file: CSharpFile, call: Node): Expr {
  const { make } = file;
  const written = call.get('function') ?? call;
  const access = accessOf(written);
  const at = access?.name ?? written;
  const name = /^(identifier|generic_name)$/.test(at.type) ? simpleName(at) : '';
  if (!access && name === 'nameof') {
    for (const { value } of argumentsOf(call)) visit(file, value);
    return BUILTIN;
  }
  const holder = access && holderOf(file, access.holder);
  const types = name ? readTypeArguments(file, at) : [];
  const calleeOf = (given: Expr[], count: number): Chain => {
    const methodOf = (type: Expr): Expr => make('member', type, name, 'overload', String(count), ...given, ...types);
    if (holder) return { value: methodOf(holder.value), written: holder.written + 1 };
    if (name) return file.scope.find(name) ?? lookUpMethod(file, name, methodOf);
    return unwritten(written === call ? UNKNOWN : visit(file, written));
  };
  const { callee, values } = visitArguments(file, call, calleeOf, (position, args) =>
    holder ? elementsPassed(file, { name, holder: holder.value, args, types }, position) : [],
  );
  noteLoadingByName(file, name, access?.holder, call);
  const variable = name === 'GetEnvironmentVariable' ? argumentsOf(call)[0] : undefined;
  refer(file, 'calls', withVariable(file, callee, variable && textOf(variable.value)), at);
  const result = make('result', callee.value);
  if (!holder) return result;
  if (KEEPS_VALUE.test(name)) return holder.value;
  if (name === 'Invoke') return firstKnown(file, [result, make('result', holder.value)]);
  const standard = standardResult(file, { name, holder: holder.value, args: values, types });
  // A long chain of queries is no method of the project's, and keeping both would double it at each step.
  return standard && !isSmall(result) ? standard : firstKnown(file, [result, standard]);
}

function setMember(file: CSharpFile, holder: Expr, name: Node, value: Node | undefined): void {
  const target = file.make('member', holder, name.text);
  name.refersTo ??= target;
  addReference(file, { kind: 'references', target, written: 1, isWrite: true }, name);
  visit(file, value, target);
}

/** The braces after `new` or `with`, which set members of `made` or add elements to it. It gives those elements. */
export function visitInitializer(file: CSharpFile, items: readonly Node[], made: Expr): Expr[] {
  const element = made === UNKNOWN ? UNKNOWN : file.make('element', made);
  return items.flatMap((item) => {
    const [left, right] = item.children;
    const isSetting = item.type === 'assignment_expression' || item.type === 'with_initializer';
    if (isSetting && left?.type === 'identifier') setMember(file, made, left, right);
    else if (isSetting) for (const part of item.children) visit(file, part, part === right ? element : UNKNOWN);
    // `{ key, value }` in a dictionary.
    else if (item.type === 'initializer_expression')
      for (const part of item.children) visit(file, part, part === item.children.at(-1) ? element : UNKNOWN);
    else return [visit(file, item, element)];
    return [];
  });
}

/** `expected` is what `new()` makes. */
export function visitCreation(file: CSharpFile, node: Node, expected: Expr): Expr {
  const written = node.get('type');
  const type = written?.type === 'nullable_type' ? written.get('type') : written;
  const isNamed = type !== undefined && /identifier|_name$/.test(type.type);
  const name = isNamed ? typeName(file, type) : undefined;
  const made =
    type && name ? instanceOf(file, type, name, readTypeArguments(file, type)) : type ? readType(file, type) : expected;
  if (type && name) refer(file, 'calls', name, type);
  else if (!type && made !== UNKNOWN) refer(file, 'calls', memberOf(file, unwritten(made), OWN_TYPE), node);
  visitArguments(file, node, (given, count) =>
    unwritten(name ? file.make('member', made, simpleName(type), 'overload', String(count), ...given) : UNKNOWN),
  );
  visitInitializer(file, node.ofType('initializer_expression')?.children ?? [], made);
  return made;
}

export function readAttribute(file: CSharpFile, attribute: Node): void {
  const name = attribute.get('name') ?? attribute;
  const type = firstOf(file, [typeName(file, name, 'Attribute').value, typeName(file, name).value]);
  refer(file, 'references', named(type), name);
  readTypeArguments(file, name);
  for (const { children } of attribute.ofType('attribute_argument_list')?.children ?? []) {
    const value = children.at(-1);
    if (value?.type === 'assignment_expression') visitInitializer(file, [value], file.make('instance', type));
    else visit(file, value);
  }
}

export function readAttributes(file: CSharpFile, node: Node): void {
  for (const attribute of attributesOf(node)) readAttribute(file, attribute);
}
