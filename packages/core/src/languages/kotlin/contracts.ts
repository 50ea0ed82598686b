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
import { readerOfTrees } from '../tree-sitter/contracts.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { loadExtractor } from './extract.js';
import { accessorNames } from './java-view.js';
import type { KotlinFile } from './names.js';
import { semantics } from './semantics.js';
import {
  argumentsOf,
  basesOf,
  bodyOf,
  calledName,
  childrenOf,
  hasModifier,
  isAnnotation,
  isClass,
  nameOf,
  parametersOf,
  plainName,
  propertiesOf,
  typeIn,
  typesAround,
  type WrittenBase,
} from './syntax.js';

const OF_KOTLIN = /^(Result|Pair|Triple|Regex|Lazy|Sequence|print(ln)?|error|require|check|repeat|with|lazy|\w+Of)$/;

function kindsOf(type = ''): LiteralKind[] | undefined {
  if (/^String\??$/.test(type)) return ['string'];
  if (/^Boolean\??$/.test(type)) return ['boolean'];
  if (/^(Int|Long|Short|Byte|Double|Float)\??$/.test(type)) return ['number'];
  return /^(Mutable)?(List|Set|Map|Collection|Array)<[^()]*$/.test(type) ? [] : undefined;
}

function kindOfLiteral({ type, text }: Node): LiteralKind | undefined {
  if (type === 'string_literal') return 'string';
  if (type === 'number_literal' || type === 'float_literal') return 'number';
  return text === 'true' || text === 'false' ? 'boolean' : undefined;
}

function signatureOf(declaration: Node): Signature {
  const all = parametersOf(declaration);
  const rest = all.findIndex(({ isVararg }) => isVararg);
  return {
    parameters: all.map(({ node, name, fallback, isVararg }, at) => ({
      name,
      // An override has the default values of its base, without repeating them.
      isRequired:
        !fallback && !isVararg && !hasModifier(declaration, 'override') && !hasModifier(declaration, 'actual'),
      only: rest >= 0 && at >= rest ? 'keyword' : undefined,
      takes: isVararg ? undefined : kindsOf(typeIn(node)?.text),
    })),
    takesRest: rest >= 0,
    // Java passes an extension's receiver as an argument, and a continuation to a function that suspends.
    isLoose: typesAround(declaration).receiver !== undefined || hasModifier(declaration, 'suspend'),
  };
}

/** A property goes by its accessors, since Java may implement or declare it so. */
function membersIn(type: Node): Member[] {
  const traits = (node: Node, hasCode: boolean): Omit<Member, 'name'> => ({
    line: (node.ofType('variable_declaration') ?? node.ofType('identifier'))?.line,
    isAbstract: hasModifier(node, 'abstract') || (type.ofType('interface') !== undefined && !hasCode),
    overrides: hasModifier(node, 'override'),
    isPrivate: hasModifier(node, 'private'),
  });
  const methods = childrenOf(bodyOf(type), 'function_declaration').map((node) => ({
    ...traits(node, node.ofType('function_body') !== undefined),
    name: nameOf(node),
    arity: parametersOf(node).length + (typesAround(node).receiver ? 1 : 0),
  }));
  const accessors = propertiesOf(type).flatMap((node) => {
    const common = traits(node, node.ofType('getter') !== undefined);
    // A `var` may override a `val`.
    return accessorNames(node).map((name, arity) => ({
      ...common,
      name,
      arity,
      overrides: common.overrides && arity === 0,
    }));
  });
  return [...methods, ...accessors];
}

function addCall(contracts: Contracts, call: Node, at: Node, callee: Expr | undefined): void {
  if (!callee) return;
  const written = argumentsOf(call);
  // An argument with a name may stand before one without, if it is in its place.
  const lastUnnamed = written.findLastIndex(({ keyword, isTrailing }) => !keyword && !isTrailing);
  const args = written.map(
    ({ value, keyword, isTrailing }, position): Argument => ({
      keyword: keyword && position > lastUnnamed ? plainName(keyword) : undefined,
      kind: kindOfLiteral(value),
      isTrailing,
    }),
  );
  contracts.calls.push({
    callee,
    line: at.line,
    args,
    spreads: written.some(({ value }) => value.type === 'spread_expression'),
  });
}

function readType(file: KotlinFile, contracts: Contracts, node: Node, symbol: SymbolFact | undefined): void {
  const bases = basesOf(node);
  const secondary = childrenOf(bodyOf(node), 'secondary_constructor');
  // Without a primary constructor, nothing in the list of bases shows which one is a class.
  const mayBeClass = ({ call }: WrittenBase): boolean =>
    call !== undefined || (secondary.length > 0 && !node.ofType('primary_constructor'));
  const typesOf = (some: WrittenBase[]): Expr[] => some.map(({ type }) => type.refersTo ?? UNKNOWN);
  const type: TypeContract = {
    members: membersIn(node),
    inherits: typesOf(bases.filter(mayBeClass)),
    promises: typesOf(bases.filter((base) => !mayBeClass(base))),
    isOpen: bases.some(({ delegate }) => delegate) || hasModifier(node, 'expect'),
  };
  for (const base of bases) if (base.call) addCall(contracts, base.call, base.type, base.type.refersTo);
  const isConcrete =
    !node.ofType('interface') && !['abstract', 'sealed', 'enum'].some((word) => hasModifier(node, word));
  const name = symbol?.name ?? (nameOf(node) || `object : ${bases[0]?.type.text}`);
  if (isConcrete) contracts.implementations.push({ ...type, name, line: (node.ofType('identifier') ?? node).line });
  if (!symbol) return;
  contracts.types.set(name, type);
  const constructors = [...(node.ofType('primary_constructor') || secondary.length === 0 ? [node] : []), ...secondary];
  // A call of the name may also mean the companion's `invoke`.
  const isKnown =
    node.type === 'class_declaration' && symbol.kind !== 'interface' && !/\boperator fun invoke\b/.test(node.text);
  for (const one of isKnown ? constructors : []) pushTo(contracts.signatures, name, signatureOf(one));
  if (!isKnown) contracts.signatures.set(name, []);
  for (const constant of childrenOf(bodyOf(node), 'enum_entry'))
    addCall(contracts, constant, constant, file.make('symbol', name));
}

function readContracts(file: KotlinFile): Contracts {
  const contracts = emptyContracts(true);
  descend(file.root, (node) => {
    const [symbol] = file.owners.get(node) ?? [];
    if (isClass(node.type) || node.type === 'object_literal') readType(file, contracts, node, symbol);
    else if (node.type === 'function_declaration' && symbol)
      pushTo(contracts.signatures, symbol.name, signatureOf(node));
    const name =
      node.type === 'call_expression' && !isAnnotation(node.parent?.type ?? '') ? calledName(node) : undefined;
    if (name) addCall(contracts, node, name, name.refersTo);
    const target = node.type === 'identifier' || node.type === 'user_type' ? node.refersTo : undefined;
    const isBare =
      target?.[0] === 'lookup' ? target[1][1]?.[0] === 'implicit' : target?.[0] === 'free' || target?.[0] === 'first';
    if (target && isBare)
      contracts.unbound.push({ name: plainName(node.ofType('identifier') ?? node), line: node.line, target });
  });
  return contracts;
}

export async function loadContracts(): Promise<ContractReader> {
  const isUniversal = (name: string): boolean => OF_OBJECT.test(name);
  return {
    read: await readerOfTrees(loadExtractor, readContracts),
    isGlobal: (name) =>
      OF_JAVA_LANG.test(name) || OF_KOTLIN.test(name) || Boolean(semantics.standardValues.isCommonMethod?.(name)),
    isUniversal,
    overloadsAcrossBases: true,
  };
}
