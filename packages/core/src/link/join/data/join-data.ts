// From models and queries to the edges of tables and columns.

import { Edge, Flag, NodeKind } from '../../../model/edges.js';
import { columnName, type ModelRef } from '../../../model/schema.js';
import type { SymbolRef } from '../../../model/traced.js';
import { getOrCreate } from '../../../support/collections.js';
import type { AddEdge, Answerer, Placed, Prepare } from '../placed.js';
import { cascadesOf } from './cascades.js';
import { type Entity, type Relation, type Schema, schemaOf } from './schema.js';

interface Joining {
  schema: Schema;
  /** By table, then by name in lower case: the spelling of each column that is known. */
  columns: Map<string, Map<string, string>>;
  /** The columns that a model or a statement declares, by `columnName` in lower case. */
  declared: Set<string>;
  add: AddEdge;
}

/** Adds edges from one place. */
interface Site {
  table(table: string, bits: number): void;
  column(table: string, column: string, bits: number): void;
}

const spelled = ({ columns }: Joining, table: string, column: string): string =>
  getOrCreate(
    getOrCreate(columns, table, () => new Map<string, string>()),
    column.toLowerCase(),
    () => column,
  );

function siteAt(joining: Joining, from: SymbolRef, line: number, flags = 0): Site {
  return {
    table: (name, bits) => joining.add(from, { named: NodeKind.table, name }, bits | flags, line),
    column(table, column, bits) {
      const name = columnName(table, spelled(joining, table, column));
      joining.add(from, { named: NodeKind.column, name }, bits | flags, line);
    },
  };
}

function declare(joining: Joining, table: string, column: string): void {
  joining.declared.add(columnName(table, spelled(joining, table, column)).toLowerCase());
}

function joinModel(joining: Joining, model: Placed<'model'>, entity: Entity): void {
  const { file: path, from, line } = model;
  siteAt(joining, { path, symbol: from }, line).table(entity.table, Edge.references);
  for (const { table, column, home, symbol = home.from, line: at = home.line } of new Set(entity.fields.values()))
    siteAt(joining, { path: home.file, symbol }, at).column(table, column, Edge.references);
  for (const { through } of entity.relations.values())
    if (through?.fields.size === 0) siteAt(joining, { path, symbol: from }, line).table(through.table, Edge.references);
  for (const constraint of model.constraints ?? []) {
    const site = siteAt(joining, { path, symbol: from }, constraint.line);
    for (const name of constraint.names) useName(joining, site, entity, name, Edge.constrains);
  }
}

/** A query reads the tables that it passes through, and the keys that join them. */
function pass(site: Site, start: Entity, names: readonly string[], flags: number): Entity | undefined {
  let entity = start;
  for (const [at, name] of names.entries()) {
    const relation = entity.relations.get(name.toLowerCase());
    if (!relation) return undefined;
    if (relation.column) site.column(entity.table, relation.column, Edge.reads_column);
    if (relation.through) site.table(relation.through.table, Edge.reads_table | Flag.narrow);
    entity = relation.to;
    site.table(entity.table, Edge.reads_table | (at < names.length - 1 ? Flag.narrow : flags));
  }
  return entity;
}

function useName(joining: Joining, site: Site, start: Entity, path: string, bits: number, undeclared?: string): void {
  const steps = path.split('.');
  // What follows a field is a part of its value or a kind of comparison, as in `createdAt.year`.
  let [entity, at] = [start, 0];
  for (; at < steps.length - 1 && entity.relations.has((steps[at] as string).toLowerCase()); at++)
    entity = pass(site, entity, steps.slice(at, at + 1), Flag.narrow) ?? entity;
  const name = (steps[at] as string).toLowerCase();
  const field = entity.fields.get(name);
  const key = entity.relations.get(name)?.column;
  const { table } = entity;
  if (field) site.column(field.table, field.column, bits);
  else if (key) site.column(table, key, bits);
  else if (joining.declared.has(columnName(table, name).toLowerCase())) site.column(table, name, bits);
  else if (entity.relations.has(name) && bits === Edge.reads_column) pass(site, entity, [name], Flag.narrow);
  else if (undeclared === 'exact' || (undeclared && entity.fields.size === 0))
    site.column(table, steps[at] as string, bits | (undeclared === 'exact' ? 0 : Flag.possible));
}

/** What a query accesses, each with the relation that it came there by. */
function targetsOf({ schema }: Joining, { on, via = [], file }: Placed<'query'>): Relation[] {
  const entities = 'model' in on ? schema.ofModel(on.model, file) : 'table' in on ? [schema.ofTable(on.table)] : [];
  const starts: Relation[] = 'guess' in on ? schema.guess(on.guess, file) : entities.map((to) => ({ to }));
  return via.reduce((found, name) => found.flatMap(({ to }) => to.relations.get(name.toLowerCase()) ?? []), starts);
}

function joinQuery(joining: Joining, query: Placed<'query'>, cascades: ReturnType<typeof cascadesOf>): void {
  const { file: path, from: symbol, line, access, isNarrow, hasEdge, undeclared } = query;
  const doubt = query.isPossible || 'guess' in query.on ? Flag.possible : 0;
  const site = siteAt(joining, { path, symbol }, line, doubt | (isStructural(query) ? Flag.structural : 0));
  for (const { to: entity, through, holder, column: key } of targetsOf(joining, query)) {
    if (access === 'link' && holder && key) {
      site.table(holder.table, Edge.writes_table | Flag.narrow);
      site.column(holder.table, key, Edge.writes_column);
      continue;
    }
    if (through) site.table(through.table, (access === 'link' ? Edge.writes_table : Edge.reads_table) | Flag.narrow);
    if (through && access === 'link') continue;
    const narrow = isNarrow || access === 'delete' || access === 'link' ? Flag.narrow : 0;
    if (!hasEdge && !query.onlyNames)
      site.table(entity.table, (access === 'read' ? Edge.reads_table : Edge.writes_table) | narrow);
    const use = (names: readonly string[] = [], bits: number): void => {
      for (const name of names) useName(joining, site, entity, name, bits, isStructural(query) ? 'exact' : undeclared);
    };
    use(query.reads, Edge.reads_column);
    use(query.writes, Edge.writes_column);
    use(query.drops, Edge.writes_column | Flag.drops);
    use(query.constrains, Edge.constrains);
    for (const included of query.includes ?? []) pass(site, entity, included.split('.'), 0);
    if (access === 'delete' && entity.softDelete && !query.isForced) {
      use([entity.softDelete], Edge.writes_column);
      continue;
    }
    for (const cascade of access === 'write' || access === 'delete' ? cascades(entity.table, access) : []) {
      site.table(
        cascade.table,
        Edge.writes_table | Flag.cascade | (cascade.access === 'delete' || cascade.column ? Flag.narrow : 0),
      );
      if (cascade.access === 'write' && cascade.column)
        site.column(cascade.table, cascade.column, Edge.writes_column | Flag.cascade);
    }
  }
}

/** A bare name in a join is given to each of its tables. Where one of them declares it, it is no new column of the rest. */
function settleShared({ schema, declared }: Joining, queries: readonly Placed<'query'>[]): Placed<'query'>[] {
  const keyOf = ({ file, from }: Placed<'query'>, name: string): string => `${file}#${from} ${name.toLowerCase()}`;
  const owned = new Set<string>();
  for (const query of queries) {
    const { on, undeclared, reads = [] } = query;
    if (undeclared !== 'possible' || !('table' in on)) continue;
    const has = (name: string): boolean =>
      declared.has(columnName(on.table, name).toLowerCase()) || schema.ofTable(on.table).fields.has(name.toLowerCase());
    for (const name of reads.filter(has)) owned.add(keyOf(query, name));
  }
  return queries.flatMap((query) => {
    const { undeclared, reads = [] } = query;
    const known = undeclared === 'possible' ? reads.filter((name) => owned.has(keyOf(query, name))) : [];
    if (known.length === 0) return [query];
    const rest = reads.filter((name) => !known.includes(name));
    return [
      { ...query, reads: rest },
      { ...query, reads: known, undeclared: undefined },
    ];
  });
}

export const queriesAmong = (asked: readonly Placed[]): Placed<'query'>[] =>
  asked.filter((one) => one.kind === 'query');
export const isStructural = ({ access }: Placed<'query'>): boolean => access === 'create' || access === 'alter';
const mayNameNewColumns = (query: Placed<'query'>): boolean => isStructural(query) || query.undeclared !== undefined;
const surelyQueried = (queries: readonly Placed<'query'>[]): ModelRef[] =>
  queries.flatMap(({ on, isPossible }) => ('model' in on && !isPossible ? [on.model] : []));

function remembered(cascadesFrom: ReturnType<typeof cascadesOf>): typeof cascadesFrom {
  const known = new Map<string, ReturnType<typeof cascadesFrom>>();
  return (table, access) => getOrCreate(known, `${access} ${table}`, () => cascadesFrom(table, access));
}

/** What one file's queries tell of the schema: that a class is a model, that a column is there, and its spelling. */
function bearingOf({ schema, declared }: Joining, queries: readonly Placed<'query'>[]): string {
  const models = surelyQueried(queries).filter(schema.isTentative);
  const columns = queries.filter(mayNameNewColumns).flatMap((query): unknown[] => {
    const { on, via, undeclared, reads = [], writes = [], drops = [], constrains = [] } = query;
    const names = [...reads, ...writes, ...drops, ...constrains];
    if (isStructural(query)) return [[on, via, writes, names]];
    const isNew = (name: string): boolean =>
      !('table' in on) || via !== undefined || !declared.has(columnName(on.table, name).toLowerCase());
    return names.filter(isNew).map((name) => [on, via, undeclared, query.access, name]);
  });
  return [...new Set([...models, ...columns].map((part) => JSON.stringify(part)))].join();
}

function answererFor(known: Joining, keys: readonly Placed<'cascade'>[]): Answerer {
  const { schema } = known;
  const [all, ofDatabase] = [remembered(cascadesOf(schema, keys)), remembered(cascadesOf(schema, keys, true))];
  return {
    answer(asked, add) {
      const joining = { ...known, add };
      for (const query of settleShared(joining, queriesAmong(asked)))
        joinQuery(joining, query, query.isBulk || query.hasEdge ? ofDatabase : all);
    },
    bearing: (asked) => bearingOf(known, queriesAmong(asked)),
  };
}

const addNothing: AddEdge = () => undefined;

export const joinData: Prepare = (statements, allAsked, add) => {
  const queries = queriesAmong(allAsked());
  const schema = schemaOf(
    statements.filter((statement) => statement.kind === 'model'),
    surelyQueried(queries),
  );
  const joining: Joining = { schema, columns: new Map(), declared: new Set(), add };
  for (const { fields } of schema.entities.values())
    for (const { table, column } of fields.values()) declare(joining, table, column);
  for (const { on, writes = [] } of queries.filter(isStructural))
    if ('table' in on) for (const name of writes) declare(joining, on.table, name);
  for (const [model, entity] of schema.entities) joinModel(joining, model, entity);
  // Every spelling is settled here, so that one file's queries give the same edges whenever they are joined.
  const keys = statements.filter((statement) => statement.kind === 'cascade');
  for (const { table, relations } of schema.entities.values())
    for (const { column } of relations.values()) if (column) spelled(joining, table, column);
  for (const { table, column } of keys) if (column) spelled(joining, table, column);
  const answerer = answererFor({ ...joining, add: addNothing }, keys);
  answerer.answer(queries.filter(mayNameNewColumns), addNothing);
  return answerer;
};
