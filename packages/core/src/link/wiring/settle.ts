// Works a value out, one outermost part at a time. What cannot be worked out stays as it is written.

import { constructorOf } from '../../model/semantics.js';
import { ABSENT, type SymbolRef, type Traced, type TracedCall, type Tracer, UNTRACED } from '../../model/traced.js';
import type { Linking } from '../linking.js';
import type { Bind } from './bind.js';
import { declaredAt, definitionAt, exportedBy, lineOf } from './declarations.js';
import { substitute } from './substitute.js';

export interface Tracing {
  linking: Linking;
  bind: Bind;
  tracer: Tracer;
  /** Counts down within one question, so that recursion in the project's code ends. */
  fuel: number;
  depth: number;
}

const MAX_DEPTH = 48;
const MAX_OPTIONS = 64;
const NO_CALL = { args: [], keywords: ABSENT };

function eitherOf(values: readonly Traced[]): Traced {
  const parts = [...new Set(values.flatMap((value) => (value.kind === 'either' ? value.parts : [value])))];
  if (parts.length > MAX_OPTIONS) return UNTRACED;
  return parts.length > 1 ? { kind: 'either', parts } : (parts[0] ?? UNTRACED);
}

export const optionsOf = (value: Traced): Traced[] => (value.kind === 'either' ? value.parts : [value]);

/** Whether a caller, or a subclass, has yet to say what it is. */
export function isOpen(value: Traced): boolean {
  if (value.kind === 'member') return value.holder.kind === 'this' || isOpen(value.holder);
  if (value.kind === 'element') return isOpen(value.list);
  return (
    value.kind === 'parameter' || ((value.kind === 'either' || value.kind === 'first') && value.parts.some(isOpen))
  );
}

export const kindAt = ({ linking }: Tracing, symbol: SymbolRef): string =>
  declaredAt(linking, symbol)?.symbol.kind ?? '';

function settleFirst(tracing: Tracing, parts: readonly Traced[]): Traced {
  const kept: Traced[] = [];
  for (const part of parts) {
    const value = settle(tracing, part);
    if (value.kind === 'absent') continue;
    const options = optionsOf(value);
    kept.push(value);
    const isSure = options.every(({ kind }) => /^(text|join|list|object|symbol|function|foreign)$/.test(kind));
    // With `method ?? 'GET'`, a method that some way gives is meant, and the ways that give none are not taken.
    if (isSure || (!isOpen(value) && options.some(({ kind }) => kind === 'text'))) break;
  }
  if (kept.length === 0) return ABSENT;
  return kept.some(isOpen) && kept.length > 1 ? { kind: 'first', parts: kept } : eitherOf(kept);
}

function settleJoin(tracing: Tracing, written: readonly Traced[]): Traced {
  const parts = written.map((part) => settle(tracing, part));
  const isList = (part: Traced): boolean => optionsOf(part).some(({ kind }) => kind === 'list');
  if (!parts.some(isList)) return { kind: 'join', parts };
  return {
    kind: 'list',
    parts: parts.flatMap(optionsOf).flatMap((part) => (part.kind === 'list' ? part.parts : [part])),
  };
}

function entryOf(tracing: Tracing, entries: readonly [string, Traced][], name: string): Traced {
  const candidates: Traced[] = [];
  for (const [key, value] of entries.toReversed()) {
    if (key === name) return settleFirst(tracing, [...candidates, value]);
    if (key === '...') candidates.push({ kind: 'member', holder: value, name, typed: UNTRACED });
  }
  return settleFirst(tracing, candidates);
}

/** A field of an object or a class, as the nearest class that sets it has it. */
function fieldOf(tracing: Tracing, holder: Traced, type: SymbolRef, name: string): Traced | undefined {
  const { linking, bind } = tracing;
  for (const { path, symbol } of lineOf(linking, type)) {
    const field = { path, symbol: `${symbol}.${name}` };
    const value = definitionAt(linking, bind, field);
    if (!value) continue;
    if (kindAt(tracing, field) === 'method') return { kind: 'symbol', ...field };
    const owner = holder.kind === 'call' ? `${path}#${constructorOf(linking.semantics, symbol)}` : '';
    return settle(
      tracing,
      substitute(value, { owner, call: holder.kind === 'call' ? holder : NO_CALL, receiver: holder }),
    );
  }
  return undefined;
}

/** The class of which a value is an object, or which it is. */
export function classOf(tracing: Tracing, value: Traced): SymbolRef | undefined {
  const type = value.kind === 'call' ? value.callee : value.kind === 'parameter' ? value.type : value;
  if (type.kind === 'this' || type.kind === 'instance') return type;
  return type.kind === 'symbol' && /^(class|enum|interface)$/.test(kindAt(tracing, type)) ? type : undefined;
}

function memberOfSettled(tracing: Tracing, holder: Traced, member: Traced & { kind: 'member' }): Traced {
  const { name, typed } = member;
  if (holder.kind === 'either') return eitherOf(holder.parts.map((part) => memberOfSettled(tracing, part, member)));
  if (holder.kind === 'first')
    return settleFirst(
      tracing,
      holder.parts.map((part) => ({ ...member, holder: part })),
    );
  if (holder.kind === 'object') return entryOf(tracing, holder.entries, name);
  if (holder.kind === 'absent') return holder;
  if (holder.kind === 'module') return settle(tracing, exportedBy(tracing.linking, holder.path, name));
  if (holder.kind === 'foreign') return { ...holder, name: holder.name ? `${holder.name}.${name}` : name };
  const type = classOf(tracing, holder);
  const given = type && holder.kind === 'call' ? memberOfSettled(tracing, holder.keywords, member) : ABSENT;
  const field = given.kind === 'absent' ? type && fieldOf(tracing, holder, type, name) : given;
  if (field && field.kind !== 'unknown' && field.kind !== 'absent') return field;
  const isDeclared = typed.kind === 'instance' || (typed.kind === 'symbol' && kindAt(tracing, typed) !== 'property');
  return isDeclared && holder.kind !== 'this' ? settle(tracing, typed) : { ...member, holder };
}

function settleMember(tracing: Tracing, member: Traced & { kind: 'member' }): Traced {
  const { typed } = member;
  if (typed.kind === 'symbol' && /^(function|class)$/.test(kindAt(tracing, typed))) return typed;
  const value = memberOfSettled(tracing, settle(tracing, member.holder), member);
  return value.kind === 'member' && typed.kind === 'symbol' && kindAt(tracing, typed) === 'method' ? typed : value;
}

/** The functions that a settled callee may be. */
export function functionsOf(tracing: Tracing, callee: Traced): (Traced & { kind: 'function' })[] {
  return optionsOf(callee)
    .flatMap((option) =>
      option.kind === 'symbol' ? optionsOf(definitionAt(tracing.linking, tracing.bind, option) ?? UNTRACED) : [option],
    )
    .filter((option) => option.kind === 'function');
}

export const lastNameOf = (callee: Traced): string => {
  if (callee.kind === 'unknown') return callee.written ?? '';
  const name =
    callee.kind === 'symbol' ? callee.symbol : callee.kind === 'member' || callee.kind === 'foreign' ? callee.name : '';
  return name.slice(name.lastIndexOf('.') + 1);
};

/** Each call of `function createRouter() { return new Router() }` makes another router. */
function returnedFrom(functionId: string, { id }: TracedCall, result: Traced): Traced {
  if (result.kind !== 'call') return result;
  const { returnedTo = [] } = result;
  const isMadeThere = (returnedTo.at(-1) ?? result.id).startsWith(`${functionId} `);
  return isMadeThere ? { ...result, returnedTo: [...returnedTo, id] } : result;
}

function settleCall(tracing: Tracing, written: TracedCall): Traced {
  const callee = settle(tracing, written.callee);
  const call = { ...written, callee };
  const receiver = written.callee.kind === 'member' ? written.callee.holder : undefined;
  const functions = functionsOf(tracing, callee);
  if (functions.length === 0) {
    const known = tracing.linking.module.language.frameworks?.valueOfCall(call, lastNameOf(callee), tracing.tracer);
    return known ? settle(tracing, known) : call;
  }
  const results = functions.map(({ id, returns }) =>
    returnedFrom(id, call, settle(tracing, substitute(returns, { owner: id, call, receiver }))),
  );
  const result = eitherOf(results);
  return result.kind === 'unknown' ? call : result;
}

function settleOnce(tracing: Tracing, value: Traced): Traced {
  switch (value.kind) {
    case 'symbol': {
      const kind = kindAt(tracing, value);
      const given =
        kind === 'variable' || kind === 'property' ? definitionAt(tracing.linking, tracing.bind, value) : undefined;
      const settled = given && settle(tracing, given);
      return settled && settled.kind !== 'unknown' ? settled : value;
    }
    case 'either':
      return eitherOf(value.parts.map((part) => settle(tracing, part)));
    case 'first':
      return settleFirst(tracing, value.parts);
    case 'join':
      return settleJoin(tracing, value.parts);
    case 'member':
      return settleMember(tracing, value);
    case 'call':
      return settleCall(tracing, value);
    case 'element': {
      const list = settle(tracing, value.list);
      const items = optionsOf(list).flatMap((one) =>
        one.kind === 'list' ? one.parts : one.kind === 'object' ? one.entries.map(([, item]) => item) : [],
      );
      return items.length > 0 ? eitherOf(items.map((item) => settle(tracing, item))) : { ...value, list };
    }
    default:
      return value;
  }
}

export function settle(tracing: Tracing, value: Traced): Traced {
  if (value.kind === 'text') return value;
  if (tracing.depth > MAX_DEPTH || tracing.fuel-- <= 0) return UNTRACED;
  tracing.depth++;
  const settled = settleOnce(tracing, value);
  tracing.depth--;
  return settled;
}
