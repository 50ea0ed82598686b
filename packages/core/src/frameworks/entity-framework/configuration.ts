// The fluent configuration of entities, in `OnModelCreating` and in `IEntityTypeConfiguration<T>`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import type { SymbolRef, Traced } from '../../model/traced.js';
import { keywordOf, projectType, typeArgument } from '../dotnet-code/types.js';
import { chainOf, pickedBy, type Step } from './chains.js';
import { classHeldBy, entityIn, ownedFields, Rank } from './entities.js';

const keyOf = (value: Traced): string =>
  value.kind === 'parameter' ? `${value.owner} ${value.position}` : value.kind === 'call' ? value.id : '';

/** The entity of each builder: the result of `Entity<T>()`, its lambda's parameter, or a parameter of that type. */
function buildersIn(file: FrameworkFile): Map<string, SymbolRef> {
  const builders = new Map<string, SymbolRef>();
  for (const call of file.calls) {
    const isEntity = call.name === 'Entity';
    if (!isEntity && !/^(To(Table|View)|Property|Ignore|Owns\w+|ComplexProperty|Has\w+)$/.test(call.name)) continue;
    const entity = isEntity ? projectType(typeArgument(call.value)) : entityIn(call.receiverType, 'EntityTypeBuilder');
    if (!entity) continue;
    builders.set(keyOf(isEntity ? call.value : call.receiver), entity);
    const [build] = call.args;
    if (isEntity && build?.kind === 'function') builders.set(`${build.id} 0`, entity);
  }
  builders.delete('');
  return builders;
}

type Addition = Partial<Omit<ModelFact, keyof CodePlace>>;

/** `steps` lead from the entity's builder to the call. */
function additionOf(file: FrameworkFile, entity: SymbolRef, call: Call, steps: readonly Step[]): Addition | undefined {
  const first = call.args[0] ?? keywordOf(call.value, 'name');
  const name = pickedBy(first);
  const isOnOwned = steps.slice(0, -1).some((step) => step.name.startsWith('Owns') && step.call.args.length === 1);
  if (call.name === 'Entity') return {};
  if (isOnOwned) return undefined;
  if (/^To(Table|View)$/.test(call.name)) return { table: file.text(first) };
  if (call.name === 'HasColumnName') {
    const [property, column] = [
      pickedBy(steps.findLast((step) => step.name === 'Property')?.call.args[0]),
      file.text(first),
    ];
    return property && column ? { remaps: { [property]: column } } : undefined;
  }
  if (!name) return undefined;
  if (call.name === 'Ignore') return { remaps: { [name]: null } };
  const member = file.members(entity, { withFields: true }).get(name);
  const held = member && classHeldBy(file, member);
  // A private field, a property without a setter, or one that only the model has.
  if (call.name === 'Property') return { fields: [{ name }] };
  if (!held || !/^(OwnsOne|ComplexProperty)$/.test(call.name)) return undefined;
  return { remaps: { [name]: null }, fields: ownedFields(file, name, held) };
}

export function readConfiguration(file: FrameworkFile, isUnderscored: boolean): void {
  const builders = buildersIn(file);
  for (const call of builders.size > 0 ? file.calls : []) {
    const { start, steps } = chainOf(call.value);
    const entity = [start, ...steps.map((step) => step.call)].map((one) => builders.get(keyOf(one))).findLast(Boolean);
    if (!entity) continue;
    file.explain(call);
    const addition = additionOf(file, entity, call, steps);
    if (!addition) continue;
    file.model(call, { fields: [], isUnderscored, ...addition, addsTo: entity, tableRank: Rank.configuration });
    // What is said here decides the entity's table and columns.
    file.use(
      { path: entity.path, from: entity.symbol, line: 0 },
      { path: file.path, symbol: call.from },
      { isPossible: true },
    );
  }
}
