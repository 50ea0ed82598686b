// Evaluates expressions against the surfaces of other files. Whatever it cannot settle is unknown, never guessed.
import { type Expr, memberKey, propertyOf, UNDERLYING_LIST } from '../../model/expr.js';
import type { Declaration } from '../../model/facts.js';
import { Question } from '../lookups.js';
import type { Module } from '../world.js';
import { findExport, moduleValue, otherSupplier } from './exports.js';
import { globbedMember, openedMember, peerMember, submodule } from './modules.js';
import { externalPath, nominalMember } from './nominal-members.js';
import { parameterOf, resultOf } from './signatures.js';
import {
  BUILTIN_VALUE,
  type Declared,
  type Evaluation,
  type ExternalValue,
  either,
  isProjects,
  MAX_EXTERNAL_MEMBERS,
  type ModuleValue,
  optionsOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.js';

const MAX_DEPTH = 60;

/** Bounds recursion through cyclic aliases and bases. */
export function guarded<T>(evaluation: Evaluation, fallback: T, work: () => T): T {
  if (evaluation.depth > MAX_DEPTH || evaluation.fuel-- <= 0) return fallback;
  evaluation.depth++;
  const value = work();
  evaluation.depth--;
  return value;
}

export function declarationIn({ world }: Evaluation, module: Module, name: string): Declaration | undefined {
  world.note(Question.symbol, name, module);
  return module.symbols.get(name);
}

function ownValue(evaluation: Evaluation, { files }: ModuleValue): Value | undefined {
  const module = files.length === 1 ? evaluation.world.module(files[0] as string) : undefined;
  return module?.moduleValue && evaluate(evaluation, module, module.moduleValue);
}

/** What stands behind a module's name: `module.exports` if that was assigned, else the module. */
export function behindModule(evaluation: Evaluation, value: Value): Value {
  let behind = value;
  for (let hops = 0; behind.kind === 'module' && hops < MAX_DEPTH; hops++) {
    const next = ownValue(evaluation, behind);
    if (!next) break;
    behind = next;
  }
  return behind;
}

/** What a variable, a field or a function holds. Anything else is itself. */
export function held(evaluation: Evaluation, value: Value): Value {
  if (value.kind !== 'symbol') return value;
  const { module, symbol } = value;
  if (symbol.kind === 'class' || symbol.kind === 'namespace') return value;
  const expr = symbol.value;
  return expr
    ? guarded(evaluation, UNKNOWN_VALUE, () => held(evaluation, evaluate(evaluation, module, expr)))
    : UNKNOWN_VALUE;
}

export function basesOf(evaluation: Evaluation, { module, symbol }: Declared): Value[] {
  return (symbol.bases ?? []).map((base) => behindModule(evaluation, evaluate(evaluation, module, base)));
}

export function firstMember(evaluation: Evaluation, holders: readonly Value[], name: string): Value | undefined {
  let fallback: Value | undefined;
  for (const holder of holders) {
    const found = findMember(evaluation, holder, name);
    // A base that is not ours has every member, so it answers only when none of ours does.
    if (found?.kind === 'unknown') fallback = found;
    else if (found?.kind === 'external' || found?.kind === 'builtin' || (found?.kind === 'file' && evaluation.rules))
      fallback ??= found;
    else if (found) return found;
  }
  return fallback;
}

function declaredMember(evaluation: Evaluation, holder: Declared, name: string): Value | undefined {
  if (evaluation.rules) return nominalMember(evaluation, holder, name);
  const { module, symbol } = holder;
  const isInstance = holder.kind === 'instance';
  const member = declarationIn(evaluation, module, `${symbol.name}.${name}`);
  if (member && member.side !== (isInstance ? 'static' : 'instance')) return { kind: 'symbol', module, symbol: member };
  if (!isInstance && symbol.kind !== 'class') {
    return symbol.kind === 'namespace' ? undefined : findMember(evaluation, held(evaluation, holder), name);
  }
  const bases = basesOf(evaluation, holder);
  if (!isInstance) return name === 'prototype' ? { ...holder, kind: 'instance' } : firstMember(evaluation, bases, name);
  if (name === 'constructor') return UNKNOWN_VALUE;
  const shape = symbol.type ? [evaluate(evaluation, module, symbol.type)] : [];
  return firstMember(evaluation, [...shape, ...bases.map((base) => instanceOf(evaluation, base))], name);
}

/** `passed` gathers the files whose exports lead to the member. */
export function moduleMember(evaluation: Evaluation, holder: ModuleValue, name: string, passed?: Set<string>): Value {
  const { world } = evaluation;
  if (holder.peers) return peerMember(evaluation, holder.peers, name) ?? UNKNOWN_VALUE;
  const found = findExport(evaluation, holder.files, name, passed);
  if (found) return evaluate(evaluation, found.module, found.expr);
  const further =
    evaluation.rules && (submodule(evaluation, holder, name) ?? globbedMember(evaluation, holder, name, passed));
  if (further) return further;
  const own = behindModule(evaluation, holder);
  if (own.kind === 'module' && own !== holder) {
    return guarded(evaluation, UNKNOWN_VALUE, () => moduleMember(evaluation, own, name, passed));
  }
  if (own !== holder) return name === 'default' ? own : (findMember(evaluation, own, name) ?? own);
  const [path] = holder.files;
  if (path === undefined) return UNKNOWN_VALUE;
  // The default import of a CommonJS module is the module.
  if (name === 'default' && !evaluation.rules && world.module(path)?.exports.size) return holder;
  const other = otherSupplier(world, holder.files);
  return other?.kind === 'external'
    ? externalMember(other, name)
    : other?.kind === 'file'
      ? other
      : { kind: 'file', path };
}

function externalMember(holder: ExternalValue, name: string): ExternalValue {
  if (name === 'default' && holder.members.length === 0) return holder;
  const members = holder.members.length < MAX_EXTERNAL_MEMBERS ? [...holder.members, name] : holder.members;
  return { ...holder, members, certain: holder.certain && holder.members.length < 2 };
}

function memberOfExternal({ rules, standardValues }: Evaluation, holder: ExternalValue, key: string): Value {
  const member = rules ? externalPath(holder, key) : externalMember(holder, key);
  if (holder.standard === undefined || member === holder) return member;
  const isKept = holder.standard && standardValues?.keptBy.test(memberKey.split(key)[0]) === true;
  return { ...member, certain: holder.standard, standard: isKept };
}

/** Undefined when the holder is known and has no such member. */
export function findMember(evaluation: Evaluation, holder: Value, name: string): Value | undefined {
  return guarded(evaluation, UNKNOWN_VALUE, (): Value | undefined => {
    switch (holder.kind) {
      case 'module':
        return moduleMember(evaluation, holder, name);
      case 'symbol':
      case 'instance':
        return declaredMember(evaluation, holder, name);
      case 'shape': {
        const property =
          holder.expr[0] === 'object'
            ? propertyOf(holder.expr, evaluation.rules ? memberKey.split(name)[0] : name)
            : undefined;
        return property && evaluate(evaluation, holder.module, property);
      }
      case 'list':
        if (evaluation.rules) return /^\d/.test(name) ? elementOf(evaluation, holder, true) : BUILTIN_VALUE;
        // A record's keys are unknown here, so its members may be anything.
        return name in Array.prototype || name in Map.prototype || name in Set.prototype
          ? BUILTIN_VALUE
          : holder.element;
      case 'external':
        return memberOfExternal(evaluation, holder, name);
      case 'either': {
        const found = holder.options.flatMap((option) => findMember(evaluation, option, name) ?? []);
        return found.length > 0 ? either(found) : undefined;
      }
      case 'all':
        return firstMember(evaluation, holder.options, name);
      case 'builtin':
        return holder;
      default:
        return UNKNOWN_VALUE;
    }
  });
}

export function instanceOf(evaluation: Evaluation, type: Value): Value {
  const value = behindModule(evaluation, type);
  if (value.kind === 'either') return either(value.options.map((option) => instanceOf(evaluation, option)));
  if (value.kind === 'external') return value.certain ? value : UNKNOWN_VALUE;
  if (value.kind !== 'symbol') return value.kind === 'builtin' ? value : UNKNOWN_VALUE;
  const { module, symbol } = value;
  if (symbol.kind === 'type' && symbol.type && symbol.type[0] !== 'object')
    return evaluate(evaluation, module, symbol.type);
  if (symbol.type || (symbol.kind !== 'variable' && symbol.kind !== 'property')) return { ...value, kind: 'instance' };
  const alias = held(evaluation, value);
  return alias.kind === 'symbol' ? { ...alias, kind: 'instance' } : UNKNOWN_VALUE;
}

function elementOf(evaluation: Evaluation, holder: Value, isIterated: boolean): Value {
  const elements = optionsOf(held(evaluation, holder)).map((option) => {
    const list =
      option.kind === 'instance' && evaluation.rules ? findMember(evaluation, option, UNDERLYING_LIST) : option;
    return list?.kind === 'list' && !(isIterated && list.isKeyed) ? list.element : UNKNOWN_VALUE;
  });
  return either(elements);
}

/** The option that a `first` stands for. */
export function chosen(evaluation: Evaluation, module: Module, expr: Expr): Expr {
  if (expr[0] !== 'first') return expr;
  const options = expr.slice(1) as Expr[];
  const found = options.find((option) => isProjects(evaluate(evaluation, module, option)));
  return chosen(evaluation, module, found ?? (options.at(-1) as Expr));
}

function freeName(evaluation: Evaluation, module: Module, name: string): Value {
  for (const specifier of module.openScopes) {
    const scope = moduleValue(evaluation.world, module, specifier);
    const found = scope.kind === 'module' && openedMember(evaluation, scope, name);
    if (found) return found;
  }
  return { kind: 'external', name: 'global', members: [name], certain: true };
}

function superOf(evaluation: Evaluation, self: Value): Value {
  if (self.kind !== 'instance' && self.kind !== 'symbol') return UNKNOWN_VALUE;
  const bases = basesOf(evaluation, self);
  return { kind: 'all', options: self.kind === 'symbol' ? bases : bases.map((base) => instanceOf(evaluation, base)) };
}

function compute(evaluation: Evaluation, module: Module, expr: Expr): Value {
  const of = (part: Expr): Value => evaluate(evaluation, module, part);
  switch (expr[0]) {
    case 'symbol': {
      const symbol = declarationIn(evaluation, module, expr[1]);
      return symbol ? { kind: 'symbol', module, symbol } : UNKNOWN_VALUE;
    }
    case 'module':
      return moduleValue(evaluation.world, module, expr[1]);
    case 'free':
      return freeName(evaluation, module, expr[1]);
    case 'member':
      return findMember(evaluation, of(expr[1]), expr[2]) ?? UNKNOWN_VALUE;
    case 'result':
      return resultOf(evaluation, module, expr[1]);
    case 'instance':
      return instanceOf(evaluation, of(expr[1]));
    case 'super':
      return superOf(evaluation, of(expr[1]));
    case 'list':
      return { kind: 'list', element: of(expr[1]), isKeyed: expr.length > 2 };
    case 'element':
      return elementOf(evaluation, of(expr[1]), expr.length > 2);
    case 'first':
      return of(chosen(evaluation, module, expr));
    case 'private':
    case 'internal':
      return of(expr[1]);
    case 'parameter':
      return parameterOf(evaluation, of(expr[1]), Number(expr[2]));
    case 'either':
      return either((expr.slice(1) as Expr[]).map(of));
    case 'all':
      return { kind: 'all', options: (expr.slice(1) as Expr[]).map(of) };
    case 'object':
    case 'function':
      return { kind: 'shape', module, expr };
    default:
      return expr[0] === 'builtin' ? BUILTIN_VALUE : UNKNOWN_VALUE;
  }
}

/** `module` is the file that the expression stands in. */
export function evaluate(evaluation: Evaluation, module: Module, expr: Expr): Value {
  let value = evaluation.values.get(expr);
  if (!value) {
    evaluation.values.set(expr, UNKNOWN_VALUE);
    value = guarded(evaluation, UNKNOWN_VALUE, () => compute(evaluation, module, expr));
    evaluation.values.set(expr, value);
  }
  return value;
}
