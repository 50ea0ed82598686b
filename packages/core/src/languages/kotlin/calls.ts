// Calls, operators and lambdas.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { ReferenceKind } from '../../model/facts.js';
import { applied, fieldKey, instanceOf, isCapitalised, typeKey } from '../jvm/names.js';
import { referToKey } from '../tree-sitter/fields.js';
import { asInlineHandler } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { type Chain, named, refer, unwritten, within, withVariable } from '../tree-sitter/walk.js';
import { bindVariables, packageName, visit } from './code.js';
import { certainResult, inputOf, type LambdaInput, type LibraryCall, likelyResult } from './library.js';
import { asArgument, functionKey, type Given, type KotlinFile, lookUp, lookUpType, selfOf } from './names.js';
import { argumentsOf, calledName, calleeOf, plainName, textOf, type WrittenArgument } from './syntax.js';
import { readTypeArguments } from './types.js';

const declaredBy = (node: Node): Node | undefined =>
  /^(variable_declaration|parameter)$/.test(node.type) ? node.ofType('identifier') : undefined;

/** Gives what its last statement does. `label` is the name of the function that it is given to. */
function visitLambda(file: KotlinFile, lambda: Node, input: LambdaInput, label = '', isOptional = false): Expr {
  const own = lambda.parent?.ofType('label')?.text.slice(0, -1) ?? label;
  const receivers = [...(input.receiver ? [{ value: input.receiver, label: own, isOptional }] : []), ...file.receivers];
  const read = (): Expr => {
    const list = lambda.ofType('lambda_parameters');
    const [first] = input.parameters ?? [];
    if (!list && first) file.scope.bind('it', unwritten(first));
    for (const [at, parameter] of list?.children.entries() ?? [])
      bindVariables(file, parameter, input.parameters?.[at] ?? UNKNOWN);
    return lambda.children.flatMap((child) => (child === list ? [] : [visit(file, child)])).at(-1) ?? BUILTIN;
  };
  return asInlineHandler(file, lambda, declaredBy, () => inBlock(file, () => within(file, { receivers }, read)));
}

/** A lambda in a place that expects this type of function. */
export function visitExpected(file: KotlinFile, lambda: Node, expected: Expr, label?: string): Expr {
  const count = lambda.ofType('lambda_parameters')?.children.length ?? 1;
  const parameters = Array.from({ length: count }, (_, at) => file.make('lambda', expected, String(at)));
  return visitLambda(file, lambda, { receiver: file.make('lambda', expected, 'receiver'), parameters }, label, true);
}

const isLambda = ({ value }: WrittenArgument): boolean => value.type === 'lambda_literal';

/** The values of the arguments. A lambda's depends on the callee, so it is read later. */
const visitArguments = (file: KotlinFile, args: readonly WrittenArgument[]): Expr[] =>
  args.map((argument) => (isLambda(argument) ? UNKNOWN : visit(file, argument.value)));

/** Gives what the last of them does. */
function visitLambdas(
  file: KotlinFile,
  args: readonly WrittenArgument[],
  callee: Expr,
  call?: LibraryCall,
): Expr | undefined {
  let given: Expr | undefined;
  for (const [at, argument] of args.entries()) {
    if (!isLambda(argument)) continue;
    const isLast = argument.isTrailing || (argument.keyword && at === args.length - 1);
    const expected = file.make('parameter', callee, isLast ? '-1' : String(at));
    const input = call && inputOf(file, call, (position) => file.make('lambda', expected, String(position)));
    given = input
      ? visitLambda(file, argument.value, input, call.name)
      : visitExpected(file, argument.value, expected, call?.name);
  }
  return given;
}

/** The arguments of a constructor that is not called by its name: a base's, or an enum constant's. */
export function readArguments(file: KotlinFile, call: Node | undefined, type: Expr): void {
  const args = argumentsOf(call);
  visitArguments(file, args);
  visitLambdas(file, args, type);
}

/** A use of the function that an operator stands for. Gives its result. */
export function applyOperator(
  file: KotlinFile,
  at: Node,
  subject: Expr,
  name: string,
  args: readonly Expr[],
  kind: ReferenceKind = 'calls',
): Expr {
  if (subject === BUILTIN && args.every((argument) => argument === BUILTIN)) return BUILTIN;
  const callee = lookUp(file, subject, name, { args });
  refer(file, kind, named(callee), at);
  return file.make('result', callee);
}

/** Whether a local function, or a variable that holds one, can take this call. */
function takes(chain: Chain | undefined, subject: Expr | undefined, { args }: Given): boolean {
  if (chain?.value[0] !== 'function') return false;
  const places = chain.value.slice(2) as Expr[];
  const hasReceiver = places[0]?.[0] === 'receiver';
  if (subject && !hasReceiver) return false;
  return args.length + (subject ? 1 : 0) <= places.length || places.some(([kind]) => kind === 'rest');
}

function calleeNamed(file: KotlinFile, name: Node, subject: Expr | undefined, given: Given): Chain {
  const text = plainName(name);
  const variable = file.scope.find(text);
  const local = [file.scope.find(functionKey(text)), variable].find((one) => takes(one, subject, given));
  if (local) return local;
  if (!subject && isCapitalised(text) && file.scope.find(typeKey(text)) && !file.imported.has(text))
    return lookUpType(file, text);
  const outer = lookUp(file, subject, text, given);
  if (subject || !variable || variable.value === BUILTIN) return named(outer);
  // A parameter often has the name of the function that it is passed on to, as in `url(url)`.
  const invoked = lookUp(file, variable.value, 'invoke', given);
  return named(file.make('first', invoked, outer, file.make('function', file.make('result', variable.value))));
}

/** Named arguments give values to a class's properties, in its constructor and in `copy`. */
function referToKeywords(file: KotlinFile, args: readonly WrittenArgument[], holder: Expr): void {
  for (const { keyword } of args) if (keyword) referToKey(file, holder, fieldKey(plainName(keyword)), keyword, true);
}

function callNamed(
  file: KotlinFile,
  name: Node,
  holder: Node | undefined,
  args: readonly WrittenArgument[],
  call: Node,
): Expr {
  const { make } = file;
  const qualified = name.parent && holder && packageName(file, name.parent);
  const subject = holder && !qualified ? visit(file, holder) : undefined;
  const [values, types] = [visitArguments(file, args), readTypeArguments(file, call)];
  // Which parameter a named argument is for, the signature does not say.
  const given = { args: values.map((value, at) => (args[at]?.keyword ? UNKNOWN : value)), types };
  const callee = qualified ?? calleeNamed(file, name, subject, given);
  const text = plainName(name);
  refer(
    file,
    'calls',
    withVariable(file, callee, text === 'getenv' && args[0] ? textOf(args[0].value) : undefined),
    name,
  );
  if (isCapitalised(text)) referToKeywords(file, args, instanceOf(file, callee.value));
  else if (text === 'copy') referToKeywords(file, args, subject ?? selfOf(file));
  const library = {
    name: text,
    subject: subject ?? selfOf(file),
    isQualified: holder !== undefined,
    args: values,
    types,
  };
  const typed = isCapitalised(text) ? applied(file, callee.value, types) : callee.value;
  const last = visitLambdas(file, args, typed, library);
  const ofLambda = last && last !== BUILTIN ? asArgument(last) : UNKNOWN;
  const result = ofLambda === UNKNOWN ? make('result', typed) : make('result', typed, ofLambda);
  const certain = callee.written > 0 ? certainResult(file, library, last) : undefined;
  if (certain) return certain;
  const reference =
    args.length === 1 && args[0]?.value.text.includes('::') && values[0] ? make('result', values[0]) : undefined;
  const likely = likelyResult(file, library, last ?? reference);
  return likely && likely !== UNKNOWN ? make('first', result, likely) : result;
}

export function visitCall(file: KotlinFile, call: Node): Expr {
  const [callee, name, args] = [calleeOf(call), calledName(call), argumentsOf(call)];
  if (name) return callNamed(file, name, name === callee ? undefined : callee?.children[0], args, call);
  const value = visit(file, callee);
  applyOperator(file, call, value, 'invoke', visitArguments(file, args), 'references');
  visitLambdas(file, args, value);
  return file.make('result', value);
}

/** `a to b` is `a.to(b)`. */
export function visitInfix(file: KotlinFile, node: Node): Expr {
  const [holder, name, value] = node.children;
  return name && value ? callNamed(file, name, holder, [{ value }], node) : UNKNOWN;
}
