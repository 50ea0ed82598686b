// What the project's files say of their models, as one file asks for it.

import { sharedFolderLength } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { plainSpelling } from '../../model/schema.js';
import { withoutSchema } from '../../model/tables.js';
import type { SymbolRef } from '../../model/traced.js';
import { snakeCase } from '../source-text/names.js';
import { type ForeignKey, Key, type Relationship, type Summary } from './notes.js';

export type Model = Summary & SymbolRef;

const allNamed = ({ workspace }: FrameworkFile, name: string): Model[] =>
  workspace.memo(Key.model(name), () =>
    workspace.providers(Key.model(name)).map(({ path, value }) => ({ ...(JSON.parse(value) as Summary), path })),
  );

export const modelAt = (file: FrameworkFile, { path, symbol }: SymbolRef): Model | undefined =>
  allNamed(file, symbol).find((model) => model.path === path && model.symbol === symbol);

/** What a name means in the file at `from`. One that the file lacks, as a name in quotes may be, means the nearest. */
export function modelNamed(file: FrameworkFile, name: string, from: string): Model | undefined {
  const value = file.exported(from, name);
  if (value.kind === 'symbol') return modelAt(file, value);
  return allNamed(file, name)
    .filter(({ symbol }) => symbol === name)
    .toSorted((a, b) => sharedFolderLength(b.path, from) - sharedFolderLength(a.path, from))[0];
}

/** The class and its bases, nearest first, as far as they say anything of tables. */
export const lineOf = (file: FrameworkFile, type: SymbolRef): Model[] =>
  [type, ...file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : []))].flatMap(
    (one) => modelAt(file, one) ?? [],
  );

/** The table that it has of its own, by name or by its base's rule. */
export function ownTable(file: FrameworkFile, model: Model): string | undefined {
  if (model.table || model.isAbstract || model.naming) return model.table;
  const line = lineOf(file, model);
  // An heir of a model with a table shares that.
  const naming = line.some(({ table }) => table) ? undefined : line.find((one) => one.naming)?.naming;
  return naming === 'lower' ? model.symbol.toLowerCase() : naming === 'snake' ? snakeCase(model.symbol) : undefined;
}

export const tableOf = (file: FrameworkFile, type: SymbolRef): string | undefined =>
  lineOf(file, type)
    .map((model) => ownTable(file, model))
    .find(Boolean);

/** The nearest model of a class that has rows. */
export function mappedModel(file: FrameworkFile, type: SymbolRef): Model | undefined {
  const line = lineOf(file, type);
  return line.some((model) => model.isMapped || ownTable(file, model)) ? line[0] : undefined;
}

/** The key in the child's table that a relationship between the two goes by. */
export function keyBetween(file: FrameworkFile, child: Model, parent: Model, by: Relationship): ForeignKey | undefined {
  const names = [tableOf(file, parent) ?? '', parent.symbol].map((name) => plainSpelling(withoutSchema(name)));
  const keys = lineOf(file, child)
    .flatMap((model) => model.keys)
    .filter((key) => names.includes(plainSpelling(withoutSchema(key.parent))));
  if (by.keys.length > 0) return keys.find(({ field }) => by.keys.includes(field));
  return keys.find(({ field }) => field === `${by.name}_id`) ?? keys[0];
}

export interface Link extends Relationship {
  other?: Model;
  /** For many to one: the key in the model's own table. */
  ownKey?: ForeignKey;
}

export function linkOf(file: FrameworkFile, model: Model, relationship: Relationship): Link {
  const other = modelNamed(file, relationship.to, model.path);
  const mayHoldKey = other && !relationship.secondary && !relationship.isList;
  return { ...relationship, other, ownKey: mayHoldKey ? keyBetween(file, model, other, relationship) : undefined };
}

export const linksOf = (file: FrameworkFile, model: Model): Link[] =>
  lineOf(file, model).flatMap((home) => home.relationships.map((one) => linkOf(file, home, one)));

/** The class of that name and all that extend it, each with a file that knows it. */
function familyOf({ workspace }: FrameworkFile, name: string): Map<string, string | undefined> {
  const family = new Map<string, string | undefined>([[name, undefined]]);
  for (const member of family.keys())
    for (const { path, value } of workspace.providers(Key.heirs(member))) family.set(value, path);
  return family;
}

function mappedAmong(file: FrameworkFile, names: readonly { path: string; value: string }[]): Model[] {
  const models = names.flatMap(({ path, value }) => modelNamed(file, value, path) ?? []);
  return [...new Set(models)].filter((model) => mappedModel(file, model));
}

export const allModels = (file: FrameworkFile): Model[] => mappedAmong(file, file.workspace.providers(Key.all));

export const heirsOf = (file: FrameworkFile, name: string): Model[] =>
  mappedAmong(
    file,
    [...familyOf(file, name)].flatMap(([value, path]) => (path ? [{ path, value }] : [])),
  );

/** The models that a class, one of its heirs or a function is given anywhere in the project. */
export const modelsGivenTo = (file: FrameworkFile, name: string): Model[] =>
  mappedAmong(
    file,
    [...familyOf(file, name).keys()].flatMap((member) => file.workspace.providers(Key.given(member))),
  );
