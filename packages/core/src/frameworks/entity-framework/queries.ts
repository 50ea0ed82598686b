// What code does to a `DbSet`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { QueryAccess } from '../../model/schema.js';
import { type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { getOrCreate } from '../../support/collections.js';
import { declaredType, foreignName, hasForeignBase, projectType, typeArgument } from '../dotnet-code/types.js';
import { chainOf, namedIn, pickedBy, type Step } from './chains.js';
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

/** The properties that `new Order { … }` sets, where it is among the arguments. */
const propertiesGiven = ({ args }: Call): string[] =>
  args.flatMap((one) =>
    one.kind === 'call' && one.keywords.kind === 'object' ? one.keywords.entries.map(([name]) => name) : [],
  );

/** After these, a lambda is no longer given the entity. */
const RESHAPES = /^(Select(Many)?|Group(By|Join)|Join)$/;

function readStep(file: FrameworkFile, call: Call, { entity: model, steps }: Source): void {
  const { name } = call;
  const access = accessOf(name);
  const isSetting = name.startsWith('ExecuteUpdate');
  const includes = includedBy([...steps, { name, call: call.value }]);
  const namesColumns =
    access === 'read' && !name.endsWith('Include') && !steps.some((step) => RESHAPES.test(step.name));
  const reads = namesColumns ? call.args.flatMap(namedIn) : [];
  // The first step is enough to say that a query reads the table.
  if (access === 'read' && steps.length > 0 && includes.length + reads.length === 0) file.explain(call);
  else {
    const writes = isSetting ? propertiesSet(call) : access === 'write' ? propertiesGiven(call) : [];
    file.query(call, {
      on: { model },
      access,
      reads,
      writes,
      includes,
      isNarrow: isSetting,
      isBulk: name.startsWith('Execute'),
    });
  }
}

const loadsTracked = ({ name }: Call, { steps }: Source): boolean =>
  accessOf(name) === 'read' &&
  (ENDS_QUERY.test(name) || name === 'GetEnumerator') &&
  !steps.some((step) => step.name.startsWith('AsNoTracking') || RESHAPES.test(step.name));

export function readQueries(file: FrameworkFile): void {
  const tracked = new Map<string, Map<string, SymbolRef>>();
  for (const call of file.calls) {
    const { name, from, line } = call;
    const isOfAnyType = name === 'Set' && call.args.length === 0 && !projectType(typeArgument(call.value));
    if (accessOf(name) !== 'read' && call.target.kind !== 'symbol' && isContext(file, call))
      readContextCall(file, call);
    else if (isOfAnyType && isContext(file, call))
      file.unknown({
        code: 'unknown_model',
        line,
        reason: 'takes the DbSet of a type that is not known',
        scope: 'tables',
      });
    const given = call.args.flatMap((one) => (one.kind === 'member' ? sourcesOf(file, one) : []));
    for (const { entity: model } of given) file.query({ from, line }, { on: { model }, access: 'read' });
    for (const source of sourcesOf(file, call.receiver)) {
      if (source.steps.some((step) => ENDS_QUERY.test(step.name))) continue;
      readStep(file, call, source);
      if (loadsTracked(call, source))
        getOrCreate(tracked, from, () => new Map()).set(symbolKey(source.entity), source.entity);
    }
  }
  // It writes whichever of the rows that were loaded have been changed.
  for (const call of file.calls.filter(({ name }) => /^SaveChanges(Async)?$/.test(name)))
    for (const model of tracked.get(call.from)?.values() ?? [])
      file.query(call, { on: { model }, access: 'write', isPossible: true });
}
