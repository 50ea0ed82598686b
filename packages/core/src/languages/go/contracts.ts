import {
  type Call,
  type ContractReader,
  type Contracts,
  emptyContracts,
  type LiteralKind,
  type Member,
  type Parameter,
  type Signature,
  type TypeContract,
} from '../../model/contracts.js';
import type { Expr } from '../../model/expr.js';
import { type SymbolFact, shortName } from '../../model/facts.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { literalKind, readerOfTrees } from '../tree-sitter/contracts.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { loadExtractor } from './extract.js';
import type { GoFile } from './names.js';
import { typeName } from './types.js';

const PREDECLARED = /^(any|append|cap|clear|close|comparable|copy|delete|len|make|max|min|new|panic|print(ln)?)$/;
const NAMED_TYPE = /^(type_identifier|qualified_type|generic_type)$/;

function kindsOf(type: Node | undefined): LiteralKind[] | undefined {
  if (!type || /^(pointer|slice|map|function)_type$/.test(type.type)) return type && [];
  if (type.text === 'string') return ['string'];
  if (type.text === 'bool') return ['boolean'];
  return /^(u?int|float)\d*$/.test(type.text) ? ['number'] : undefined;
}

function parametersIn(list: Node | undefined): Parameter[] {
  const declarations = (list?.children ?? []).filter(({ type }) => type === 'parameter_declaration');
  return declarations.flatMap((declaration) => {
    const type = declaration.get('type');
    const names = declaration.get('name') ? declaration.all('name') : [declaration];
    return names.map(({ text: name }) => ({ name, isRequired: true, takes: kindsOf(type) }));
  });
}

function signatureOf(node: Node): Signature {
  const [list, result] = [node.get('parameters'), node.get('result')];
  return {
    parameters: parametersIn(list),
    takesRest: list?.ofType('variadic_parameter_declaration') !== undefined,
    hasReceiver: node.type !== 'function_declaration',
    results: result?.type === 'parameter_list' ? parametersIn(result).length : Number(result !== undefined),
  };
}

/** `a, b := f()` takes two. */
function resultsTaken({ parent: list }: Node): number | undefined {
  const statement = list?.type === 'expression_list' && list.children.length === 1 ? list.parent : undefined;
  if (statement?.type === 'var_spec') return statement.all('name').length;
  const isAssignment = /^(short_var_declaration|assignment_statement)$/.test(statement?.type ?? '');
  return isAssignment && list?.field === 'right' ? statement?.get('left')?.children.length : undefined;
}

function callOf(node: Node): Call | undefined {
  const at = node.get('function')?.get('field') ?? node;
  const args = node.get('arguments')?.children ?? [];
  if (!at.refersTo) return undefined;
  // In `f(g())`, `g` may give several arguments.
  const spread = args.find(
    ({ type }) => type === 'variadic_argument' || (args.length === 1 && type === 'call_expression'),
  );
  const plain = args.filter((argument) => argument !== spread || argument.type === 'call_expression');
  return {
    callee: at.refersTo,
    line: at.line,
    args: plain.map((argument) => ({ kind: literalKind(argument) })),
    spreads: spread !== undefined,
    results: resultsTaken(node),
  };
}

/** The type of `&T{}`, `(*T)(nil)`, or a variable that holds one. */
function concreteType(file: GoFile, value: Node | undefined): Expr | undefined {
  if (value?.type === 'composite_literal') return typeName(file, value.get('type')).value;
  if (value?.type === 'unary_expression') return concreteType(file, value.get('operand'));
  if (value?.type === 'identifier') return value.refersTo?.[0] === 'instance' ? value.refersTo[1] : undefined;
  const converted = /^(?:\(\*(\w+)\)\(nil\)|new\((\w+)\))$/.exec(value?.text ?? '');
  const name = converted?.[1] ?? converted?.[2];
  return name ? file.make('free', name) : undefined;
}

/** Nothing declares what a type implements. It has to where a value of it is returned or declared as an interface. */
function readPromises(file: GoFile, contracts: Contracts, types: (Node | undefined)[], values: Node | undefined): void {
  for (const [at, value] of (values?.children ?? []).entries()) {
    const concrete = types.length === values?.children.length ? concreteType(file, value) : undefined;
    const name = concrete?.at(-1);
    if (!concrete || typeof name !== 'string') continue;
    const promises = [typeName(file, types[at]).value];
    contracts.implementations.push({ name, line: value.line, members: [], inherits: [concrete], promises });
  }
}

function resultTypes(statement: Node): (Node | undefined)[] {
  let holder = statement.parent;
  while (holder && !/^(func_literal|(function|method)_declaration)$/.test(holder.type)) holder = holder.parent;
  const result = holder?.get('result');
  return result?.type === 'parameter_list' ? result.children.map((one) => one.get('type')) : [result];
}

function readDeclaration({ signatures, types }: Contracts, node: Node, symbol: SymbolFact): void {
  const typeNamed = (name: string): TypeContract =>
    getOrCreate(types, name, () => ({ members: [], inherits: [], promises: [] }));
  if (node.type === 'type_spec') {
    typeNamed(symbol.name)[symbol.kind === 'interface' ? 'promises' : 'inherits'] = symbol.bases ?? [];
    // `type A B` has the fields of `B`, which is no base of it.
    const underlying = node.get('type');
    if (underlying && NAMED_TYPE.test(underlying.type) && !kindsOf(underlying)) typeNamed(symbol.name).isOpen = true;
  } else if (/^((function|method)_declaration|method_elem)$/.test(node.type)) {
    const signature = signatureOf(node);
    pushTo(signatures, symbol.name, signature);
    const arity = signature.parameters.length + Number(signature.takesRest);
    const member: Member = { name: shortName(symbol), arity, isAbstract: node.type === 'method_elem' };
    if (symbol.parent) typeNamed(symbol.parent).members.push(member);
  }
}

function readContracts(file: GoFile): Contracts {
  const contracts = emptyContracts(true);
  for (const [node, [symbol]] of file.owners) if (symbol) readDeclaration(contracts, node, symbol);
  descend(file.root, (node) => {
    const call = node.type === 'call_expression' && callOf(node);
    if (call) contracts.calls.push(call);
    else if (node.type === 'var_spec') readPromises(file, contracts, [node.get('type')], node.get('value'));
    else if (node.type === 'return_statement') readPromises(file, contracts, resultTypes(node), node.children[0]);
  });
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  return {
    read: await readerOfTrees(loadExtractor, readContracts),
    isGlobal: (name) => PREDECLARED.test(name),
    isUniversal: () => false,
  };
}
