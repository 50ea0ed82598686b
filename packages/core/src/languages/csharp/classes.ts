// Types and their members: what each is, and the scope that their code is read in.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { type SymbolFact, shortName } from '../../model/facts.js';
import { UNDERLYING_LIST } from '../../model/members.js';
import { eitherOf } from '../expr-maker.js';
import { asField } from '../tree-sitter/fields.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { asOwner, type Entry, firstOf, named, objectOf, refer, unwritten, within } from '../tree-sitter/walk.js';
import { readAttributes, visitArguments } from './calls.js';
import { visit } from './code.js';
import { type CSharpFile, nestedKey, OWN_TYPE, selfOf } from './names.js';
import { extensionBlockOf } from './repair.js';
import { standardValue } from './standard-library.js';
import {
  baseTypesOf,
  declaratorsOf,
  declaresType,
  hasModifier,
  initializerOf,
  membersOf,
  type Parameter,
  parametersOf,
  simpleName,
} from './syntax.js';
import { bindTypeParameters, readType, readTypeArguments, typeName, withArguments } from './types.js';

/** Binds a parameter, and gives its place in a signature. `expected` is its type if it has none written. */
export function readParameter(file: CSharpFile, parameter: Parameter, expected: Expr = UNKNOWN): Expr {
  const { node, name, type, fallback, isRest, isReceiver } = parameter;
  readAttributes(file, node);
  const value = type ? readType(file, type) : expected;
  visit(file, fallback);
  file.scope.bind(name, unwritten(value));
  if (isRest) return file.make('rest', file.make('element', value));
  return isReceiver ? file.make('receiver', value) : fallback ? file.make('optional', value) : value;
}

/** Binds the function's parameters in the current scope. */
export function readSignature(file: CSharpFile, node: Node, owner: string): Expr {
  const block = extensionBlockOf(node);
  if (block) bindTypeParameters(file, block, owner);
  bindTypeParameters(file, node, owner);
  const receivers = block && !hasModifier(node, 'static') ? parametersOf(block) : [];
  const all = [...receivers.map((one) => ({ ...one, isReceiver: true })), ...parametersOf(node)];
  const parameters = all.map((parameter) => readParameter(file, parameter));
  return file.make('function', readType(file, node.get('returns') ?? node.get('type')), ...parameters);
}

/** `: base(…)` and `: this(…)` call a constructor, which has its type's name. */
function readChainedCall(file: CSharpFile, call: Node, type: Node | undefined, toBase: boolean): void {
  const self = selfOf(file, file.classes[0]);
  const name = simpleName(toBase ? type && baseTypesOf(type)[0] : type);
  const { callee } = visitArguments(file, call, (given, count) =>
    named(file.make('member', toBase ? file.make('super', self) : self, name, 'overload', String(count), ...given)),
  );
  refer(file, 'calls', named(firstOf(file, [callee.value, BUILTIN])), call);
}

/** A method, a property or anything else with code. It gives the signature. */
export function readFunction(file: CSharpFile, node: Node, type?: Node): Expr {
  return inBlock(file, () => {
    readAttributes(file, node);
    readType(file, node.ofType('explicit_interface_specifier'));
    const signature = readSignature(file, node, file.from);
    const returns = signature[0] === 'function' ? signature[1] : UNKNOWN;
    const chained = node.ofType('constructor_initializer');
    if (chained) readChainedCall(file, chained, type, chained.ofType('base') !== undefined);
    const accessors = membersOf(node.get('accessors'));
    if (accessors.length > 0) file.scope.bind('value', unwritten(returns));
    for (const accessor of accessors) readAttributes(file, accessor);
    within(file, { returns }, () => {
      for (const code of [node.get('value'), ...[node, ...accessors].map((one) => one.get('body'))])
        visit(file, code, returns);
    });
    return signature;
  });
}

export function addOverload(file: CSharpFile, symbol: SymbolFact, signature: Expr): void {
  symbol.value = eitherOf(file.make, symbol.value ? [symbol.value, signature] : [signature]);
}

function readField(file: CSharpFile, node: Node): void {
  const isConstant = node.type === 'enum_member_declaration';
  const value = asField(file, node, () => {
    readAttributes(file, node);
    const type = isConstant
      ? selfOf(file, file.classes[0])
      : readType(file, node.ofType('variable_declaration')?.get('type'));
    for (const declarator of [node, ...declaratorsOf(node)]) visit(file, initializerOf(declarator), type);
    return type;
  });
  for (const field of file.fields.get(node) ?? []) field.value = value;
}

/** The code of an operator, an indexer or a finalizer is its type's. It gives what the member adds to the type's shape. */
function readMember(file: CSharpFile, node: Node, type: Node): Entry[] {
  const entries: Entry[] = [];
  if (declaresType(node.type)) readClass(file, node);
  else if (/field_declaration$|^enum_member/.test(node.type)) readField(file, node);
  else if (node.type.endsWith('_declaration'))
    asOwner(file, node, (symbol) => {
      const signature = asField(file, node, () => readFunction(file, node, type));
      const held = signature[0] === 'function' ? signature[1] : UNKNOWN;
      if (symbol?.kind === 'method') addOverload(file, symbol, signature);
      else if (node.type === 'indexer_declaration') entries.push([UNDERLYING_LIST, file.make('list', held)]);
      else for (const one of symbol ? [symbol] : (file.fields.get(node) ?? [])) one.value ??= held;
    });
  else visit(file, node);
  return entries;
}

function readBases(file: CSharpFile, node: Node, symbol: SymbolFact): Entry[] {
  return (symbol.kind === 'enum' ? [] : baseTypesOf(node)).flatMap((base, at): Entry[] => {
    const name = typeName(file, base);
    const args = readTypeArguments(file, base);
    const isClass = at === 0 && !/^I[A-Z][a-z]/.test(simpleName(base));
    // `Box<T> : Box` is one symbol here, which cannot be its own base.
    const isItself = simpleName(base) === shortName(symbol) && base.type !== 'qualified_name' && file.twice.has(symbol);
    if (isItself) return [];
    refer(file, isClass || symbol.kind === 'interface' ? 'extends' : 'implements', name, base);
    symbol.bases = [...(symbol.bases ?? []), withArguments(file, name.value, args)];
    const collection = args.length > 0 ? standardValue(file, simpleName(base), args) : undefined;
    return collection?.[0] === 'list' ? [[UNDERLYING_LIST, collection]] : [];
  });
}

/** A record's parameters are its properties. Those of any other type are variables that all its code sees. */
function readPrimaryConstructor(file: CSharpFile, node: Node, { name }: SymbolFact): void {
  for (const parameter of parametersOf(node)) {
    const read = (): Expr => asField(file, parameter.node, () => readParameter(file, parameter));
    const place = file.symbols.has(`${name}.${parameter.name}`) ? inBlock(file, read) : read();
    for (const field of file.fields.get(parameter.node) ?? []) field.value = place[0] === 'optional' ? place[1] : place;
  }
  const list = node.ofType('base_list');
  const call = list?.ofType('primary_constructor_base_type') ?? list;
  if (call?.ofType('argument_list')) readChainedCall(file, call, node, true);
}

function describe(file: CSharpFile, symbol: SymbolFact, members: readonly Node[], entries: Entry[]): void {
  const nested = members.flatMap((member) => (declaresType(member.type) ? (file.owners.get(member) ?? []) : []));
  const shape = objectOf(file, [
    ...entries,
    [OWN_TYPE, file.make('symbol', symbol.name)],
    ...nested.map((type): Entry => [nestedKey(shortName(type)), file.make('symbol', type.name)]),
  ]);
  symbol.type = symbol.type ? file.make('all', symbol.type, shape) : shape;
  symbol.value = symbol.type;
}

export function readClass(file: CSharpFile, node: Node): void {
  asOwner(file, node, (symbol) =>
    inBlock(file, () => {
      if (!symbol) return;
      if (node.type === 'delegate_declaration') {
        symbol.type = readFunction(file, node);
        return;
      }
      const own = { name: symbol.name, hasMore: false };
      // A base may name a nested type, but nothing that is inherited.
      const ofBases = within(file, { classes: [own, ...file.classes] }, () => {
        bindTypeParameters(file, node, symbol.name);
        return readBases(file, node, symbol);
      });
      const hasMore = symbol.bases !== undefined || hasModifier(node, 'partial') || file.twice.has(symbol);
      within(file, { classes: [{ ...own, hasMore }, ...file.classes] }, () => {
        const members = membersOf(node.get('body'));
        readAttributes(file, node);
        readPrimaryConstructor(file, node, symbol);
        describe(file, symbol, members, [...ofBases, ...members.flatMap((member) => readMember(file, member, node))]);
      });
    }),
  );
}
