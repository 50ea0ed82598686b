// What code does to a `DbSet`. Which columns it names follows from its uses of the entity's properties.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { QueryAccess } from '../../model/schema.js';
import { type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { getOrCreate } from '../../support/collections.js';
import { declaredType, foreignName, hasForeignBase, projectType, typeArgument } from '../dotnet-code/types.js';
import { chainOf, pickedBy, type Step } from './chains.js';
import { CONTEXT, entityIn } from './entities.js';

const WRITES = /^(Add|Update|Attach)(Range)?(Async)?$/;
const DELETES = /^Remove(Range)?$/;
/** What follows one of these is done to rows in memory. */
const ENDS_QUERY =
  /^(To(List|Array|Dictionary|HashSet)|AsEnumerable|(First|Single|Last)(OrDefault)?|Find|Add|Update|Remove)(Async)?$/;
const MAX_DEPTH = 4;

interface Source {
  entity: SymbolRef;
  /** The calls between the set and the value. */
  steps: Step[];
}

/** The sets that a value comes from: a context's property or `Set<T>()`, by way of variables and the project's functions. */
function sourcesOf(file: FrameworkFile, value: Traced, depth = 0): Source[] {
  const { start, steps } = chainOf(value);
  const at = steps.findLastIndex(({ name, call }) => name === 'Set' && call.args.length === 0);
  const typed = start.kind === 'member' ? start.typed : start;
  const set = steps[at];
  const entity = set ? projectType(typeArgument(set.call)) : entityIn(declaredType(file, typed), 'DbSet');
  if (entity) return [{ entity, steps: steps.slice(at + 1) }];
  const further =
    start.kind === 'either' || start.kind === 'first' ? start.parts : start.kind === 'element' ? [start.list] : [];
  const made = steps.findLastIndex(
    ({ call }) =>
      call.callee.kind === 'member' && call.callee.typed.kind === 'symbol' && call.callee.holder.kind === 'this',
  );
  const [inner, rest] =
    made < 0 ? [further, steps] : [file.resultsOf((steps[made] as Step).call), steps.slice(made + 1)];
  return (depth < MAX_DEPTH ? inner : []).flatMap((part) =>
    sourcesOf(file, part, depth + 1).map((source) => ({ ...source, steps: [...source.steps, ...rest] })),
  );
}

/** The navigations that a chain's last `Include` and its `ThenInclude`s lead through. */
function includedBy(steps: readonly Step[]): string[] {
  const from = steps.findLastIndex(({ name }) => name === 'Include');
  const isLast = /^(Then)?Include$/.test(steps.at(-1)?.name ?? '');
  return from >= 0 && isLast
    ? [
        steps
          .slice(from)
          .map(({ call }) => pickedBy(call.args[0]))
          .join('.'),
      ]
    : [];
}

function propertiesSet({ args: [setter] }: Call): string[] {
  const steps = setter?.kind === 'function' ? chainOf(setter.returns).steps : [];
  return steps.flatMap(({ call }) => pickedBy(call.args[0]) ?? []);
}

const accessOf = (name: string): QueryAccess =>
  WRITES.test(name) || name.startsWith('ExecuteUpdate')
    ? 'write'
    : DELETES.test(name) || name.startsWith('ExecuteDelete')
      ? 'delete'
      : 'read';

function isContext(file: FrameworkFile, { receiver, receiverType }: Call): boolean {
  const type = receiver.kind === 'this' ? receiver : declaredType(file, receiverType);
  const own = type.kind === 'this' ? type : projectType(type);
  return own ? hasForeignBase(file, own, CONTEXT) : CONTEXT.test(foreignName(type));
}

function entitiesGiven(file: FrameworkFile, value: Traced): SymbolRef[] {
  if (value.kind === 'either' || value.kind === 'list') return value.parts.flatMap((part) => entitiesGiven(file, part));
  const typed =
    value.kind === 'call'
      ? value.callee
      : value.kind === 'parameter'
        ? value.type
        : value.kind === 'member'
          ? declaredType(file, value.typed)
          : undefined;
  const own = projectType(typed);
  return own ? [own] : sourcesOf(file, value).map(({ entity }) => entity);
}

/** `context.Add(order)` goes by the type of what it is given. */
function readContextCall(file: FrameworkFile, call: Call): void {
  const entities = call.args.flatMap((argument) => entitiesGiven(file, argument));
  for (const model of entities) file.query(call, { on: { model }, access: accessOf(call.name) });
  const reason = `calls ${call.name} on a DbContext with an entity whose type is not known`;
  if (entities.length === 0) file.unknown({ code: 'unknown_model', line: call.line, reason, scope: 'tables' });
}

export function readQueries(file: FrameworkFile): void {
  const tracked = new Map<string, Map<string, SymbolRef>>();
  for (const call of file.calls) {
    const { name, from } = call;
    const isOwn = call.target.kind === 'symbol';
    if (!isOwn && accessOf(name) !== 'read' && isContext(file, call)) readContextCall(file, call);
    else if (
      name === 'Set' &&
      call.args.length === 0 &&
      !projectType(typeArgument(call.value)) &&
      isContext(file, call)
    )
      file.unknown({
        code: 'unknown_model',
        line: call.line,
        reason: 'takes the DbSet of a type that is not known',
        scope: 'tables',
      });
    const given = call.args.flatMap((one) => (one.kind === 'member' ? sourcesOf(file, one) : []));
    for (const { entity: model } of given) file.query({ from, line: call.line }, { on: { model }, access: 'read' });
    for (const { entity: model, steps } of call.receiver.kind === 'absent' ? [] : sourcesOf(file, call.receiver)) {
      if (steps.some((step) => ENDS_QUERY.test(step.name))) continue;
      const [access, all] = [accessOf(name), [...steps, { name, call: call.value }]];
      const writes = name.startsWith('ExecuteUpdate') ? propertiesSet(call) : undefined;
      const includes = includedBy(all);
      // One line of a query is enough to say that it reads the table.
      if (access !== 'read' || steps.length === 0 || includes.length > 0)
        file.query(call, {
          on: { model },
          access,
          includes,
          writes,
          isNarrow: writes && true,
          isBulk: name.startsWith('Execute'),
        });
      else file.explain(call);
      if (
        access === 'read' &&
        (ENDS_QUERY.test(name) || name === 'GetEnumerator') &&
        !all.some((step) => /^(AsNoTracking|Select)/.test(step.name))
      )
        getOrCreate(tracked, from, () => new Map()).set(symbolKey(model), model);
    }
  }
  // It writes whichever of the rows that were loaded have been changed.
  for (const call of file.calls.filter(({ name }) => /^SaveChanges(Async)?$/.test(name)))
    for (const model of tracked.get(call.from)?.values() ?? [])
      file.query(call, { on: { model }, access: 'write', isPossible: true });
}
