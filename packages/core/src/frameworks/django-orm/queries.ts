// Querysets and related managers. Calls that are written as one chain are one query.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { QueryAccess } from '../../model/schema.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { pushTo } from '../../support/collections.js';
import { lastNameOf, originName } from '../django/values.js';
import { isSpelledOut, namesIn } from './classes.js';
import { keywordNames, optionOf } from './fields.js';
import { GIVES_ROW, GIVES_ROWS, MANAGER } from './names.js';
import { type Reading, say, sayUnknown } from './reading.js';
import { distinct, type Subject } from './subject.js';

const CREATES = /^a?(create|create_(super)?user|get_or_create|update_or_create)$/;
const UPDATES = /^a?(update|bulk_create|bulk_update)$/;
const LINKS = /^a?(add|remove|set|clear)$/;
const SUMS_UP = /^a?(count|exists|aggregate|contains|dates|datetimes)$/;
const OTHERS = /^a?(values|values_list|in_bulk|delete|get_(object|list)_or_404)$/;
const TAKES_NAMES = /^a?(order_by|values|values_list|only|defer|distinct|latest|earliest|dates|datetimes)$/;
const TAKES_LOOKUPS = /^a?(filter|exclude|get|get_or_create|update_or_create|get_(object|list)_or_404)$/;
const EXPRESSION =
  /^(Q|F|Count|Sum|Avg|Min|Max|Lower|Upper|Length|Coalesce|Concat|Cast|Greatest|Least|When|Trunc\w*|Extract\w*|\w+Agg|SearchVector)$/;
/** No dictionary, set or client has these. */
const ONLY_QUERYSETS =
  /^a?(all|filter|exclude|order_by|values_list|\w+_related|annotate|\w+_or_create|bulk_\w+|create|first|last|exists)$/;

const isQuery = (name: string): boolean =>
  [GIVES_ROW, GIVES_ROWS, CREATES, UPDATES, LINKS, SUMS_UP, OTHERS].some((names) => names.test(name));

interface Names {
  reads: string[];
  writes: string[];
  includes: string[];
}

/** The fields in `Q`, `F` and the functions among some values. Each call that is read is added to `seen`. */
function expressionNames(file: FrameworkFile, values: readonly Traced[], seen: Set<string>): string[] {
  return values.flatMap((value) => {
    if ('parts' in value) return expressionNames(file, value.parts, seen);
    if (value.kind !== 'call' || !EXPRESSION.test(lastNameOf(value.callee))) return [];
    seen.add(value.id);
    const own = /^(Q|When)$/.test(lastNameOf(value.callee))
      ? keywordNames(file, value)
      : value.args.flatMap((argument) => namesIn(file, argument));
    return [...own, ...expressionNames(file, givenTo(value), seen)];
  });
}

const givenTo = ({ args, keywords }: TracedCall): Traced[] => [
  ...args,
  ...(keywords.kind === 'object' ? keywords.entries.map(([, value]) => value) : []),
];

function namesOf(file: FrameworkFile, chain: readonly Call[], seen: Set<string>): Names {
  const names: Names = { reads: [], writes: [], includes: [] };
  for (const { name, value, args } of chain) {
    const listed = (): string[] => args.flatMap((argument) => namesIn(file, argument));
    names.reads.push(...expressionNames(file, givenTo(value), seen));
    if (TAKES_NAMES.test(name)) names.reads.push(...listed());
    if (TAKES_LOOKUPS.test(name)) names.reads.push(...keywordNames(file, value));
    if (name.endsWith('_related')) names.includes.push(...listed());
    if (name.endsWith('bulk_update')) names.writes.push(...namesIn(file, optionOf(value, 'fields', 1)));
    else if (CREATES.test(name) || /^a?update$/.test(name)) {
      const defaults = ['defaults', 'create_defaults'].flatMap((key) => file.entries(optionOf(value, key)));
      names.writes.push(...keywordNames(file, value), ...defaults.map(([key]) => key));
    }
  }
  return names;
}

function accessOf(name: string): QueryAccess {
  if (/^a?delete$/.test(name)) return 'delete';
  return LINKS.test(name) ? 'link' : CREATES.test(name) || UPDATES.test(name) ? 'write' : 'read';
}

function subjectsOf({ subjects }: Reading, call: Call): Subject[] {
  if (call.name.endsWith('_or_404')) return subjects.of(call.args[0]);
  return subjects.of(call.receiver).filter(({ shape, on }) => {
    if (LINKS.test(call.name)) return shape === 'related';
    if (shape !== 'related') return shape === 'rows' || shape === 'links';
    return 'guess' in on ? ONLY_QUERYSETS.test(call.name) : !call.name.endsWith('delete');
  });
}

/** Each chain, from its first call to its last. A queryset that is kept in a variable ends one. */
function chainsIn({ file, textBefore }: Reading): Call[][] {
  const calls = new Map(file.calls.filter(({ name }) => isQuery(name)).map((call) => [call.value.id, call]));
  const previous = new Map<Call, Call>();
  for (const call of calls.values()) {
    const inner = call.receiver.kind === 'call' ? calls.get(call.receiver.id) : undefined;
    const givesRows = inner && (GIVES_ROWS.test(inner.name) || inner.name.startsWith('values'));
    if (givesRows && !/\w$/.test(textBefore(call))) previous.set(call, inner);
  }
  const continued = new Set(previous.values());
  const chainTo = (call: Call | undefined): Call[] => (call ? [...chainTo(previous.get(call)), call] : []);
  return [...calls.values()].filter((call) => !continued.has(call)).map(chainTo);
}

/** With `update(**data)` or `values(*names)`, it may touch any column. */
function computesNames(file: FrameworkFile, { name, args, value }: Call): boolean {
  if (name.endsWith('bulk_update')) return !isSpelledOut(file, optionOf(value, 'fields', 1));
  if (TAKES_NAMES.test(name)) return args.some((one) => one.kind !== 'call' && !isSpelledOut(file, one));
  const entries = value.keywords.kind === 'object' ? value.keywords.entries : [];
  return entries.some(([key]) => key === '...');
}

function sayChain(file: FrameworkFile, chain: readonly Call[], subject: Subject, names: Names): void {
  const [first, { name }] = [chain[0] as Call, chain.at(-1) as Call];
  const access = accessOf(name);
  const selects = chain.some((call) => /^(values|values_list|only)$/.test(call.name) && call.args.length > 0);
  const isNarrow =
    (selects || SUMS_UP.test(name) || /^a?(bulk_)?update$/.test(name)) &&
    !chain.some((call) => computesNames(file, call));
  if (subject.shape === 'links')
    say(file, first, subject, { access: access === 'read' ? 'read' : 'link', isNarrow: true });
  else say(file, first, subject, { access, ...names, isNarrow });
  if (subject.shape === 'related' && CREATES.test(name)) say(file, first, subject, { access: 'link' });
}

const isOnQuerySet = (file: FrameworkFile, { name, value: call, receiver: value }: Call): boolean =>
  (/^(filter|exclude)$/.test(name) && keywordNames(file, call).length > 0) ||
  (value.kind === 'member' && MANAGER.test(value.name)) ||
  (value.kind === 'parameter' && /^(query_?set|qs)$/.test(value.name)) ||
  /^django\..*\.QuerySet\b/.test(originName(file, value));

/**
 * A `Q` that is joined by `|`, and a queryset that is a parameter, do not show their model. They probably have one of
 * those that their function queries, or else their file.
 */
function sayLoose(file: FrameworkFile, call: Call, reads: string[], queried: Map<string, Subject[]>): void {
  const near = queried.get(call.from);
  const all = distinct((near ?? [...queried.values()].flat()).map(({ on, via }) => ({ on, via, shape: 'rows' })));
  const hasField = ({ on, via }: Subject): boolean => {
    if (!('model' in on) || typeof on.model === 'string' || via.length > 0) return near !== undefined;
    const members = file.members(on.model, { withFields: true });
    return near !== undefined || reads.some((name) => members.has(name.replace(/\..*/, '')));
  };
  const isPossible = !near || all.length > 1;
  for (const subject of reads.length > 0 ? all.filter(hasField) : [])
    say(file, call, { ...subject, isPossible }, { access: 'read', reads, isNarrow: true });
}

export function readQueries(reading: Reading): void {
  const { file } = reading;
  const seen = new Set<string>();
  const queried = new Map<string, Subject[]>();
  const loose: [Call, string[]][] = [];
  for (const chain of chainsIn(reading)) {
    const [first, last] = [chain[0] as Call, chain.at(-1) as Call];
    const subjects = subjectsOf(reading, first);
    if (subjects.length === 0 && !isOnQuerySet(file, first)) continue;
    const names = namesOf(file, chain, seen);
    for (const subject of subjects) {
      sayChain(file, chain, subject, names);
      if (subject.shape === 'rows' && 'model' in subject.on) pushTo(queried, first.from, subject);
    }
    if (subjects.length > 0) continue;
    loose.push([first, names.reads]);
    if (accessOf(last.name) !== 'read') sayUnknown(file, last);
  }
  for (const call of file.calls)
    if (EXPRESSION.test(call.name) && !seen.has(call.value.id) && originName(file, call.target).startsWith('django.'))
      loose.push([call, expressionNames(file, [call.value], seen)]);
  for (const [call, reads] of loose) sayLoose(file, call, reads, queried);
}
