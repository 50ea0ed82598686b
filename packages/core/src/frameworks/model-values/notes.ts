// Values carry no type arguments, so `Repository<User>` would not say whose rows it holds. A file notes them as it is read,
// in the way of a symbol's decorators, which is the one list of calls that other files can ask for.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type SymbolRef, type Traced, type TracedCall, type Tracer, UNTRACED } from '../../model/traced.js';
import { nameOf } from './values.js';

/** The names that notes are kept under. `topic` is the ORM that asked for them. */
export const NoteKey = {
  type: (topic: string, symbol: string, parameter = ''): string => `${topic} type ${symbol} ${parameter}`,
  call: (topic: string, line: number, method: string): string => `${topic} call ${line} ${method}`,
} as const;

function declarationOf(tracer: Tracer, value: Traced): SymbolRef | undefined {
  if (value.kind === 'symbol' || value.kind === 'instance' || value.kind === 'this') return value;
  if (value.kind === 'call') return value.callee.kind === 'call' ? undefined : declarationOf(tracer, value.callee);
  if (value.kind !== 'member') return undefined;
  if (value.typed.kind === 'symbol') return value.typed;
  return value.holder.kind === 'this' ? tracer.members(value.holder).get(value.name) : undefined;
}

/**
 * The types that a value is declared with, each as a call of the type with its arguments, and the decorators that inject it.
 * For a class they are its bases, for an alias its parts, and for a call the function's result.
 */
export function typesOf(tracer: Tracer, topic: string, value: Traced): TracedCall[] {
  if (value.kind === 'parameter') {
    const at = value.owner.lastIndexOf('#');
    const [symbol = ''] = value.owner.slice(at + 1).split('~');
    return tracer.decoratorsOf({ path: value.owner.slice(0, at), symbol: NoteKey.type(topic, symbol, value.name) });
  }
  const declared = declarationOf(tracer, value);
  return declared ? tracer.decoratorsOf({ path: declared.path, symbol: NoteKey.type(topic, declared.symbol) }) : [];
}

/** A call's receiver or first argument by its declared type and by its name, both of which a local variable's value lacks. */
export function asWritten(
  file: FrameworkFile,
  topic: string,
  { line, name }: Call,
  part: 'receiver' | 'argument',
): { typed: Traced; name: string } {
  const [note, other] = file.decoratorsOf({ path: file.path, symbol: NoteKey.call(topic, line, name) });
  const pair = other ? undefined : note?.args[part === 'receiver' ? 0 : 1];
  const [typed = UNTRACED, written = UNTRACED] = pair?.kind === 'list' ? pair.parts : [];
  return { typed, name: nameOf(written) };
}
