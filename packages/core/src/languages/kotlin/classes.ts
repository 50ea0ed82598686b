// Classes and objects: what their instances have, and the receivers that their code is read with.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { CALL_SIGNATURE, SINGLETON } from '../../model/members.js';
import { eitherOf, positionKey } from '../expr-maker.js';
import { applied, fieldKey, instanceOf, lambdaConstructor, typeKey } from '../jvm/names.js';
import { mayRunTestsOf } from '../jvm/test-classes.js';
import { asField } from '../tree-sitter/fields.js';
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { asOwner, type Entry, named, objectOf, refer, unwritten, within } from '../tree-sitter/walk.js';
import { readArguments } from './calls.js';
import { visit } from './code.js';
import { javaNamesOf } from './java-view.js';
import { readAnnotations, readConstructor, readFunction, readParameter, readProperty, signatureOf } from './members.js';
import { functionKey, type KotlinFile, type Receiver } from './names.js';
import {
  basesOf,
  bodyOf,
  childrenOf,
  declaresProperty,
  hasModifier,
  isClass,
  membersOf,
  nameOf,
  parametersOf,
  propertiesOf,
  typeIn,
} from './syntax.js';
import { bindTypeParameters, readType, readTypeArguments, typeName } from './types.js';

const symbolAt = (file: KotlinFile, node: Node): SymbolFact | undefined =>
  (file.fields.get(node) ?? file.owners.get(node))?.[0];

export function bindTypes(file: KotlinFile, members: readonly Node[]): void {
  for (const member of members) {
    const symbol = isClass(member.type) || member.type === 'type_alias' ? symbolAt(file, member) : undefined;
    if (symbol) file.scope.bind(typeKey(nameOf(member)), named(file.make('symbol', symbol.name)));
    if (member.type === 'companion_object') bindTypes(file, membersOf(bodyOf(member)));
  }
}

function readBases(file: KotlinFile, node: Node, symbol: SymbolFact | undefined): Expr[] {
  const written = basesOf(node);
  return [...written.filter(({ call }) => call), ...written.filter(({ call }) => !call)].map(({ type, call }) => {
    if (type.type !== 'user_type') return readType(file, type);
    const name = typeName(file, type);
    const isExtended = call !== undefined || symbol?.kind === 'interface';
    refer(file, !symbol ? 'references' : isExtended ? 'extends' : 'implements', name, type);
    if (call) refer(file, 'calls', name, type);
    else if (symbol && mayRunTestsOf(file, type)) refer(file, 'references', name, type);
    return applied(file, name.value, readTypeArguments(file, type));
  });
}

/** Gives the constructor's signature, and its parameters by name. One that is a property is left to be found as that. */
function readPrimaryConstructor(
  file: KotlinFile,
  node: Node,
  self: Expr,
  bases: readonly Expr[],
): [Expr, Map<string, Expr>] {
  const seen = new Map<string, Expr>();
  return inBlock(file, () => {
    readAnnotations(file, node.ofType('primary_constructor'));
    const places = parametersOf(node).map((parameter) => {
      const place = asField(file, parameter.node, () => readParameter(file, parameter));
      const value = file.scope.own(parameter.name)?.value ?? UNKNOWN;
      const field = symbolAt(file, parameter.node);
      if (field) field.value = value;
      else seen.set(parameter.name, value);
      return place;
    });
    for (const { call, delegate } of basesOf(node)) {
      readArguments(file, call, bases[0] ?? UNKNOWN);
      visit(file, delegate);
    }
    return [signatureOf(file, self, places), seen];
  });
}

/** Gives the signature of a constructor. `seen` are the primary constructor's parameters. */
export function readMember(file: KotlinFile, node: Node, seen = new Map<string, Expr>(), base = UNKNOWN): Expr[] {
  const signatures: Expr[] = [];
  if (isClass(node.type)) readClass(file, node);
  else
    asOwner(file, node, (symbol) => {
      if (node.type === 'function_declaration') readFunction(file, node, symbol);
      else if (node.type === 'secondary_constructor') signatures.push(readConstructor(file, node, base));
      else if (node.type === 'property_declaration')
        asField(file, node, () => readProperty(file, node, symbolAt(file, node), seen));
      else if (node.type === 'type_alias') inBlock(file, () => readAlias(file, node, symbol));
      else if (node.type === 'enum_entry') readConstant(file, node);
      else
        inBlock(file, () => {
          for (const [name, value] of seen) file.scope.bind(name, unwritten(value));
          visit(file, node);
        });
    });
  return signatures;
}

function readAlias(file: KotlinFile, node: Node, symbol: SymbolFact | undefined): void {
  bindTypeParameters(file, node);
  const type = readType(file, typeIn(node));
  if (symbol) Object.assign(symbol, { type, value: type[0] === 'instance' ? type[1] : type });
}

function readConstant(file: KotlinFile, node: Node): void {
  const self = file.receivers[0]?.value ?? UNKNOWN;
  readAnnotations(file, node);
  readArguments(file, node, self[0] === 'instance' ? self[1] : UNKNOWN);
  inBlock(file, () => readMembers(file, membersOf(bodyOf(node))));
}

/** The members of a class that is no symbol count as code of the declaration around it, and are local names there. */
function readMembers(file: KotlinFile, members: readonly Node[], seen?: Map<string, Expr>, base?: Expr): Expr[] {
  for (const member of members.filter((one) => !symbolAt(file, one))) {
    if (member.type === 'property_declaration') file.scope.bind(nameOf(member), unwritten(UNKNOWN));
    else if (member.type === 'function_declaration')
      file.scope.bind(
        functionKey(nameOf(member)),
        unwritten(file.make('function', UNKNOWN, ...parametersOf(member).map(() => UNKNOWN))),
      );
  }
  return members.flatMap((member) => readMember(file, member, seen, base));
}

function instanceEntries(file: KotlinFile, node: Node, self: Expr): Entry[] {
  const { make } = file;
  const functions = childrenOf(bodyOf(node), 'function_declaration');
  const entriesFor = (member: Node, keys: Entry[0][]): Entry[] => {
    const symbol = symbolAt(file, member);
    return symbol ? keys.map((key) => [key, make('symbol', symbol.name)]) : [];
  };
  const isData = hasModifier(node, 'data');
  const properties = propertiesOf(node).flatMap((property, at) => {
    const position = isData && property.type === 'class_parameter' ? [positionKey(at)] : [];
    return entriesFor(property, [fieldKey(nameOf(property)), ...position, ...javaNamesOf(file, property)]);
  });
  const isCalled = (one: Node): boolean =>
    node.ofType('fun') ? !one.ofType('function_body') : nameOf(one) === 'invoke';
  return [
    ...properties,
    ...functions.flatMap((one) =>
      entriesFor(one, [...javaNamesOf(file, one), ...(isCalled(one) ? [CALL_SIGNATURE] : [])]),
    ),
    ...(isData ? [['copy', make('function', self, make('rest', UNKNOWN))] as Entry] : []),
  ];
}

function enumEntries({ make }: KotlinFile, node: Node, self: Expr): Entry[] {
  if (!hasModifier(node, 'enum')) return [];
  // The companion's own `valueOf(code)` would be hidden, since a number is not told from a string.
  const ofCompanion = childrenOf(bodyOf(node), 'companion_object').flatMap((one) => membersOf(bodyOf(one)));
  const byName: Entry = ['valueOf', make('function', self, UNKNOWN)];
  return [
    ...childrenOf(bodyOf(node), 'enum_entry').map((constant): Entry => [fieldKey(nameOf(constant)), self]),
    ['values', make('function', make('list', self))],
    ...(ofCompanion.some((member) => nameOf(member) === 'valueOf') ? [] : [byName]),
    [fieldKey('entries'), make('list', self)],
    [fieldKey('name'), BUILTIN],
    [fieldKey('ordinal'), BUILTIN],
  ];
}

/** A class's name also stands for its companion, and an object's for its one instance. */
function describe(
  file: KotlinFile,
  node: Node,
  symbol: SymbolFact,
  constructors: readonly Expr[],
  companion?: Expr,
): void {
  const { make } = file;
  const self = make('instance', make('symbol', symbol.name));
  const constants = enumEntries(file, node, self);
  const own = [...instanceEntries(file, node, self), ...constants];
  const signature = node.ofType('fun')
    ? lambdaConstructor(file, symbol.name, node.ofType('type_parameters')?.children.length ?? 0)
    : constructors.length > 0
      ? eitherOf(make, constructors)
      : BUILTIN;
  const ofClass: Entry[] = [[CALL_SIGNATURE, signature], [SINGLETON, companion ?? UNKNOWN], ...constants];
  const statics = objectOf(
    file,
    node.type === 'class_declaration' ? ofClass : [['INSTANCE', self], [SINGLETON, self], ...own],
  );
  symbol.type = objectOf(file, own);
  symbol.value = companion ? make('all', statics, companion) : statics;
}

/** Gives a value of it. */
export function readClass(file: KotlinFile, node: Node): Expr {
  const { make } = file;
  const symbol = symbolAt(file, node);
  const members = membersOf(bodyOf(node));
  const outer = file.scope;
  const read = (): Expr => {
    bindTypeParameters(file, node, symbol?.name);
    bindTypes(file, members);
    const bases = readBases(file, node, symbol);
    const inherited = bases.map((base) => instanceOf(file, base));
    const type = symbol && make('symbol', symbol.name);
    const self = type
      ? make('instance', type)
      : inherited.length === 1
        ? (inherited[0] as Expr)
        : make('all', ...inherited);
    if (!symbol) outer.bind(typeKey(nameOf(node)), unwritten(bases[0] ?? UNKNOWN));
    const written = members.find((member) => member.type === 'companion_object');
    const companion = symbol && written && make('instance', make('symbol', qualify(symbol.name, nameOf(written))));
    const around: Receiver[] = [
      ...(companion ? [{ value: companion, isStatic: true }] : []),
      ...file.receivers.filter(({ isStatic }) => isStatic || !symbol || hasModifier(node, 'inner')),
    ];
    const heirs = type && bases.length > 0 ? [type] : [];
    const isStatic = node.type === 'object_declaration' || node.type === 'companion_object';
    const own: Receiver = { value: self, label: nameOf(node), base: type ? make('super', self) : self, isStatic };
    // The class itself leads to the companions of its bases.
    const receivers = [own, ...heirs.map((value) => ({ value })), ...around];
    within(file, { receivers: around, heirs: [...heirs, ...file.heirs] }, () => {
      readAnnotations(file, node);
      const [primary, seen] = readPrimaryConstructor(file, node, self, bases);
      for (const { node: parameter, name } of parametersOf(node))
        if (!symbol && declaresProperty(parameter)) file.scope.bind(name, unwritten(seen.get(name) ?? UNKNOWN));
      const others = within(file, { receivers }, () => readMembers(file, members, seen, bases[0]));
      if (!symbol) return;
      symbol.bases = bases;
      // To code outside, the name then means the companion's `invoke`.
      const isHidden =
        node.ofType('interface') ||
        (written &&
          /\bfun invoke\b/.test(written.text) &&
          hasModifier(node.ofType('primary_constructor') ?? node, 'private'));
      describe(file, node, symbol, isHidden ? others : [primary, ...others], companion);
    });
    return self;
  };
  return inBlock(file, () => within(file, { from: symbol?.name ?? file.from }, read));
}
