// All the models of a project, with what they inherit and what leads to them.

import { sharedFolderLength } from '../../../files/paths.js';
import {
  type ModelField,
  type ModelRef,
  type ModelRelation,
  plainSpelling,
  underscore,
} from '../../../model/schema.js';
import { symbolKey } from '../../../model/traced.js';
import { getOrCreate, pushTo } from '../../../support/collections.js';
import type { Placed } from '../placed.js';

export interface Field extends ModelField {
  column: string;
  table: string;
  /** The model that declares it. */
  home: Placed<'model'>;
}

export interface Relation extends Pick<ModelRelation, 'column' | 'onDelete' | 'definesKey' | 'cascades'> {
  to: Entity;
  through?: Entity;
  /** What has the `column`. */
  holder?: Entity;
}

/** A table, as one model or all of them know it. Fields and relations are by their names in lower case. */
export interface Entity {
  table: string;
  fields: Map<string, Field>;
  relations: Map<string, Relation>;
  /** The other tables that hold a part of each row, as a base model's does. */
  parents: Entity[];
  softDelete?: string;
}

export interface Schema {
  /** Each model that has a table. */
  entities: Map<Placed<'model'>, Entity>;
  /** `from` is the file that refers to it. */
  ofModel(model: ModelRef, from: string): Entity[];
  ofTable(table: string): Entity;
  /** Whether it takes a query to make this a model. */
  isTentative(model: ModelRef): boolean;
  /** What a value of this name probably is. */
  guess(name: string, from: string): Relation[];
}

function nearest<Item extends { file: string }>(items: readonly Item[], from: string): Item[] {
  const longest = Math.max(...items.map(({ file }) => sharedFolderLength(file, from)));
  return items.filter(({ file }) => sharedFolderLength(file, from) === longest);
}

const emptyEntity = (table: string): Entity => ({ table, fields: new Map(), relations: new Map(), parents: [] });

/** `queried` are the models that some query surely accesses. */
export function schemaOf(facts: readonly Placed<'model'>[], queried: readonly ModelRef[]): Schema {
  const models = facts.filter(({ addsTo }) => !addsTo);
  const bySymbol = new Map<string, Placed<'model'>[]>();
  const byName = new Map<string, Placed<'model'>[]>();
  for (const model of models) {
    pushTo(bySymbol, symbolKey({ path: model.file, symbol: model.from }), model);
    const names = [model.from.slice(model.from.lastIndexOf('.') + 1), ...(model.aliases ?? [])];
    for (const name of new Set(names.map(plainSpelling))) pushTo(byName, name, model);
  }
  const find = (model: ModelRef, from: string): Placed<'model'>[] =>
    typeof model === 'string'
      ? nearest(byName.get(plainSpelling(model)) ?? [], from)
      : (bySymbol.get(symbolKey(model)) ?? []);
  const additions = new Map<Placed<'model'>, Placed<'model'>[]>();
  for (const fact of facts)
    for (const model of fact.addsTo ? find(fact.addsTo, fact.file) : []) pushTo(additions, model, fact);
  /** The model, its bases and theirs, nearest first, and then what is added to those. */
  const lineOf = (model: Placed<'model'>): Placed<'model'>[] => {
    const line = new Set([model]);
    for (const heir of line)
      for (const base of heir.bases ?? []) for (const one of find(base, heir.file)) line.add(one);
    return [...line, ...[...line].flatMap((one) => additions.get(one) ?? [])];
  };

  const declaredAs = (model: ModelRef): Placed<'model'>[] => (typeof model === 'string' ? [] : find(model, ''));
  const remapsOf = (model: Placed<'model'>): Map<string, string | null> =>
    new Map(lineOf(model).flatMap(({ remaps = {} }) => Object.entries(remaps)));
  const isConfirmed = (model: Placed<'model'>): boolean =>
    !model.isTentative || (additions.get(model) ?? []).some(({ tableRank }) => tableRank !== undefined);
  const real = new Set([...models.filter(isConfirmed), ...queried.flatMap(declaredAs)]);
  for (const model of real) {
    const remaps = remapsOf(model);
    for (const { name, to } of lineOf(model).flatMap(({ relations = [] }) => relations))
      for (const other of remaps.get(name) === null ? [] : declaredAs(to)) real.add(other);
  }

  const entities = new Map<Placed<'model'>, Entity>();
  for (const model of models.filter((one) => real.has(one))) {
    const named = lineOf(model).filter((one) => one.table);
    const table = named.sort((a, b) => (b.tableRank ?? 0) - (a.tableRank ?? 0))[0]?.table;
    if (table) entities.set(model, emptyEntity(table));
  }
  const ofModel: Schema['ofModel'] = (model, from) => find(model, from).flatMap((one) => entities.get(one) ?? []);
  const tables = new Map<string, Entity>();
  const ofTable: Schema['ofTable'] = (table) => getOrCreate(tables, table, () => emptyEntity(table));
  const byRelation = new Map<string, (Relation & { file: string })[]>();
  const relate = (entity: Entity, name: string, relation: Relation, file: string): void => {
    for (const { relations } of [entity, ofTable(entity.table)])
      getOrCreate(relations, name.toLowerCase(), () => relation);
    pushTo(byRelation, plainSpelling(name), { ...relation, file });
  };

  for (const [model, entity] of entities) {
    const line = lineOf(model);
    const remaps = remapsOf(model);
    const owners = model.copiesBases ? [] : line;
    entity.parents = owners.flatMap((base) =>
      base.table && base.table !== entity.table ? (entities.get(base) ?? []) : [],
    );
    entity.softDelete = line.find((one) => one.softDelete)?.softDelete;
    const isUnderscored = line.find((one) => one.table)?.isUnderscored;
    for (const home of line) {
      const owner = owners.findLast((base) => base.table && lineOf(base).includes(home));
      for (const written of home.fields) {
        if (remaps.get(written.name) === null) continue;
        const column =
          remaps.get(written.name) ?? written.column ?? (isUnderscored ? underscore(written.name) : written.name);
        const field = { ...written, column, table: owner?.table ?? entity.table, home };
        for (const { fields } of [entity, ofTable(field.table)])
          getOrCreate(fields, field.name.toLowerCase(), () => field);
      }
    }
    for (const home of line) {
      for (const { name, reverse, to, through: between, ...traits } of home.relations ?? []) {
        traits.column &&= entity.fields.get(traits.column.toLowerCase())?.column ?? traits.column;
        const through = between && ('table' in between ? ofTable(between.table) : ofModel(between.model, home.file)[0]);
        for (const other of ofModel(to, home.file)) {
          relate(entity, name, { ...traits, to: other, through, holder: entity }, home.file);
          if (reverse) relate(other, reverse, { to: entity, through }, home.file);
        }
      }
    }
  }
  // A column is known by its own name too, unless a field has that.
  for (const { fields } of [...entities.values(), ...tables.values()])
    for (const field of [...fields.values()]) getOrCreate(fields, field.column.toLowerCase(), () => field);

  function guess(name: string, from: string): Relation[] {
    const named = ofModel(name, from).map((to) => ({ to }));
    return named.length > 0 ? named : nearest(byRelation.get(plainSpelling(name)) ?? [], from);
  }
  const isTentative = (model: ModelRef): boolean => declaredAs(model).some((one) => one.isTentative);
  return { entities, ofModel, ofTable, isTentative, guess };
}
