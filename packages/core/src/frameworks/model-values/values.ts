// Small questions about values, which the plug-ins for TypeScript's data clients share.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type Given, memberOf, type Traced, type TracedCall, type Tracer } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';

/** The last name by which a value is known. For a call it is that of what is called. */
export function nameOf(value: Traced): string {
  if (value.kind === 'call') return value.callee.kind === 'call' ? '' : nameOf(value.callee);
  const name =
    'symbol' in value ? value.symbol : 'name' in value ? value.name : 'written' in value ? value.written : '';
  return name?.slice(name.lastIndexOf('.') + 1) ?? '';
}

export const receiverOf = ({ callee }: TracedCall): Traced | undefined =>
  callee.kind === 'member' ? callee.holder : undefined;

export const keysOf = (tracer: Tracer, value: Given): string[] =>
  tracer.items(value).flatMap((item) => tracer.entries(item).map(([key]) => key));

/** The strings that a value is or lists, as far as they are known. */
export const textsIn = (tracer: Tracer, value: Given): string[] =>
  tracer.items(value).flatMap((item) => (item.kind === 'object' ? [] : tracer.texts(item)));

/** A setting, if it is written out in an object. */
export const optionOf = (tracer: Tracer, options: Given, name: string): Traced | undefined =>
  tracer.entries(options).findLast(([key]) => key === name)?.[1];

export const textOption = (tracer: Tracer, options: Given, name: string): string | undefined =>
  optionOf(tracer, options, name) && tracer.text(memberOf(options, name));

/** Whether all of a value is written out, so that it has no keys, items or words but those that are seen. */
export function isWrittenOut(tracer: Tracer, value: Given): boolean {
  return tracer.items(value).every((item) => {
    if (item.kind === 'object') return item.entries.every(([key]) => key !== '...') && item.entries.length > 0;
    return tracer.text(item) !== undefined;
  });
}

/** Whether a call runs the project's own code, whose accesses are read where they are written. */
export const isOwnCode = (tracer: Tracer, { target }: Call): boolean =>
  target.kind === 'symbol' && tracer.isFunction(target);

/**
 * The first answer for a value as it is written, or else for what it comes to. A declared type shows only in the former.
 */
export function firstOf<Answer>(
  tracer: Tracer,
  value: Traced,
  ask: (value: Traced) => Answer | undefined,
): Answer | undefined {
  const written = value.kind === 'either' || value.kind === 'first' ? value.parts : [value];
  const settled = (): Traced[] => tracer.options(value).flatMap((one) => (one.kind === 'first' ? one.parts : [one]));
  return firstDefined(written, ask) ?? firstDefined(settled(), (one) => (one === value ? undefined : ask(one)));
}

export function noteUnknownModel(file: FrameworkFile, { line }: Call, orm: string): void {
  file.unknown({ code: 'unknown_model', line, reason: `uses a ${orm} model that cannot be told`, scope: 'tables' });
}

/** The keys of one row or of several, which `map` may have made. */
export const rowKeysOf = (tracer: Tracer, rows: Given): string[] =>
  tracer.items(rows).flatMap((row) => {
    const [make] = row.kind === 'call' && nameOf(row) === 'map' ? row.args : [];
    return keysOf(tracer, make?.kind === 'function' ? make.returns : row);
  });
