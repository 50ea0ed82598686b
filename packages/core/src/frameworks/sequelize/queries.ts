// The calls that read and write a model's rows.

import type { Call } from '../../model/framework-file.js';
import type { QueryAccess } from '../../model/schema.js';
import { memberOf, type Traced } from '../../model/traced.js';
import { METHODS, type Method, methodsBehind } from './methods.js';
import { pluralOf } from './names.js';
import { keysOf, namedIn } from './options.js';
import type { Reading } from './reading.js';
import { guessed, isBareBase, noteUnknown, subjectsAt } from './receivers.js';
import { scopesApplied } from './scopes.js';
import { assignedIn, assignedToFilters, escaped, mayMutate } from './source.js';
import { classOf, type Subject } from './subjects.js';

/** What a project's own variants of Sequelize's methods are called, such as `saveWithContext`. */
const VARIANT = /^(save|update|destroy|restore|create|upsert|findOrCreate|findAll|findOne|findByPk)(?=[A-Z])/;
const MIXIN = /^(?:\$(get|count|has|set|add|remove|create)|(get|count|has|set|add|remove|create)([A-Z]\w*))$/;
const NO_MIXIN = /DataValue$|^(add|remove|has)(Hooks?|Scope)$|^(get|set|remove)(Attributes?|TableName)$/;
const MIXIN_ACCESS: Record<string, QueryAccess> = { set: 'link', add: 'link', remove: 'link', create: 'write' };

function say(reading: Reading, call: Call, subject: Subject, method: Method, isPossible: boolean): void {
  const { file, source } = reading;
  const { args } = call;
  const { access } = method;
  const options = args.filter((_, at) => at >= method.options && at !== method.values);
  const option = (key: string): Traced[] => options.flatMap((one) => new Map(file.entries(one)).get(key) ?? []);
  const named = namedIn(reading, subject, options);
  const scoped = namedIn(reading, subject, method.isScoped ? scopesApplied(reading, subject) : []);
  const before = source.before(call);
  const own = method.values === undefined ? [] : [args[method.values]];
  const given = [...own, ...option('fields'), ...option('defaults')].map((values) => keysOf(reading, values));
  const row = method.saves ? source.receiverName(call) : undefined;
  const assigned = row ? [...assignedIn(before, escaped(row)), ...setBefore(reading, call, row)] : [];
  const reads = [
    ...named.reads,
    ...scoped.reads,
    ...(method.field === undefined ? [] : file.texts(args[method.field])),
    ...(options.length > 0 && !method.saves ? assignedToFilters(before) : []),
  ];
  const isWhole = [named, scoped, ...given].some(({ isPartial }) => isPartial) || mayMutate(before);
  const { on, via } = subject;
  file.query(call, {
    on,
    via,
    access,
    reads,
    writes: access === 'write' ? [...given.flatMap(({ keys }) => keys), ...assigned] : undefined,
    isNarrow: !isWhole && (method.isNarrow || (access === 'read' && named.isSelective)),
    isForced: call.name === 'truncate' || option('force').some((value) => file.text(value) !== 'false'),
    isPossible,
  });
  for (const query of [...named.included, ...scoped.included])
    file.query(call, { ...query, isNarrow: query.isNarrow && !isWhole, isPossible });
  if (method.insertsIncluded)
    for (const { on, via } of named.included) file.query(call, { on, via, access: 'write', isPossible });
}

/** The fields of `row.set(…)` in the same symbol. */
function setBefore(reading: Reading, { from, line }: Call, row: string): string[] {
  return reading.file.calls
    .filter((call) => call.from === from && call.line <= line && /^set(DataValue)?$/.test(call.name))
    .filter((call) => reading.source.receiverName(call) === row)
    .flatMap((call) => keysOf(reading, call.args[0]).keys);
}

/** `user.addPost(post)` and `user.$add('posts', post)`. A name that is no relation is dropped in the join. */
function readMixin(reading: Reading, call: Call, subject: Subject, isPossible: boolean): void {
  const [, generic, verb = generic, suffix] = MIXIN.exec(call.name) ?? [];
  if (!verb || NO_MIXIN.test(call.name)) return;
  const { file } = reading;
  const given = call.args[suffix ? 0 : 1];
  const access = MIXIN_ACCESS[verb] ?? 'read';
  const names = suffix ? [suffix] : file.texts(call.args[0]);
  for (const name of new Set(names.flatMap((one) => (verb === 'get' || verb === 'set' ? one : [one, pluralOf(one)])))) {
    const related = { on: subject.on, via: [...(subject.via ?? []), name] };
    const { reads, included } = namedIn(reading, related, access === 'read' ? [given] : []);
    const writes = access === 'write' ? keysOf(reading, given).keys : undefined;
    file.query(call, { ...related, access, reads, writes, isPossible });
    if (access === 'write') file.query(call, { ...related, access: 'link', isPossible });
    for (const query of included) file.query(call, { ...query, isPossible });
  }
}

function callsModel({ subjects }: Reading, { target }: Call): boolean {
  if (target.kind !== 'symbol' || !target.symbol.includes('.')) return false;
  return subjects.isModel({ path: target.path, symbol: target.symbol.replace(/\.[^.]*$/, '') });
}

/** `own` is the model that the file declares, which `this` means in a class that is no symbol. */
export function readQuery(reading: Reading, call: Call, own: Subject | undefined): void {
  const { file } = reading;
  const { name } = call;
  const builtIn = METHODS.get(name);
  const variant = METHODS.get(VARIANT.exec(name)?.[1] ?? '');
  if (!builtIn && !variant && !MIXIN.test(name) && !callsModel(reading, call)) return;
  if (call.receiver.kind === 'absent') return;
  const found = subjectsAt(reading, call, own);
  // Two ways to one model leave no doubt, but a guess does.
  const isPossible = new Set(found.map(({ on, via }) => JSON.stringify([on, via]))).size !== 1;
  for (const subject of found.length > 0 ? found : guessed(reading, call)) {
    const type = classOf(subject);
    const isOwn = type && file.members(type).has(name) && file.isFunction(memberOf({ kind: 'symbol', ...type }, name));
    if (builtIn) say(reading, call, subject, builtIn, isPossible);
    else if (isOwn)
      for (const method of methodsBehind(file, type, name)) say(reading, call, subject, method, isPossible);
    else {
      readMixin(reading, call, subject, isPossible);
      // Without the class there is only the method's name to go by.
      if (variant && !type && !name.startsWith('create'))
        say(reading, call, subject, { ...variant, values: undefined, options: 0, isNarrow: false }, true);
    }
    if ((builtIn ?? variant) && isBareBase(reading, subject, call)) noteUnknown(reading, call);
  }
}
