import {
  type ContractReader,
  type Contracts,
  emptyContracts,
  type LiteralKind,
  type Member,
  type Signature,
  type TypeContract,
} from '../../model/contracts.js';
import type { Expr } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { literalKind, readerOfTrees, unboundNames } from '../tree-sitter/contracts.js';
import type { SourceFile } from '../tree-sitter/file.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { attributedItems, implementedName } from './declarations.js';
import { loadExtractor } from './extract.js';

/** What the standard library's derives and blanket implementations may give to any type. */
const UNIVERSAL =
  /^(clone(_from)?|default|fmt|eq|ne|(partial_)?cmp|hash|(try_)?(from|into)|to_(string|owned)|borrow(_mut)?|as_(ref|mut)|min|max|into_iter|into_future|type_id)$/;
const PRELUDE =
  /^(Result|Option|Box|Vec|String|Default|(Try)?(From|Into)|(Into|From)?Iterator|Future|Extend|Send|Sync|Drop|drop|size_of)$/;
/** These derives add nothing but `UNIVERSAL` methods, or none that code calls by name. */
const PLAIN_DERIVE = /^(derive|Debug|Clone|Copy|Default|(Partial)?(Eq|Ord)|Hash|Serialize|Deserialize|serde|Error)$/;
/** Implementing one of these gives a type many methods that no file of the project declares. */
const GIVES_METHODS = /^(Deref|\w*Iterator|Future|Stream|Sink|(Async)?(Buf)?(Read|Write|Seek)|Buf(Mut)?|Service)$/;

const isConditional = (attributes: readonly Node[]): boolean => attributes.some(({ text }) => /^#\[cfg\b/.test(text));

function kindsOf(type = ''): LiteralKind[] | undefined {
  if (/^&('\w+ )?str$/.test(type)) return ['string'];
  if (type === 'bool') return ['boolean'];
  if (/^([iu](\d+|size)|f\d+)$/.test(type)) return ['number'];
  return /^(String$|Option<|Vec<)/.test(type) ? [] : undefined;
}

const isSelf = (parameter: Node): boolean =>
  parameter.type === 'self_parameter' || parameter.get('pattern')?.text === 'self';

function signatureOf(node: Node): Signature {
  const all = [...attributedItems(node.get('parameters'))];
  const parameters = all.filter(([one]) => !isSelf(one) && one.type !== 'variadic_parameter');
  return {
    parameters: parameters.map(([parameter, attributes]) => ({
      name: (parameter.get('pattern') ?? parameter).text,
      isRequired: !isConditional(attributes),
      takes: kindsOf(parameter.get('type')?.text),
    })),
    takesRest: all.some(([{ type }]) => type === 'variadic_parameter'),
    hasReceiver: all.some(([one]) => isSelf(one)),
  };
}

function methodsIn(body: Node | undefined, overrides: boolean): Member[] {
  return [...attributedItems(body)]
    .filter(([{ type }]) => type.startsWith('function_'))
    .map(([method, attributes]) => ({
      name: method.get('name')?.text ?? '',
      line: method.line,
      arity: signatureOf(method).parameters.length,
      isAbstract: !method.get('body') && !isConditional(attributes),
      overrides,
    }));
}

const hasMacro = (body: Node | undefined): boolean =>
  body?.children.some(
    (item) => (item.children[0] ?? item).type === 'macro_invocation' || item.type === 'macro_invocation',
  ) ?? false;

const typeNamed = ({ types }: Contracts, name: string): TypeContract =>
  getOrCreate(types, name, () => ({ members: [], inherits: [], promises: [] }));

function readStruct(contracts: Contracts, node: Node, { name }: SymbolFact): void {
  const body = node.get('body');
  const fields = [...attributedItems(body)].filter(([, attributes]) => !isConditional(attributes));
  if (body?.type === 'ordered_field_declaration_list' && !body.ofType('attribute_item')) {
    const parameters = body.all('type').map(({ text }) => ({ name: text, isRequired: true }));
    pushTo(contracts.signatures, name, { parameters });
  }
  const type = typeNamed(contracts, name);
  // `#[cfg]` may choose between two structs of one name.
  const required = type.shape ? [] : fields.flatMap(([field]) => field.get('name')?.text ?? []);
  type.shape = { required, parts: [] };
}

function readDeclaration(contracts: Contracts, node: Node, symbol: SymbolFact): void {
  if (node.type.startsWith('function_')) pushTo(contracts.signatures, symbol.name, signatureOf(node));
  else if (node.type === 'struct_item') readStruct(contracts, node, symbol);
  else if (node.type === 'enum_item') typeNamed(contracts, symbol.name);
  else if (node.type === 'trait_item') {
    const body = node.get('body');
    Object.assign(typeNamed(contracts, symbol.name), { members: methodsIn(body, false), isOpen: hasMacro(body) });
  } else if (node.type === 'attribute_item' && node.text.startsWith('#[derive')) {
    if (node.text.match(/\w+/g)?.some((word) => !PLAIN_DERIVE.test(word)))
      typeNamed(contracts, symbol.name).isOpen = true;
  }
}

function readImpl(contracts: Contracts, node: Node): void {
  const [name, trait, body] = [implementedName(node.get('type')), node.get('trait'), node.get('body')];
  const type = typeNamed(contracts, name);
  if (trait && GIVES_METHODS.test(implementedName(trait))) type.isOpen = true;
  if (!trait || !node.refersTo) return;
  const members = methodsIn(body, true);
  contracts.implementations.push({
    name,
    line: node.line,
    members,
    inherits: [],
    promises: [node.refersTo],
    isOpen: hasMacro(body),
  });
}

function readCall({ calls }: Contracts, node: Node): void {
  const written = node.get('function');
  const plain = written?.type === 'generic_function' ? written.get('function') : written;
  const at = plain?.get('field') ?? plain?.get('name') ?? node;
  const args = node.get('arguments')?.children ?? [];
  if (at.refersTo && !args.some(({ type }) => type === 'attribute_item'))
    calls.push({ callee: at.refersTo, line: at.line, args: args.map((argument) => ({ kind: literalKind(argument) })) });
}

const typeAt = (node: Node | undefined): Expr | undefined =>
  node && (node.refersTo ?? typeAt(node.get('type') ?? node.get('name')));

function readLiteral({ literals }: Contracts, node: Node): void {
  const [type, body] = [typeAt(node.get('name')), node.get('body')];
  if (!type || !body || body.ofType('base_field_initializer')) return;
  const keys = body.children.flatMap((entry) => (entry.get('field') ?? entry.children.at(-1))?.text ?? []);
  literals.push({ type, line: node.line, keys });
}

/** A macro may declare any name that is given to it as an item, or that its rules spell out after a keyword. */
function readTokens({ mayDeclare }: Contracts, node: Node): void {
  const isItem =
    /^(source_file|declaration_list)$/.test(node.parent?.type ?? '') || node.parent?.parent?.type === 'source_file';
  const isRead = node.ofType('token_tree')?.ofType('source_file') !== undefined;
  if (node.type === 'macro_invocation' && (!isItem || isRead)) return;
  const pattern =
    node.type === 'macro_invocation' ? /(\w+)/g : /\b(?:fn|struct|enum|const|static|type|mod|trait) (\w+)/g;
  for (const [, name = ''] of node.text.matchAll(pattern)) mayDeclare.add(name === 'include' ? '*' : name);
}

const isLabel = ({ field, parent }: Node): boolean => field === 'name' && (parent?.type.startsWith('scoped_') ?? false);

function readContracts(file: SourceFile): Contracts {
  const contracts = emptyContracts(true);
  for (const [node, [symbol]] of file.owners) if (symbol) readDeclaration(contracts, node, symbol);
  let opensForeignNames = false;
  descend(file.root, (node) => {
    if (node.type === 'impl_item') readImpl(contracts, node);
    else if (node.type === 'call_expression') readCall(contracts, node);
    else if (node.type === 'struct_expression') readLiteral(contracts, node);
    else if (/^macro_(invocation|definition)$/.test(node.type)) readTokens(contracts, node);
    else if (node.type === 'use_wildcard' && !/^(super|crate|self)\b/.test(node.text)) opensForeignNames = true;
  });
  contracts.unbound = opensForeignNames ? [] : unboundNames(file.root, isLabel);
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  return {
    read: await readerOfTrees(loadExtractor, readContracts),
    isGlobal: (name) => PRELUDE.test(name),
    isUniversal: (name) => UNIVERSAL.test(name),
  };
}
