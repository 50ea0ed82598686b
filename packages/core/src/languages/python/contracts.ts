import { type Call, type ContractReader, type Contracts, emptyContracts, type Member } from '../../model/contracts.js';
import type { SymbolFact } from '../../model/facts.js';
import { readerOfTrees } from '../tree-sitter/contracts.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { loadExtractor } from './extract.js';
import { findBinding, type PythonFile } from './scopes.js';
import { constructorsOf, signatureOf } from './signatures.js';
import { assignmentsIn, decoratorNames, lastName } from './syntax.js';

const BUILTINS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict
  dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int
  isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property quit range
  repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip Exception ExceptionGroup
  BaseExceptionGroup StopIteration StopAsyncIteration`.split(/\s+/),
);
const BUILTIN_ERROR =
  /^((Assertion|Attribute|BrokenPipe|Connection\w*|File(Exists|NotFound)|Import|Index|Interrupted|IO|[IN]\w+ADirectory|Key|Lookup|ModuleNotFound|NotImplemented|OS|Permission|Recursion|Runtime|Syntax|Timeout|Type|Unicode\w*|Value)Error|(Deprecation|Resource|User)?Warning)$/;
const CATCHES_BREAKAGE = /\b(Import|ModuleNotFound|Attribute|Type|Name)Error\b/;
const MAKES_MEMBERS = /\bdef __getattr(ibute)?__\b|\bsetattr\((self|cls)\b|\b(self|cls)\.__dict__\b|\bvars\(self\)/;

function membersIn(definition: Node): Member[] {
  const methods = (definition.get('body')?.children ?? [])
    .map((node) => node.get('definition') ?? node)
    .filter(({ type }) => type === 'function_definition');
  return [
    ...methods.map((method) => ({
      name: method.get('name')?.text ?? '',
      isAbstract: decoratorNames(method).some((name) => name.startsWith('abstract')),
    })),
    ...assignmentsIn(definition).map((assignment) => ({ name: assignment.get('left')?.text ?? '' })),
  ];
}

function readClass(contracts: Contracts, definition: Node, { name, bases = [] }: SymbolFact): void {
  const header = definition.get('superclasses')?.text ?? '';
  const isOpen =
    MAKES_MEMBERS.test(definition.text) ||
    /metaclass\s*=\s*(?!(abc\.)?ABCMeta)/.test(header) ||
    decoratorNames(definition).some((decorator) => !/^(dataclass|final|runtime_checkable)$/.test(decorator));
  const type = { members: membersIn(definition), inherits: bases, promises: [], isOpen };
  contracts.types.set(name, type);
  const constructors = constructorsOf(definition, contracts.signatures.get(`${name}.__init__`));
  if (constructors) contracts.signatures.set(name, constructors);
  if (!/\b(ABC|ABCMeta|Protocol)\b/.test(header) && !type.members.some(({ isAbstract }) => isAbstract))
    contracts.implementations.push({ ...type, name, line: definition.line, isLoose: true });
}

function readDeclarations(file: PythonFile, contracts: Contracts): void {
  const declared = [...file.owners].flatMap(([node, symbols]) =>
    symbols.map((symbol) => ({ node: node.get('definition') ?? node, symbol })),
  );
  const hidden = new Set<string>();
  for (const { node, symbol } of declared) {
    if (node.type === 'class_definition' || decoratorNames(node).includes('overload')) continue;
    const signature = node.type === 'function_definition' && signatureOf(node, symbol.kind === 'method');
    if (!signature) hidden.add(symbol.name);
    const all =
      signature && !hidden.has(symbol.name) ? [...(contracts.signatures.get(symbol.name) ?? []), signature] : [];
    if (node.type === 'function_definition' || contracts.signatures.has(symbol.name))
      contracts.signatures.set(symbol.name, all);
  }
  for (const { node, symbol } of declared) if (node.type === 'class_definition') readClass(contracts, node, symbol);
}

function callOf(node: Node): Call | undefined {
  const [callee, list] = [node.get('function'), node.get('arguments')];
  const at = callee?.get('attribute') ?? callee;
  if (!at?.refersTo || !list) return undefined;
  const args = list.type === 'argument_list' ? list.children : [list];
  return {
    callee: at.refersTo,
    line: at.line,
    args: args
      .filter(({ type }) => !type.endsWith('_splat'))
      .map((argument) => (argument.type === 'keyword_argument' ? { keyword: argument.get('name')?.text } : {})),
    spreads: args.some(({ type }) => type === 'list_splat'),
    spreadsKeywords: args.some(({ type }) => type === 'dictionary_splat'),
  };
}

/** The code that is ready for a name to be missing, or for a call not to fit. */
function guardedBy(node: Node): Node | undefined {
  if (node.type === 'call')
    return lastName(node) === 'getattr' && node.get('arguments')?.children[2] ? node : undefined;
  if (node.type === 'if_statement' || node.type === 'conditional_expression')
    return /\bhasattr\(/.test((node.get('condition') ?? node).text) ? node : undefined;
  const guards = node.children.filter(({ type }) => type === 'except_clause' || type === 'with_clause');
  return guards.some(({ children: [first] }) => CATCHES_BREAKAGE.test(first?.text ?? ''))
    ? node.get('body')
    : undefined;
}

/** The walk marks a name that stands alone, and of `a.b` only the whole. */
function isUnbound(file: PythonFile, node: Node): boolean {
  const isUse = node.type === 'identifier' && (node.field === 'object' || node.refersTo?.[0] === 'free');
  return isUse && node.field !== 'attribute' && !findBinding(file, node.text, node);
}

function readContracts(file: PythonFile): Contracts {
  const contracts = emptyContracts(false);
  const { calls, excused, mayDeclare, unbound } = contracts;
  readDeclarations(file, contracts);
  if (/^def __getattr__\b|\bglobals\(\)(\[|\.update)|\bsys\.modules\[__name__\]/m.test(file.root.text))
    mayDeclare.add('*');
  descend(file.root, (node) => {
    const [call, guarded] = [node.type === 'call' && callOf(node), guardedBy(node)];
    if (call) calls.push(call);
    if (guarded) excused.push([guarded.line, guarded.endLine]);
    if (node.type === 'global_statement') for (const { text } of node.children) mayDeclare.add(text);
    else if (node.type === 'attribute' && node.field === 'left' && node.get('object')?.text !== 'self')
      mayDeclare.add(lastName(node));
    if (isUnbound(file, node)) unbound.push({ name: node.text, line: node.line, target: file.make('free', node.text) });
  });
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  return {
    read: await readerOfTrees((finish, keepsEveryUse) => loadExtractor([{ finish }], keepsEveryUse), readContracts),
    isGlobal: (name) => BUILTINS.has(name) || BUILTIN_ERROR.test(name) || name.startsWith('__'),
    isUniversal: (name) => /^__\w+__$/.test(name),
  };
}
