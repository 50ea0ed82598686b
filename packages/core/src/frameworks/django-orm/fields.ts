// A field as a model and a migration both declare it.

import type { FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, memberOf, type Traced, type TracedCall } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { foreignBases, lastNameOf } from '../django/values.js';
import { namesIn } from './classes.js';
import { pathOfLookup } from './names.js';

export interface Field {
  kind: 'plain' | 'key' | 'one' | 'many';
  name: string;
  /** Many to many has none. */
  column?: string;
  call: TracedCall;
}

const KINDS: [Field['kind'], RegExp][] = [
  ['many', /ManyToManyField$/],
  ['one', /OneToOneField$/],
  ['key', /(?<!Generic)ForeignKey$/],
  ['plain', /Field$/],
];

export const optionOf = ({ args, keywords }: TracedCall, name: string, position = -1): Traced =>
  args[position] ?? firstGiven(memberOf(keywords, name));

export const isTrue = (file: FrameworkFile, value: Traced | undefined): boolean =>
  /^true$/i.test(file.text(value) ?? '');

function fieldMadeBy(file: FrameworkFile, name: string, call: TracedCall): Field | undefined {
  const { callee } = call;
  const types = [lastNameOf(callee), ...(callee.kind === 'symbol' ? foreignBases(file, callee) : [])];
  const kind = KINDS.find(([, pattern]) => types.some((type) => pattern.test(type)))?.[0];
  if (!kind) return undefined;
  const column = file.text(optionOf(call, 'db_column')) ?? (kind === 'plain' ? name : `${name}_id`);
  return { kind, name, call, column: kind === 'many' ? undefined : column };
}

/** A model's methods may assign to the attribute too, so the field is one of several things that it holds. */
export const fieldOf = (file: FrameworkFile, name: string, value: Traced | undefined): Field | undefined =>
  firstDefined(file.options(value), (option) => (option.kind === 'call' ? fieldMadeBy(file, name, option) : undefined));

/** The lookups among a call's keywords, with those that `**` brings. */
export const keywordNames = (file: FrameworkFile, { keywords }: TracedCall): string[] =>
  file.entries(keywords).map(([key]) => pathOfLookup(key));

/** The fields in an `Index` or a constraint, or in a list of names such as `unique_together`. */
export function constrainedBy(file: FrameworkFile, value: Traced): string[] {
  const call = file.settle(value);
  if (call.kind !== 'call') return namesIn(file, call);
  if (lastNameOf(call.callee) === 'Q') return keywordNames(file, call);
  const parts = ['fields', 'include', 'condition', 'check'].map((name) => optionOf(call, name));
  return [...call.args, ...parts].flatMap((part) => constrainedBy(file, part));
}
