// Table accesses to edges. A definition, such as an ORM's model, `references` its table.
import { sharedFolderLength } from '../../files/paths.js';
import { Edge, Flag, KIND_MASK, NodeKind } from '../../model/edges.js';
import type { Expr } from '../../model/expr.js';
import type { DataStatement } from '../../model/schema.js';
import { computedTableReason, type TableFact, TableKey } from '../../model/tables.js';
import { basesOf, evaluate, valueOfBinding } from '../evaluate/evaluate.js';
import { optionsOf, type Value } from '../evaluate/values.js';
import { type Body, type Linking, refuel } from '../linking.js';
import { modelStatement, tableNamed } from '../wiring/data.js';

const MAX_ALIASES = 8;

/** Where several schemas have a model of one name, those nearest to the linked file are meant. */
function nearestProviders({ world, module }: Linking, key: string): { path: string; value: string }[] {
  const providers = world.providers(key);
  const nearest = Math.max(...providers.map(({ path }) => sharedFolderLength(path, module.path)));
  return providers.filter(({ path }) => sharedFolderLength(path, module.path) === nearest);
}

const nearestValues = (linking: Linking, key: string): string[] => [
  ...new Set(nearestProviders(linking, key).map(({ value }) => value)),
];

/** Naming a relation is also a use of the field that declares it. */
function tablesOfModel(linking: Linking, path: string, { from, line }: TableFact): string[] {
  const [first = '', ...relations] = path.split('.');
  let models = [first];
  for (const [at, field] of relations.entries()) {
    for (const model of at === relations.length - 1 ? models : [])
      for (const { path, value: symbol } of nearestProviders(linking, TableKey.field(`${model}.${field}`)))
        linking.edges.push({ from, to: { path, symbol }, bits: Edge.references, line });
    models = models.flatMap((model) => nearestValues(linking, TableKey.relation(`${model}.${field}`)));
  }
  return models.flatMap((model) => nearestValues(linking, TableKey.model(model)));
}

function constantText({ world }: Linking, holder: Value, member = ''): string[] {
  if (holder.kind !== 'symbol') return [];
  const providers = world.providers(TableKey.constant(holder.symbol.name + member));
  return providers.filter(({ path }) => path === holder.module.path).map(({ value }) => value);
}

function tablesOfValue(linking: Linking, value: Value, aliases: number): string[] {
  return optionsOf(value).flatMap((option) => {
    if ((option.kind !== 'symbol' && option.kind !== 'instance') || aliases > MAX_ALIASES) return [];
    const { module, symbol } = option;
    if (symbol.table) return [symbol.table];
    if (symbol.kind === 'class')
      return basesOf(linking, option).flatMap((base) => tablesOfValue(linking, base, aliases + 1));
    const named = constantText(linking, option);
    return named.length > 0 || !symbol.value
      ? named
      : tablesOfValue(linking, evaluate(linking, module, symbol.value), aliases + 1);
  });
}

function tablesOfDefinition(linking: Linking, definition: Expr): string[] {
  refuel(linking);
  const { module } = linking;
  const tables = tablesOfValue(linking, evaluate(linking, module, definition), 0);
  if (tables.length > 0 || definition[0] !== 'member') return tables;
  return constantText(linking, evaluate(linking, module, definition[1]), `.${definition[2]}`);
}

function hasName(linking: Linking, { value, nameHas }: NonNullable<TableFact['receiver']>): boolean {
  refuel(linking);
  return optionsOf(valueOfBinding(linking, evaluate(linking, linking.module, value))).some((option) => {
    if (option.kind === 'external') return `${option.name} ${option.members[0]}`.toLowerCase().includes(nameHas);
    return option.kind === 'instance' && option.symbol.name.toLowerCase().includes(nameHas);
  });
}

const MODEL_PREFIX = TableKey.model('');

function tablesOf(linking: Linking, fact: TableFact): string[] {
  const { table } = fact;
  if ('passed' in table) return [];
  if ('name' in table) return [table.name];
  if ('definition' in table) return tablesOfDefinition(linking, table.definition);
  const isModel = table.key.startsWith(MODEL_PREFIX);
  return isModel
    ? tablesOfModel(linking, table.key.slice(MODEL_PREFIX.length), fact)
    : nearestValues(linking, table.key);
}

/** What the other files' models have a say in: columns, and what a delete brings with it. */
function statementsOf(linking: Linking, fact: TableFact, table: string): DataStatement[] {
  const { from, line, access, structural, deletes, columns, cascade } = fact;
  const verb = structural ? 'alter' : deletes ? 'delete' : access;
  const statements: DataStatement[] = [];
  if (columns || verb === 'write' || verb === 'delete')
    statements.push({ kind: 'query', from, line, ...columns, on: { table }, access: verb, hasEdge: true });
  if (cascade) statements.push({ kind: 'cascade', table, ...cascade, parent: tableNamed(linking, cascade.parent) });
  return statements;
}

export function linkTables(linking: Linking, { tables: facts, models = [] }: Body): DataStatement[] {
  const { edges, module } = linking;
  const statements = models.map((model) => modelStatement(linking, model));
  const add = (from: string, line: number, bits: number, name: string): void => {
    edges.push({ from, to: { named: NodeKind.table, name }, bits, line });
  };
  for (const { to, line } of edges.filter((edge) => (edge.bits & KIND_MASK) === Edge.contains)) {
    const symbol = 'symbol' in to ? module.symbols.get(to.symbol) : undefined;
    if (symbol?.table) add(symbol.name, line, Edge.references, tableNamed(linking, symbol.table));
  }
  for (const fact of facts) {
    const { from, line, access, table, structural, tentative, receiver, columns, deletes } = fact;
    const names = tablesOf(linking, fact);
    if (receiver && names.length > 0 && !hasName(linking, receiver)) continue;
    const kind = access === 'write' ? Edge.writes_table : Edge.reads_table;
    for (const name of names.map((written) => tableNamed(linking, written))) {
      const flags = (structural ? Flag.structural : 0) | (columns?.isNarrow || deletes ? Flag.narrow : 0);
      if (!fact.isMention) add(from, line, kind | flags, name);
      statements.push(...statementsOf(linking, fact, name));
    }
    if (names.length > 0 || tentative || 'passed' in table) continue;
    const reason =
      'key' in table ? 'uses a model that no schema in the project declares' : computedTableReason(access === 'read');
    linking.unknowns.push({ code: 'key' in table ? 'unknown_model' : 'computed_table', line, reason, scope: 'tables' });
  }
  return statements;
}
