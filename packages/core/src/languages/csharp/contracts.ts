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
import { UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { pushTo } from '../../support/collections.js';
import { literalKind, readerOfTrees } from '../tree-sitter/contracts.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { loadExtractor } from './extract.js';
import type { CSharpFile } from './names.js';
import { extensionBlockOf } from './repair.js';
import {
  accessOf,
  argumentsOf,
  baseTypesOf,
  declaresType,
  hasModifier,
  membersOf,
  parametersOf,
  simpleName,
} from './syntax.js';

const OF_OBJECT =
  /^(ToString|Equals|GetHashCode|GetType|MemberwiseClone|ReferenceEquals|Deconstruct|HasFlag|CompareTo)$/;
/** The names of .NET's own types that a project is likely to have used for one of its own. */
const OF_SYSTEM =
  /^(Task|File|Path|Directory|Console|Random|Range|Index|Timer|Lock|Version|Type|Action|Attribute|Environment|Stream|Queue|Stack|TimeProvider|\w*Exception)$/;

function kindsOf(type: string): LiteralKind[] | undefined {
  if (/^string\??$/.test(type)) return ['string'];
  if (/^bool\??$/.test(type)) return ['boolean'];
  return /^(u?(int|long|short)|s?byte|double|float|decimal)\??$/.test(type) ? ['number'] : undefined;
}

function signatureOf(node: Node): Signature {
  const all = parametersOf(node);
  return {
    parameters: all
      .filter(({ isRest, isReceiver }) => !isRest && !isReceiver)
      .map(({ name, type, fallback }) => ({ name, isRequired: !fallback, takes: kindsOf(type?.text ?? '') })),
    takesRest: all.some(({ isRest }) => isRest),
    takesAnyKeyword: all.some(({ isRest }) => isRest),
    hasReceiver: all[0]?.isReceiver || (extensionBlockOf(node) !== undefined && !hasModifier(node, 'static')),
  };
}

function memberOf(node: Node, isInterface: boolean): Member {
  const isMethod = node.type === 'method_declaration';
  const hasCode =
    Boolean(node.get('body') ?? node.get('value')) || membersOf(node.get('accessors')).some((one) => one.get('body'));
  const isExplicit = node.ofType('explicit_interface_specifier') !== undefined;
  return {
    name: simpleName(node),
    line: node.get('name')?.line,
    arity: isMethod ? parametersOf(node).length : undefined,
    isAbstract: hasModifier(node, 'abstract') || (isInterface && !hasCode && !hasModifier(node, 'static')),
    overrides: hasModifier(node, 'override') || isExplicit,
    isPrivate:
      !isInterface && !isExplicit && !['public', 'protected', 'internal'].some((word) => hasModifier(node, word)),
  };
}

function readType(file: CSharpFile, contracts: Contracts, node: Node, symbol: SymbolFact): void {
  const { name, kind, bases = [] } = symbol;
  const body = membersOf(node.get('body'));
  const members = [
    ...body
      .filter(({ type }) => /^(method|property)_declaration$/.test(type))
      .map((one) => memberOf(one, kind === 'interface')),
    ...(node.type === 'record_declaration' ? parametersOf(node).map((one) => ({ name: one.name })) : []),
  ];
  // A generator may write a further part, and two types that share a symbol cannot be told apart.
  const isOpen = hasModifier(node, 'partial') || file.twice.has(symbol);
  const [first] = baseTypesOf(node);
  const extended = kind === 'class' && first && !/^I[A-Z]/.test(simpleName(first)) ? 1 : 0;
  const type: TypeContract = { members, inherits: bases.slice(0, extended), promises: bases.slice(extended), isOpen };
  contracts.types.set(name, type);
  const written = body.filter((one) => one.type === 'constructor_declaration' && !hasModifier(one, 'static'));
  const constructors = [...written, ...(written.length === 0 || node.ofType('parameter_list') ? [node] : [])].map(
    signatureOf,
  );
  if (node.ofType('struct')) constructors.push({ parameters: [] });
  contracts.signatures.set(name, isOpen || kind !== 'class' ? [] : constructors);
  if (isOpen || kind !== 'class') return;
  const [base] = type.inherits;
  for (const one of base ? written : []) {
    const chained = one.ofType('constructor_initializer');
    // A constructor that calls no other runs `base()`.
    if (base && !chained?.ofType('this'))
      contracts.calls.push({
        callee: base,
        line: (chained ?? one.get('name') ?? one).line,
        args: chained ? givenTo(chained) : [],
      });
  }
  if (!hasModifier(node, 'abstract'))
    contracts.implementations.push({ ...type, name, line: (node.get('name') ?? node).line });
}

const givenTo = (call: Node): Argument[] =>
  argumentsOf(call).map(({ value, keyword }) => ({
    keyword,
    kind: value.type === 'real_literal' ? 'number' : literalKind(value),
  }));

function readCall(contracts: Contracts, node: Node): void {
  const written = node.type === 'invocation_expression' ? node.get('function') : undefined;
  const at =
    accessOf(written)?.name ?? written ?? (node.type === 'object_creation_expression' ? node.get('type') : undefined);
  if (at?.refersTo) contracts.calls.push({ callee: at.refersTo, line: at.line, args: givenTo(node) });
  else if (node.type === 'implicit_object_creation_expression' && node.refersTo)
    contracts.calls.push({ callee: node.refersTo, line: node.line, args: givenTo(node) });
}

/** The bare names that nothing in the file declares, outside the types that may inherit them. */
function unboundIn(root: Node): Contracts['unbound'] {
  const unbound: Contracts['unbound'] = [];
  descend(root, ({ type, text, line, refersTo, field }) => {
    if (type !== 'identifier' || field === 'name' || refersTo?.[0] !== 'first') return;
    const [, first] = refersTo;
    const isCall = field === 'function' && refersTo.length === 3 && refersTo[2]?.[1] === UNKNOWN;
    if (isCall || first?.[0] === 'free')
      unbound.push({ name: text, line, target: isCall ? UNKNOWN : (first ?? UNKNOWN) });
  });
  return unbound;
}

function readContracts(file: CSharpFile): Contracts {
  const contracts = emptyContracts(true);
  for (const [node, [symbol]] of file.owners) {
    if (!symbol || node.type === 'delegate_declaration') continue;
    if (declaresType(node.type)) readType(file, contracts, node, symbol);
    else if (/^(method_declaration|local_function_statement)$/.test(node.type))
      pushTo(contracts.signatures, symbol.name, signatureOf(node));
  }
  descend(file.root, (node) => {
    readCall(contracts, node);
    // Code under a condition may not be compiled at all.
    if (node.type === 'preproc_if') contracts.excused.push([node.line, node.endLine]);
  });
  contracts.unbound = unboundIn(file.root);
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  return {
    read: await readerOfTrees(loadExtractor, readContracts),
    isGlobal: (name) => OF_SYSTEM.test(name) || OF_OBJECT.test(name),
    isUniversal: (name) => OF_OBJECT.test(name),
    overloadsAcrossBases: true,
  };
}
