// The signatures that a call may go by, on one side of a diff.

import { resolveFirst, valueOfBinding } from '../../link/evaluate/evaluate.js';
import { unwrapModule } from '../../link/evaluate/modules.js';
import { bindingOf } from '../../link/evaluate/scoped-names.js';
import { type Declared, optionsOf, type Value } from '../../link/evaluate/values.js';
import type { Module } from '../../link/world.js';
import type { Call, ContractReader, Signature } from '../../model/contracts.js';
import type { Expr, MemberExpr } from '../../model/expr.js';
import { shortName } from '../../model/facts.js';
import { ANY_ARITY } from '../../model/members.js';
import { firstDefined } from '../../support/collections.js';
import type { Callable } from './fit.js';
import { asDeclared, contractOf, declaredAs, lineageOf, requiredKeys } from './hierarchy.js';
import type { State } from './state.js';

export interface Callee {
  name: string;
  overloads: Callable[];
  /** A base that is not the project's may have further overloads. */
  mayHaveMore: boolean;
}

/** The same, whatever the number of arguments. */
export function anyArity(expr: Expr): Expr {
  if (expr[0] === 'first') return ['first', ...(expr.slice(1) as Expr[]).map(anyArity)];
  if (expr[0] === 'lookup') return ['lookup', anyArity(expr[1]) as MemberExpr, expr[2], ...(expr.slice(3) as Expr[])];
  return expr[0] === 'member' && expr[3] === 'overload' ? ['member', expr[1], expr[2], 'overload', ANY_ARITY] : expr;
}

/** Empty if they are not known, and undefined if the symbol says nothing of how it is called. */
function overloadsOf(state: State, declared: Declared, seen = new Set<unknown>()): Callable[] | undefined {
  const { module, symbol } = declared;
  const contracts = state.contracts(module.path);
  if (!contracts || seen.has(symbol)) return contracts ? undefined : [];
  seen.add(symbol);
  const own = contracts.signatures.get(symbol.name);
  if (own)
    return own.map((signature) => ({
      name: symbol.name,
      signature,
      requiredKeys: (shape) => requiredKeys(state, module, shape),
    }));
  const alias = contracts.aliases.get(symbol.name);
  return firstDefined(alias ? [alias] : (contractOf(state, declared)?.inherits ?? []), (expr) => {
    const next = declaredAs(state, module, expr);
    return next && (alias || next.symbol.kind === 'class') ? overloadsOf(state, next, seen) : [];
  });
}

const withReceiver = (signature: Signature): Signature =>
  signature.hasReceiver
    ? { ...signature, parameters: [{ name: 'self', isRequired: true }, ...signature.parameters] }
    : signature;

function acrossBases(state: State, holder: Declared, name: string): Omit<Callee, 'name'> {
  const { types, isForeign } = lineageOf(state, holder);
  const overloads = types.flatMap(({ module, symbol }) => {
    const method = module.symbols.get(`${symbol.name}.${name}`);
    return (method && overloadsOf(state, { kind: 'symbol', module, symbol: method })) || [];
  });
  const hasUnseen = types.some((type) => {
    const contract = contractOf(state, type);
    const isImplied =
      !type.module.symbols.has(`${type.symbol.name}.${name}`) ||
      type.module.symbols.get(`${type.symbol.name}.${name}`)?.isField;
    return !contract || contract.isOpen || (isImplied && contract.members.some((member) => member.name === name));
  });
  return { overloads, mayHaveMore: isForeign || hasUnseen || holder.symbol.kind === 'enum' };
}

/** The declarations that an expression may mean. Empty if it may mean anything else. */
export function targetsOf(state: State, module: Module, expr: Expr, isChained = false): Declared[] {
  const value = unwrapModule(state.evaluation(module), state.value(module, anyArity(expr)));
  const options = isChained && value.kind === 'all' ? value.options.slice(0, 1) : optionsOf(value);
  return options.every(({ kind }) => kind === (isChained ? 'instance' : 'symbol')) ? (options as Declared[]) : [];
}

export function calleeOf(state: State, module: Module, reader: ContractReader, call: Call): Callee | undefined {
  const evaluation = state.evaluation(module);
  // Of a member and an extension with one name, the arguments say which is meant.
  const isBound = call.callee[0] === 'lookup' && bindingOf(evaluation, module, call.callee).isFound;
  const expr = anyArity(resolveFirst(evaluation, module, isBound ? call.callee : anyArity(call.callee)));
  const targets = targetsOf(state, module, expr, call.isChained);
  const [first] = targets;
  if (!first) return undefined;
  const { name } = first.symbol;
  const holder = expr[0] === 'member' ? state.value(module, expr[1]) : undefined;
  // An extension method is no member of its receiver, whose type or packages may have others of that name.
  const isExtension =
    reader.overloadsAcrossBases === true &&
    (overloadsOf(state, first) ?? []).some(({ signature }) => signature.hasReceiver);
  if (reader.overloadsAcrossBases && first.symbol.kind === 'method' && !isExtension) {
    const type =
      holder &&
      asDeclared(valueOfHolder(state, module, holder.kind === 'all' ? (holder.options[0] ?? holder) : holder));
    if (!type || reader.isUniversal(shortName(first.symbol))) return undefined;
    const found = acrossBases(state, type, shortName(first.symbol));
    // A companion's method is in no base.
    if (found.overloads.length > 0) return { name, ...found };
  }
  const all = targets.map((target) => overloadsOf(state, target) ?? []);
  if (all.some(({ length }) => length === 0)) return undefined;
  const isThroughType = holder !== undefined && valueOfHolder(state, module, holder).kind === 'symbol';
  const overloads = all.flat().map((one) => (isThroughType ? { ...one, signature: withReceiver(one.signature) } : one));
  const names = [name, ...overloads.map((one) => one.name)];
  const { defaultExport } = module.language.semantics.modules;
  return { name: names.find((one) => one !== defaultExport) ?? first.module.path, overloads, mayHaveMore: isExtension };
}

/** What a variable holds. A type is itself. */
export function valueOfHolder(state: State, module: Module, holder: Value): Value {
  const isVariable = holder.kind === 'symbol' && /^(variable|property|method)$/.test(holder.symbol.kind);
  return isVariable ? valueOfBinding(state.evaluation(module), holder) : holder;
}
