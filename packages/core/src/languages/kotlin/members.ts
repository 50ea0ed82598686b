// Functions, properties and annotations: what each is, and the scope that its code is read in.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { eitherOf } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { named, refer, unwritten, within } from '../tree-sitter/walk.js';
import { applyOperator, readArguments } from './calls.js';
import { bindVariables, visit, visitAs } from './code.js';
import { functionKey, type KotlinFile, lookUpType, type Receiver, selfOf } from './names.js';
import {
  calledName,
  calleeOf,
  childrenOf,
  isAnnotation,
  isType,
  nameOf,
  parametersOf,
  plainName,
  typeIn,
  typesAround,
  valueIn,
  type WrittenParameter,
} from './syntax.js';
import { bindTypeParameters, readType } from './types.js';

export function readAnnotation(file: KotlinFile, { children: [content] }: Node): Expr {
  const name = content && calleeOf(content);
  if (name?.type === 'identifier') refer(file, 'references', lookUpType(file, plainName(name)), name);
  else visit(file, name);
  readArguments(file, content, UNKNOWN);
  return UNKNOWN;
}

export function readAnnotations(file: KotlinFile, declaration: Node | undefined): void {
  for (const child of declaration?.children ?? []) if (isAnnotation(child.type)) readAnnotation(file, child);
}

/** Binds one parameter, and gives its place in a signature. */
export function readParameter(file: KotlinFile, { node, name, fallback, isVararg }: WrittenParameter): Expr {
  readAnnotations(file, node);
  const type = readType(
    file,
    node.children.find((child) => child !== fallback && isType(child.type)),
  );
  visitAs(file, fallback, type);
  file.scope.bind(name, unwritten(isVararg ? file.make('list', type) : type));
  return isVararg ? file.make('rest', type) : fallback ? file.make('optional', type) : type;
}

const readParameters = (file: KotlinFile, declaration: Node): Expr[] =>
  parametersOf(declaration).map((parameter) => readParameter(file, parameter));

/** A `vararg` that is not the last parameter still lets any number of arguments through. */
export function signatureOf({ make }: KotlinFile, result: Expr, places: readonly Expr[]): Expr {
  const rest = places.findIndex(([kind]) => kind === 'rest');
  if (rest < 0 || rest === places.length - 1) return make('function', result, ...places);
  const last = places.at(-1) as Expr;
  return make('function', result, ...places.slice(0, rest), make('rest', last[0] === 'optional' ? last[1] : last));
}

/** Runs `work` in the scope of a function or a property, with the place that its receiver takes in a signature. */
function inDeclaration<T>(file: KotlinFile, node: Node, owner: string | undefined, work: (receiver: Expr[]) => T): T {
  return inBlock(file, () => {
    readAnnotations(file, node);
    bindTypeParameters(file, node, owner);
    for (const { children } of childrenOf(node, 'context')) for (const list of children) readParameters(file, list);
    const written = typesAround(node).receiver;
    const own: Receiver[] = written ? [{ value: readType(file, written), label: nameOf(node) }] : [];
    const places = own.map(({ value }) => file.make('receiver', value));
    return within(file, { receivers: [...own, ...file.receivers] }, () => work(places));
  });
}

/** Gives the type of what the body returns. */
function readBody(file: KotlinFile, declaration: Node | undefined, declared: Expr | undefined): Expr {
  const body = declaration?.ofType('function_body');
  const given = visitAs(file, body?.children[0], declared ?? BUILTIN);
  return declared ?? (valueIn(body) ? given : BUILTIN);
}

/** Overloads share a symbol. */
function addValue({ make }: KotlinFile, symbol: SymbolFact, value: Expr): void {
  if (symbol.type) return;
  symbol.value = symbol.value ? eitherOf(make, [symbol.value, value]) : value;
}

export function readFunction(file: KotlinFile, node: Node, symbol?: SymbolFact): Expr {
  const outer = file.scope;
  return inDeclaration(file, node, symbol?.name, (receiver) => {
    const places = [...receiver, ...readParameters(file, node)];
    const { result } = typesAround(node);
    const declared = result && readType(file, result);
    const bindLocally = (returns: Expr): Expr => {
      const signature = signatureOf(file, returns, places);
      if (!symbol) outer.bind(functionKey(nameOf(node)), unwritten(signature));
      return signature;
    };
    bindLocally(declared ?? UNKNOWN);
    const signature = bindLocally(readBody(file, node, declared));
    if (symbol) addValue(file, symbol, signature);
    return signature;
  });
}

export function readConstructor(file: KotlinFile, node: Node, base: Expr): Expr {
  return inDeclaration(file, node, undefined, () => {
    const signature = signatureOf(file, selfOf(file), readParameters(file, node));
    const call = node.ofType('constructor_delegation_call');
    const isOfBase = call?.ofType('super') !== undefined;
    if (call && isOfBase) refer(file, 'calls', named(base), call);
    readArguments(file, call, isOfBase ? base : UNKNOWN);
    visit(file, node.ofType('block'));
    return signature;
  });
}

function readAccessor(file: KotlinFile, accessor: Node | undefined, type: Expr | undefined): Expr | undefined {
  if (!accessor) return type;
  return inBlock(file, () => {
    readAnnotations(file, accessor);
    for (const name of ['field', nameOf(accessor)]) file.scope.bind(name, unwritten(type ?? UNKNOWN));
    const written = typeIn(accessor);
    return readBody(file, accessor, type ?? (written && readType(file, written)));
  });
}

function readInitialValue(file: KotlinFile, node: Node, declared: Expr | undefined): Expr | undefined {
  const [value, delegate] = [valueIn(node), node.ofType('property_delegate')];
  if (value) return visitAs(file, value, declared ?? BUILTIN);
  if (!delegate) return undefined;
  const given = visit(file, delegate.children[0]);
  const held = applyOperator(file, delegate, given, 'getValue', [UNKNOWN, UNKNOWN], 'references');
  if (node.ofType('var')) applyOperator(file, delegate, given, 'setValue', [UNKNOWN, UNKNOWN, UNKNOWN], 'references');
  // The calls `lazy { … }` and `inject<Repo>()` already stand for what they hold. A `Lazy<Repo>` holds its type argument.
  const isHeld = /^(lazy|inject|viewModels?|remember)$/.test(calledName(delegate.children[0] ?? delegate)?.text ?? '');
  return isHeld ? given : file.make('first', held, file.make('element', given));
}

/** `seen` are the constructor's parameters, which an initial value sees and an accessor does not. */
export function readProperty(file: KotlinFile, node: Node, symbol?: SymbolFact, seen = new Map<string, Expr>()): void {
  const variables = node.ofType('multi_variable_declaration');
  const [type, receiver] = inDeclaration(file, node, symbol?.name, (places): [Expr, Expr[]] => {
    const written = typeIn(node.ofType('variable_declaration'));
    const declared = written && readType(file, written);
    const given = inBlock(file, () => {
      for (const [name, value] of seen) file.scope.bind(name, unwritten(value));
      return readInitialValue(file, node, declared);
    });
    const held = readAccessor(file, node.ofType('getter'), declared ?? given) ?? UNKNOWN;
    readAccessor(file, node.ofType('setter'), held);
    return [held, places];
  });
  if (variables) bindVariables(file, variables, type);
  else if (!symbol) file.scope.bind(nameOf(node), unwritten(type));
  else if (receiver.length === 0) addValue(file, symbol, type);
  else addValue(file, symbol, file.make('in', 'extension', file.make('function', type, ...receiver)));
}
