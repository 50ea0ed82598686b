// Classes and their members: what each is, and the scope that their code is read in.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { writtenName } from '../../model/fields.js';
import { CALL_SIGNATURE } from '../../model/members.js';
import { eitherOf } from '../expr-maker.js';
import { applied, fieldKey, instanceOf, isCapitalised, lambdaConstructor, typeKey } from '../jvm/names.js';
import { mayRunTestsOf } from '../jvm/test-classes.js';
import { asField } from '../tree-sitter/fields.js';
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import type { Chain, Entry } from '../tree-sitter/walk.js';
import { asOwner, named, objectOf, refer, unwritten, within } from '../tree-sitter/walk.js';
import { visit } from './code.js';
import { isField, membersOf, TYPE_KINDS } from './declarations.js';
import type { Enclosing, JavaFile } from './names.js';
import { asFunction, bindTypeParameters, readType, typeName } from './types.js';

/** Binds a parameter, a resource or a caught exception, and gives its value. */
export function readParameter(file: JavaFile, parameter: Node): Expr {
  visit(file, parameter.ofType('modifiers'));
  const type = readType(file, parameter.get('type') ?? parameter.children.find(({ type }) => type !== 'modifiers'));
  const value = parameter.type === 'spread_parameter' || parameter.get('dimensions') ? file.make('list', type) : type;
  const name = (parameter.ofType('variable_declarator') ?? parameter).get('name');
  file.scope.bind(name?.text ?? '', unwritten(value));
  return value;
}

function readMethod(file: JavaFile, node: Node, symbol?: SymbolFact): void {
  bindTypeParameters(file, node, symbol?.name);
  visit(file, node.ofType('modifiers'));
  const parameters = (node.get('parameters')?.children ?? []).filter(({ type }) => type !== 'receiver_parameter');
  const places = parameters.map((parameter) => {
    const value = readParameter(file, parameter);
    if (parameter.type === 'spread_parameter') return file.make('rest', UNKNOWN);
    return asFunction(file, parameter.get('type')) ?? value;
  });
  const signature = file.make('function', readType(file, node.get('type')), ...places);
  if (symbol) symbol.value = eitherOf(file.make, symbol.value ? [symbol.value, signature] : [signature]);
  for (const part of [node.ofType('throws'), node.get('body'), node.get('value')]) visit(file, part);
}

function fieldChain(file: JavaFile, declaration: Node, name: string, value: Expr): Chain {
  const symbol = file.fields.get(declaration)?.find((field) => writtenName(field.name) === name);
  return { ...unwritten(value), field: symbol && file.make('symbol', symbol.name) };
}

/** Fields are seen by all of the class's code, wherever they stand. */
function bindFields(file: JavaFile, members: readonly Node[], owner: SymbolFact | undefined): Entry[] {
  const fields: Entry[] = [];
  for (const member of members.filter(isField)) {
    asOwner(file, member, () => {
      const type = asField(file, member, () => readType(file, member.get('type')));
      for (const declarator of member.all('declarator')) {
        const name = declarator.get('name')?.text ?? '';
        const value = declarator.get('dimensions') ? file.make('list', type) : type;
        const symbol = owner && isCapitalised(name) ? file.symbols.get(qualify(owner.name, name)) : undefined;
        if (symbol?.kind === 'property') symbol.value = value;
        else fields.push([fieldKey(name), value]);
        file.scope.bind(name, symbol ? named(file.make('symbol', symbol.name)) : fieldChain(file, member, name, value));
      }
    });
  }
  return fields;
}

function readMember(file: JavaFile, node: Node, self: Expr): void {
  if (TYPE_KINDS[node.type]) {
    readClass(file, node);
    return;
  }
  asOwner(file, node, (symbol) =>
    inBlock(file, () => {
      if (isField(node))
        for (const part of [node.ofType('modifiers'), ...node.all('declarator').map((each) => each.get('value'))])
          asField(file, node, () => visit(file, part));
      else if (node.type.endsWith('_declaration')) readMethod(file, node, symbol);
      else if (node.type !== 'enum_constant') visit(file, node);
      else {
        for (const part of [node.ofType('modifiers'), node.get('arguments')]) visit(file, part);
        readAnonymousBody(file, node.get('body'), self);
      }
    }),
  );
}

function readBody(
  file: JavaFile,
  body: Node | undefined,
  enclosing: Omit<Enclosing, 'methods'>,
  describe: (members: Node[]) => void,
): void {
  const members = membersOf(body);
  const methods = new Set(
    members.filter(({ type }) => type === 'method_declaration').map((method) => method.get('name')?.text ?? ''),
  );
  within(file, { classes: [{ ...enclosing, methods }, ...file.classes] }, () => {
    bindTypes(file, members);
    describe(members);
    for (const member of members) readMember(file, member, enclosing.type);
  });
}

/** Its code counts as that of the member that it stands in. */
export function readAnonymousBody(file: JavaFile, body: Node | undefined, base: Expr): void {
  if (!body) return;
  inBlock(file, () =>
    readBody(file, body, { type: base, isSymbol: false, hasBases: true }, (members) =>
      bindFields(file, members, undefined),
    ),
  );
}

export function bindTypes(file: JavaFile, members: readonly Node[]): void {
  for (const member of members.filter(({ type }) => TYPE_KINDS[type])) {
    const symbol = file.owners.get(member)?.[0];
    file.scope.bind(
      typeKey(member.get('name')?.text ?? ''),
      symbol ? named(file.make('symbol', symbol.name)) : unwritten(UNKNOWN),
    );
  }
}

function readBases(file: JavaFile, node: Node, isSymbol: boolean): Expr[] {
  const clauses = ['superclass', 'extends_interfaces', 'super_interfaces'].flatMap((type) => node.ofType(type) ?? []);
  return clauses.flatMap((clause) =>
    (clause.ofType('type_list') ?? clause).children.map((base) => {
      const name = typeName(file, base);
      refer(file, !isSymbol ? 'references' : clause.type === 'super_interfaces' ? 'implements' : 'extends', name, base);
      if (isSymbol && clause.type === 'super_interfaces' && mayRunTestsOf(file, base))
        refer(file, 'references', name, base);
      const args = base.ofType('type_arguments')?.children ?? [];
      return applied(
        file,
        name.value,
        args.map((argument) => readType(file, argument)),
      );
    }),
  );
}

/** What the compiler adds: a record's accessors, an enum's constants. */
function generatedMembers(file: JavaFile, node: Node, members: readonly Node[], self: Expr): Entry[] {
  const { make } = file;
  const entries = (node.get('parameters')?.children ?? []).flatMap((component): Entry[] => {
    const name = component.get('name')?.text ?? '';
    const value = asField(file, component, () => readParameter(file, component));
    file.scope.bind(name, fieldChain(file, component, name, value));
    return [
      [name, make('function', value)],
      [fieldKey(name), value],
    ];
  });
  if (node.type !== 'enum_declaration') return entries;
  const constant = instanceOf(file, self);
  const names = members.filter(({ type }) => type === 'enum_constant').map((member) => member.get('name')?.text ?? '');
  for (const name of names) file.scope.bind(name, unwritten(constant));
  const builtins: Entry[] = [
    ['values', make('function', make('list', constant))],
    ['valueOf', make('function', constant)],
    ['name', BUILTIN],
    ['ordinal', BUILTIN],
  ];
  return [...names.map((name): Entry => [fieldKey(name), constant]), ...builtins];
}

/** A lambda may stand for an interface with one abstract method, and Kotlin makes one with `Handler { … }`. */
function callSignatures(file: JavaFile, node: Node, symbol: SymbolFact, members: readonly Node[]): [Entry[], Entry[]] {
  const [only, other] = members.filter((member) => member.type === 'method_declaration' && !member.get('body'));
  const method = symbol.kind === 'interface' && only && !other ? file.owners.get(only)?.[0] : undefined;
  if (!method) return [[], []];
  const signature = lambdaConstructor(file, symbol.name, node.get('type_parameters')?.children.length ?? 0);
  return [[[CALL_SIGNATURE, file.make('symbol', method.name)]], [[CALL_SIGNATURE, signature]]];
}

export function readClass(file: JavaFile, node: Node): void {
  if (!file.owners.has(node)) bindTypes(file, [node]);
  asOwner(file, node, (symbol) =>
    inBlock(file, () => {
      bindTypeParameters(file, node, symbol?.name);
      const bases = readBases(file, node, symbol !== undefined);
      const type = symbol ? file.make('symbol', symbol.name) : (bases[0] ?? UNKNOWN);
      readBody(
        file,
        node.get('body'),
        { type, isSymbol: symbol !== undefined, hasBases: bases.length > 0 },
        (members) => {
          for (const part of [node.ofType('modifiers'), node.get('permits')]) visit(file, part);
          const entries = [...generatedMembers(file, node, members, type), ...bindFields(file, members, symbol)];
          if (!symbol) return;
          const [ofInstance, ofType] = callSignatures(file, node, symbol, members);
          symbol.bases = bases;
          symbol.type = objectOf(file, [...entries, ...ofInstance]);
          symbol.value = objectOf(file, [...entries, ...ofType]);
        },
      );
    }),
  );
}
