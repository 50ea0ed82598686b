// Which entity a value is about: a class, a repository or a row.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import type { Given, SymbolRef, Traced, TracedCall, Tracer } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { foreignName } from '../containers/values.js';
import { asWritten, typesOf } from '../model-values/notes.js';
import { firstOf, nameOf, receiverOf } from '../model-values/values.js';
import { isEntity, projectBasesOf } from './entities.js';
import { TOPIC, TYPEORM } from './names.js';

export type Subject = Query<Given>['on'];

const MAX_HOPS = 6;
const GIVES_ROWS = /^(find\w*|create|save|preload|merge)$/;
const PASSES_ROWS = /^(filter|find|slice|at|pop|shift|concat)$/;

const isSchema = (value: Traced): boolean => value.kind === 'call' && nameOf(value) === 'EntitySchema';

/** An entity's class or schema. */
export function entityIn(tracer: Tracer, value: Traced | undefined): Subject | undefined {
  if (!value || !/^(symbol|member|either)$/.test(value.kind)) return undefined;
  return firstOf(tracer, value, (one) =>
    one.kind === 'symbol' && (isEntity(tracer, one) || isSchema(tracer.settle(one))) ? { model: one } : undefined,
  );
}

/** Where TypeORM takes a string for an entity, it is the entity's name or its table's. */
export function entityOrName(tracer: Tracer, value: Traced | undefined): Subject | undefined {
  const isClassName = value?.kind === 'member' && value.name === 'name';
  const entity = entityIn(tracer, isClassName ? value.holder : value);
  const text = entity ? undefined : tracer.text(value);
  if (text === undefined || !/^[\w.]+$/.test(text)) return entity;
  return /^[A-Z]/.test(text) ? { model: text } : { table: text };
}

function classOf(value: Traced): SymbolRef | undefined {
  const type = value.kind === 'parameter' ? value.type : value.kind === 'call' ? value.callee : value;
  const isObject = type.kind === 'instance' || type.kind === 'this' || (type.kind === 'symbol' && type !== value);
  return isObject ? { path: type.path, symbol: type.symbol } : undefined;
}

export const hasBase = (tracer: Tracer, type: SymbolRef, names: RegExp): boolean =>
  tracer.ancestors(type).some((base) => names.test(foreignName(base, TYPEORM) ?? ''));

/** The entity that a class gives to its bases, as in `extends Repository<User>`. */
function entityOfHeritage(tracer: Tracer, type: SymbolRef): Subject | undefined {
  const notes = [type, ...projectBasesOf(tracer, type)].flatMap((one) =>
    typesOf(tracer, TOPIC, { ...one, kind: 'symbol' }),
  );
  return firstDefined(notes, ({ args }) => entityIn(tracer, args[0]));
}

/** A repository, whose entity may not be known. */
export interface Repository {
  on?: Subject;
}

const ofClass = (tracer: Tracer, type: SymbolRef | undefined): Repository | undefined =>
  type && hasBase(tracer, type, /Repository$/) ? { on: entityOfHeritage(tracer, type) } : undefined;

function ofCall(tracer: Tracer, call: TracedCall, hops: number): Repository | undefined {
  const [name, [first]] = [nameOf(call), call.args];
  if (!first) return undefined;
  if (/^get(Tree|Mongo)?Repository(Token)?$/.test(name) && !tracer.isFunction(call.callee))
    return { on: entityOrName(tracer, first) };
  if (name === 'getCustomRepository') return (first.kind === 'symbol' && ofClass(tracer, first)) || {};
  if (name === 'extend') return repositoryOf(tracer, receiverOf(call), hops + 1);
  if (name === 'withRepository' || nameOf(first) === 'getRepositoryToken') return repositoryOf(tracer, first, hops + 1);
  // A container's `get(UserRepository)`.
  return /^(get|resolve)$/.test(name) && first.kind === 'symbol' ? ofClass(tracer, first) : undefined;
}

/** What a value of a type such as `Repository<User>` is about, if it has a type of that name from TypeORM. */
export function byType(tracer: Tracer, value: Traced, names: RegExp): Repository | undefined {
  const notes = typesOf(tracer, TOPIC, value).filter(({ callee }) =>
    callee.kind === 'symbol' ? hasBase(tracer, callee, names) : names.test(foreignName(callee, TYPEORM) ?? ''),
  );
  const entityOf = ({ callee, args: [first] }: TracedCall): Subject | undefined =>
    entityOrName(tracer, first) ??
    (callee.kind === 'symbol'
      ? entityOfHeritage(tracer, callee)
      : first?.kind === 'symbol'
        ? { model: first.symbol }
        : undefined);
  return notes.length > 0 ? { on: firstDefined(notes, entityOf) } : undefined;
}

export function repositoryOf(tracer: Tracer, value: Traced | undefined, hops = 0): Repository | undefined {
  if (!value || hops > MAX_HOPS) return undefined;
  let vague: Repository | undefined;
  const known = firstOf(tracer, value, (one) => {
    const found =
      (one.kind === 'call' ? ofCall(tracer, one, hops) : undefined) ??
      ofClass(tracer, classOf(one)) ??
      byType(tracer, one, /Repository$/);
    vague ??= found;
    return found?.on && found;
  });
  if (known || value.kind !== 'member' || value.holder.kind !== 'this') return known ?? vague;
  // A base class that serves any entity is told which by its heir.
  const isInherited = vague || (value.name === 'repository' && ofClass(tracer, value.holder));
  return isInherited ? { on: entityOfHeritage(tracer, value.holder) } : undefined;
}

function rowIn(tracer: Tracer, value: Traced | undefined, hops = 0): Subject | undefined {
  if (!value || hops > MAX_HOPS) return undefined;
  const within = (part: Traced | undefined): Subject | undefined => rowIn(tracer, part, hops + 1);
  return firstOf(tracer, value, (one) => {
    const type = classOf(one);
    if (type && isEntity(tracer, type)) return { model: type };
    if (one.kind === 'element') return within(one.list);
    if (one.kind === 'list') return firstDefined(one.parts.slice(0, 3), within);
    if (one.kind !== 'call') return undefined;
    const [name, receiver, [first]] = [nameOf(one), receiverOf(one), one.args];
    if (name === 'map' && first?.kind === 'function') return within(first.returns);
    const made = GIVES_ROWS.test(name)
      ? (entityIn(tracer, first) ?? entityIn(tracer, receiver) ?? repositoryOf(tracer, receiver)?.on)
      : undefined;
    return made ?? (name === 'save' ? within(first) : PASSES_ROWS.test(name) ? within(receiver) : undefined);
  });
}

/** The entity of the rows that a call is made on or is given. Where no type tells, their name may. */
export function rowsOf(file: FrameworkFile, call: Call, part: 'receiver' | 'argument'): Subject | undefined {
  const { typed, name } = asWritten(file, TOPIC, call, part);
  const known = rowIn(file, typed) ?? rowIn(file, part === 'receiver' ? call.receiver : call.args[0]);
  const guess = name.replace(/^(new|updated|existing|saved|created)(?=[A-Z])|To[A-Z]\w+$/g, '');
  return known ?? (guess ? { guess } : undefined);
}
