import {
  type Argument,
  type ContractReader,
  type Contracts,
  emptyContracts,
  type LiteralKind,
  type Member,
  type Signature,
  type TypeContract,
} from '../../model/contracts.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { pushTo } from '../../support/collections.js';
import { OF_JAVA_LANG, OF_OBJECT } from '../jvm/names.js';
import { literalKind, readerOfTrees, unboundNames } from '../tree-sitter/contracts.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { membersOf, TYPE_KINDS } from './declarations.js';
import { loadExtractor } from './extract.js';
import type { JavaFile } from './names.js';

function kindsOf(type: string): LiteralKind[] | undefined {
  if (type === 'String') return ['string'];
  if (/^boolean$/i.test(type)) return ['boolean'];
  if (/^(int|integer|long|short|byte|double|float)$/i.test(type)) return ['number'];
  return /^(List|Set|Map|Collection|Optional|Class)\b|\[\]$/.test(type) ? [] : undefined;
}

function signatureOf(list: Node | undefined): Signature {
  const parameters = (list?.children ?? []).filter(({ type }) => type === 'formal_parameter');
  return {
    parameters: parameters.map((parameter) => ({
      name: parameter.get('name')?.text ?? '',
      isRequired: true,
      takes: kindsOf(parameter.get('type')?.text ?? ''),
    })),
    takesRest: list?.ofType('spread_parameter') !== undefined,
  };
}

const hasModifier = (node: Node, word: string): boolean =>
  node.ofType('modifiers')?.parts.some(({ text }) => text === word) ?? false;

function methodsIn(body: Node | undefined): Member[] {
  return membersOf(body)
    .filter(({ type }) => type === 'method_declaration')
    .map((method) => {
      const { parameters, takesRest } = signatureOf(method.get('parameters'));
      return {
        name: method.get('name')?.text ?? '',
        line: method.get('name')?.line,
        arity: parameters.length + Number(takesRest),
        isAbstract: !method.get('body') && !hasModifier(method, 'native'),
        overrides: hasModifier(method, '@Override'),
        isPrivate: hasModifier(method, 'private'),
      };
    });
}

const argumentsOf = (node: Node): Argument[] =>
  (node.get('arguments')?.children ?? []).map((argument) => ({ kind: literalKind(argument) }));

/** An annotation processor may write members and constructors for the class. */
const isGenerated = ({ imported, facts }: JavaFile): boolean =>
  [...imported.values()].some(({ node }) => /\slombok\./.test(node.text)) ||
  facts.openScopes.some((scope) => scope.startsWith('lombok.'));

function readConstructors(file: JavaFile, contracts: Contracts, node: Node, symbol: SymbolFact): void {
  const members = membersOf(node.get('body'));
  const written = members.filter(({ type }) => type === 'constructor_declaration');
  const isRecord = node.type === 'record_declaration';
  const all = [...written, ...(isRecord || written.length === 0 ? [node] : [])];
  const isKnown = !isGenerated(file) && symbol.kind !== 'interface';
  contracts.signatures.set(symbol.name, isKnown ? all.map((one) => signatureOf(one.get('parameters'))) : []);
  const self = file.make('symbol', symbol.name);
  for (const constant of members.filter(({ type }) => type === 'enum_constant'))
    contracts.calls.push({ callee: self, line: constant.line, args: argumentsOf(constant) });
  const base = node.get('superclass') && symbol.bases?.[0];
  // A constructor that calls no other runs `super()`.
  for (const one of all) {
    if (base && isKnown && !one.get('body')?.ofType('explicit_constructor_invocation'))
      contracts.calls.push({ callee: base, line: (one.get('name') ?? one).line, args: [] });
  }
}

function readType(file: JavaFile, contracts: Contracts, node: Node, symbol: SymbolFact): void {
  const { name, bases = [] } = symbol;
  const extended = node.get('superclass') ? 1 : 0;
  const accessors = signatureOf(node.get('parameters')).parameters.map((one) => ({ name: one.name, arity: 0 }));
  const type: TypeContract = {
    members: [...methodsIn(node.get('body')), ...accessors],
    inherits: bases.slice(0, extended),
    promises: bases.slice(extended),
    isOpen: isGenerated(file),
  };
  contracts.types.set(name, type);
  readConstructors(file, contracts, node, symbol);
  // An enum's constants may each supply a method, and a record's accessor may say `@Override` of itself.
  if (symbol.kind !== 'class' || hasModifier(node, 'abstract')) return;
  const members = type.members.map((one) =>
    accessors.some(({ name }) => name === one.name) ? { ...one, overrides: false } : one,
  );
  contracts.implementations.push({ ...type, members, name, line: (node.get('name') ?? node).line });
}

function readCall(contracts: Contracts, node: Node): void {
  const add = (at: Node | undefined, callee = at?.refersTo, isChained = false): void => {
    if (at && callee) contracts.calls.push({ callee, line: at.line, args: argumentsOf(node), isChained });
  };
  if (node.type === 'method_invocation') add(node.get('name'));
  else if (node.type === 'explicit_constructor_invocation')
    add(node, (node.refersTo?.[1] as Expr | undefined)?.[1] as Expr | undefined, true);
  else if (node.type === 'object_creation_expression') {
    const [type, body] = [node.get('type'), node.ofType('class_body')];
    add(type);
    const promises = [type?.refersTo ?? UNKNOWN];
    const name = `new ${type?.text.replace(/<.*/s, '')}`;
    if (body)
      contracts.implementations.push({ name, line: node.line, members: methodsIn(body), inherits: [], promises });
  }
}

const isLabel = ({ field, parent }: Node): boolean =>
  field === 'field' || (parent?.type === 'method_invocation' && field === 'name' && parent.get('object') !== undefined);

function readContracts(file: JavaFile): Contracts {
  const contracts = emptyContracts(true);
  for (const [node, [symbol]] of file.owners) {
    if (!symbol) continue;
    if (TYPE_KINDS[node.type]) readType(file, contracts, node, symbol);
    else if (node.type === 'method_declaration')
      pushTo(contracts.signatures, symbol.name, signatureOf(node.get('parameters')));
  }
  descend(file.root, (node) => {
    readCall(contracts, node);
    // A label of a `switch` is a constant of whatever enum is switched on.
    if (node.type === 'switch_label' && node.children[0]?.type === 'identifier')
      contracts.excused.push([node.line, node.line]);
  });
  contracts.unbound = isGenerated(file) ? [] : unboundNames(file.root, isLabel);
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  return {
    read: await readerOfTrees(loadExtractor, readContracts),
    isGlobal: (name) => OF_JAVA_LANG.test(name) || OF_OBJECT.test(name),
    isUniversal: (name) => OF_OBJECT.test(name),
    overloadsAcrossBases: true,
  };
}
