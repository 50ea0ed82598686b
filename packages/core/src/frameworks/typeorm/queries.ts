// The methods that repositories, entity managers and active records have in common.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse, QueryAccess } from '../../model/schema.js';
import type { Given, Traced, Tracer } from '../../model/traced.js';
import {
  isOwnCode,
  isWrittenOut,
  keysOf,
  nameOf,
  noteUnknownModel,
  optionOf,
  textsIn,
} from '../model-values/values.js';
import { isEntity, manyToManyOf } from './entities.js';
import { TYPEORM } from './names.js';
import { entityIn, entityOrName, hasBase, type Repository, repositoryOf, rowsOf, type Subject } from './subjects.js';

const READS =
  /^(find(One|AndCount)?(By)?(OrFail)?|findByIds|findOneById|count(By)?|exists?(By)?|sum|average|minimum|maximum|preload|reload|(find|count)(Trees|Roots|(Descendants|Ancestors)(Tree)?))$/;
const WRITES = /^(save|insert|upsert|update(All)?|softDelete|softRemove|restore|recover|increment|decrement)$/;
const DELETES = /^(delete(All)?|remove|clear)$/;
const TAKES_ROWS = /^(save|remove|softRemove|recover)$/;
const FIND_OPTION = /^(where|select|relations|order|take|skip|withDeleted|cache|lock|join|load\w+)$/;
const MANAGER = /manager$|^(em|trx|tx|transaction)$/i;

/** The keys of nested objects, joined by dots. */
export function pathsOf(tracer: Tracer, value: Given, depth = 0): string[] {
  return tracer.items(value).flatMap((item) =>
    tracer.entries(item).flatMap(([key, inner]) => {
      const below = depth < 4 ? pathsOf(tracer, inner, depth + 1) : [];
      return below.length > 0 ? below.map((path) => `${key}.${path}`) : [key];
    }),
  );
}

const namesIn = (tracer: Tracer, value: Given): string[] => [...pathsOf(tracer, value), ...textsIn(tracer, value)];

function findUse(tracer: Tracer, name: string, args: readonly Traced[]): ColumnUse {
  const isCount = /^(count|exist)/.test(name);
  if (/^(sum|average|m..imum)$/.test(name))
    return {
      reads: args.flatMap((one) => namesIn(tracer, one)),
      isNarrow: args.every((one) => isWrittenOut(tracer, one)),
    };
  const options = args.find((one) => !/By/.test(name) && keysOf(tracer, one).some((key) => FIND_OPTION.test(key)));
  const [where, select, order, relations] = ['where', 'select', 'order', 'relations'].map((key) =>
    optionOf(tracer, options, key),
  );
  const filter = options ? where : args[0];
  return {
    reads: [...pathsOf(tracer, filter), ...namesIn(tracer, select), ...pathsOf(tracer, order)],
    includes: namesIn(tracer, relations),
    isNarrow: (isCount || !!select) && [options, filter, select, order].every((one) => isWrittenOut(tracer, one)),
  };
}

/** The fields that a row is made with, in an object or by `create({…})`. */
const fieldsGiven = (tracer: Tracer, rows: Given): string[] =>
  tracer.items(rows).flatMap((row) => {
    const value = tracer.settle(row);
    return keysOf(
      tracer,
      value.kind === 'call' && /^(create|merge|preload)$/.test(nameOf(value)) ? value.args.at(-1) : value,
    );
  });

function useOf(tracer: Tracer, name: string, args: readonly Traced[]): ColumnUse {
  const [first, second] = args;
  if (READS.test(name)) return findUse(tracer, name, args);
  if (/^(save|insert|upsert|updateAll)$/.test(name)) return { writes: fieldsGiven(tracer, first) };
  if (TAKES_ROWS.test(name)) return {};
  const writes = name === 'update' ? keysOf(tracer, second) : textsIn(tracer, second);
  return { reads: pathsOf(tracer, first), writes, isNarrow: !!second && isWrittenOut(tracer, second) };
}

interface Access extends Repository {
  args: readonly Traced[];
}

function isManager(tracer: Tracer, receiver: Traced): boolean {
  const origin = tracer.origin(receiver);
  return origin ? TYPEORM.test(origin.module) && /manager|transaction/i.test(origin.steps.at(-1)?.name ?? '') : false;
}

function ofManager(file: FrameworkFile, call: Call): Access | undefined {
  const { receiver, args, name, target } = call;
  const entity = entityIn(file, args[0]);
  if (entity) return { on: entity, args: args.slice(1) };
  const isSure = isManager(file, receiver) || /^(\w*[eE]ntityManager|manager)$/.test(nameOf(receiver));
  if (!isSure && (target.kind === 'symbol' || !MANAGER.test(nameOf(receiver)))) return undefined;
  const named = isSure ? entityOrName(file, args[0]) : undefined;
  if (named) return { on: named, args: args.slice(1) };
  const on = TAKES_ROWS.test(name) ? rowsOf(file, call, 'argument') : undefined;
  return on || isManager(file, receiver) ? { on, args } : undefined;
}

function ofRecord(file: FrameworkFile, call: Call): Access | undefined {
  const { receiver, args, name, target } = call;
  const isTypeOrms = target.kind === 'foreign' && TYPEORM.test(target.module) && target.name.startsWith('BaseEntity');
  const isRow = (TAKES_ROWS.test(name) && args.length === 0) || name === 'reload';
  const self = receiver.kind === 'this' && isEntity(file, receiver) ? { model: receiver } : undefined;
  const on = self ?? (isRow ? rowsOf(file, call, 'receiver') : entityIn(file, receiver));
  if (!on) return isTypeOrms ? { args } : undefined;
  const type = 'model' in on && typeof on.model !== 'string' ? on.model : undefined;
  const isRecord = type
    ? hasBase(file, type, /^BaseEntity$/)
    : isTypeOrms || (target.kind === 'unknown' && name === 'save');
  return isRecord ? { on, args: isRow ? [receiver] : args } : undefined;
}

/** In `repository.extend({…})`, `this` is the repository. An untyped one may be called after its entity. */
export function repositoryAt(file: FrameworkFile, { receiver, from, target }: Call): Repository | undefined {
  const isThis = receiver.kind === 'unknown' && !receiver.written && from !== '';
  const found = repositoryOf(
    file,
    isThis ? { kind: 'symbol', path: file.path, symbol: from.split('.')[0] ?? '' } : receiver,
  );
  const guess = /^_?(\w+?)Repo(sitory)?$/.exec(nameOf(receiver))?.[1];
  return guess && !found?.on && (found || target.kind === 'unknown') ? { on: { guess } } : found;
}

/** Saving a row also sets its many-to-many relations, if it has been given them. */
function readLinks(file: FrameworkFile, call: Call, on: Subject, rows: Given): void {
  if (!('model' in on) || typeof on.model === 'string') return;
  const given = fieldsGiven(file, rows);
  for (const relation of manyToManyOf(file, on.model)) {
    const isChanged = new RegExp(`\\.${relation}\\b[!?]?( = |\\.(push|splice)\\()`).test(textAround(file, call));
    if (given.includes(relation) || isChanged)
      file.query(call, { on, via: [relation], access: 'link', isPossible: isChanged });
  }
}

/** TypeORM cascades nothing from a plain delete, but it has given its join tables keys that do. */
export function readUnlinks(file: FrameworkFile, call: Call, on: Subject): void {
  if (!('model' in on) || typeof on.model === 'string') return;
  for (const relation of manyToManyOf(file, on.model)) file.query(call, { on, via: [relation], access: 'link' });
}

/** The text from the start of a call's function down to the call. */
function textAround({ symbols, workspace, path }: FrameworkFile, { from, line }: Call): string {
  const start = symbols.find(({ name }) => name === from)?.startLine ?? 1;
  return (workspace.read(path) ?? '')
    .split('\n')
    .slice(start - 1, line)
    .join('\n');
}

export function readQuery(file: FrameworkFile, call: Call): void {
  const { name } = call;
  const access: QueryAccess | undefined = READS.test(name)
    ? 'read'
    : WRITES.test(name)
      ? 'write'
      : DELETES.test(name)
        ? 'delete'
        : undefined;
  if (!access || call.receiver.kind === 'absent' || isOwnCode(file, call)) return;
  const repository = repositoryAt(file, call);
  const found = repository ? { ...repository, args: call.args } : (ofRecord(file, call) ?? ofManager(file, call));
  if (!found) return;
  const { on, args } = found;
  if (!on) noteUnknownModel(file, call, 'TypeORM');
  else file.query(call, { on, access, isBulk: !TAKES_ROWS.test(name), ...useOf(file, name, args) });
  if (on && access === 'delete' && name !== 'remove') readUnlinks(file, call, on);
  if (on && name === 'save') readLinks(file, call, on, args[0]);
}
