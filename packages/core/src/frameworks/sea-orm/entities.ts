// A module with a `Model` is an entity. Its derives declare `Entity`, `Column` and `ActiveModel` beside it.

import type { FrameworkFile } from '../../model/framework-file.js';
import { plainSpelling } from '../../model/schema.js';
import { snakeCase } from '../source-text/names.js';
import { headerOf, type Path, pathAt, pathsIn } from '../source-text/rust-code.js';
import {
  contentsOf,
  type Declared,
  type Item,
  membersIn,
  modulesIn,
  says,
  settingOf,
  symbolsOfStruct,
} from '../source-text/rust-items.js';
import { itemOf, type Named, type Resolver } from '../source-text/rust-names.js';
import { allTokens, is, type Token } from '../source-text/tokens.js';

export interface Entity {
  table: string;
  path: string;
  group: Token;
  model: Item;
  columns: { field: Declared; column: string; variant: string }[];
}

const setting = (declared: Declared, key: string): string | undefined => settingOf(declared, key, 'sea_orm')?.text;
const isRelation = (field: Declared): boolean =>
  says(field, 'sea_orm', /^(belongs_to|has_many|has_one)$/) ||
  field.rest.some(({ text }) => /^Has(One|Many)$/.test(text));

/** The `impl` blocks of a module that are of this trait, each with the type that the trait is given. */
export function implsOf(group: Token, trait: string): { body: Token; argument?: Path }[] {
  return group.parts.flatMap((body) => {
    const header = is(body, '{') ? headerOf(body) : [];
    const at = header.some((token) => is(token, 'impl')) ? header.findIndex((token) => is(token, trait)) : -1;
    return at < 0 ? [] : [{ body, argument: pathAt(header[at + 2]) }];
  });
}

export const methodIn = (body: Token | undefined, name: string): Token[] =>
  (body && contentsOf(body).items.find((item) => item.name.text === name)?.body?.parts) ?? [];

function tableNameOf(group: Token, model: Item): string | undefined {
  const entity = contentsOf(group).items.find(({ name }) => name.text === 'Entity');
  const named = (key: string): string | undefined =>
    setting(model, key) ??
    (entity && setting(entity, key)) ??
    allTokens(methodIn(implsOf(group, 'EntityName')[0]?.body, key)).find(({ kind }) => kind === 'string')?.text;
  const [schema, table] = [named('schema_name'), named('table_name')];
  return table && (schema ? `${schema}.${table}` : table);
}

function readEntity(path: string, group: Token): Entity | undefined {
  const { items } = contentsOf(group);
  const model = items.find((item) => item.name.text === 'Model' && says(item, 'derive', /^Derive(Entity)?Model$/));
  const table = model && tableNameOf(group, model);
  if (!table) return undefined;
  const variants = membersIn(items.find(({ name }) => name.text === 'Column')?.body);
  const isCamel = setting(model, 'rename_all') === 'camelCase';
  const fields = membersIn(model.body).filter((field) => !isRelation(field) && !says(field, 'sea_orm', /^ignore$/));
  const columns = fields.map((field) => {
    const { text } = field.name;
    const variant = plainSpelling(setting(field, 'enum_name') ?? text);
    const written = variants.find(({ name }) => plainSpelling(name.text) === variant) ?? field;
    const usual = isCamel ? text.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) : text;
    return { field, variant, column: setting(written, 'column_name') ?? usual };
  });
  return { table, path, group, model, columns };
}

const parsed = new WeakMap<Token, Entity | undefined>();

function entityIn({ path, group }: Pick<Named, 'path' | 'group'>): Entity | undefined {
  if (!parsed.has(group)) parsed.set(group, readEntity(path, group));
  return parsed.get(group);
}

export const isGenerated = (named: Named): boolean =>
  named.names.length === 1 &&
  /^(Entity|Column|COLUMN|ActiveModel|PrimaryKey)$/.test(named.names[0] ?? '') &&
  entityIn(named) !== undefined;

/** What a path into an entity's module names: `part` is `Column` and `member` is `Id` for `user::Column::Id`. */
export interface Mention {
  entity: Entity;
  part: string;
  member?: string;
}

export function mentionOf(named: Named | undefined): Mention | undefined {
  const [part = '', member] = named?.names ?? [];
  const entity = named && /^(Entity|Column|COLUMN|(Active)?Model|Relation)$/.test(part) ? entityIn(named) : undefined;
  return entity && { entity, part, member };
}

/** By a field's name or a variant's. */
export const columnOf = ({ columns }: Entity, name = ''): string | undefined =>
  columns.find(({ field, variant }) => variant === plainSpelling(name) || field.name.text === name)?.column;

export const keyOf = ({ columns }: Entity): string[] =>
  columns.filter(({ field }) => says(field, 'sea_orm', /^primary_key$/)).map(({ column }) => column);

export interface Relation {
  name: string;
  other: Entity;
  /** The columns of the two that are compared, where this side says so. */
  from?: string;
  to?: string;
  onDelete?: 'delete' | 'write';
}

export const actionOf = (name = ''): Relation['onDelete'] =>
  name === 'Cascade' ? 'delete' : name.startsWith('Set') ? 'write' : undefined;

export function relationsOf(resolve: Resolver, entity: Entity): Relation[] {
  const { path, group, model } = entity;
  const list = itemOf({ path, group, names: ['Relation'] });
  return [...membersIn(list?.body), ...membersIn(model.body)].filter(isRelation).flatMap((declared) => {
    const written = setting(declared, 'belongs_to') ?? setting(declared, 'has_many') ?? setting(declared, 'has_one');
    const segments = written?.split('::') ?? pathsIn(declared.rest).at(-1)?.segments ?? [];
    const other = mentionOf(resolve({ first: model.name, segments }, path))?.entity;
    const column = (of: Entity, key: string): string | undefined =>
      columnOf(of, /(\w+)\W*$/.exec(setting(declared, key) ?? '')?.[1]);
    const onDelete = actionOf(setting(declared, 'on_delete'));
    return other
      ? [
          {
            name: snakeCase(declared.name.text),
            other,
            from: column(entity, 'from'),
            to: column(other, 'to'),
            onDelete,
          },
        ]
      : [];
  });
}

export function readEntities(file: FrameworkFile, root: Token, resolve: Resolver): void {
  for (const group of modulesIn(root)) {
    const entity = entityIn({ path: file.path, group });
    const symbols = entity && symbolsOfStruct(file, entity.model);
    if (!symbols) continue;
    const { table, columns } = entity;
    const fields = columns.map(({ field, column }) => ({
      name: field.name.text,
      column,
      symbol: symbols.ofField(field),
      line: field.name.line,
    }));
    const indexed = columns.filter(({ field }) => says(field, 'sea_orm', /^(primary_key|unique|indexed)$/));
    const constraints = indexed.map(({ field, column }) => ({ line: field.name.line, names: [column] }));
    const module = file.path.replace(/(\/mod)?\.rs$/, '').replace(/.*\//, '');
    file.model(symbols.place, { table, aliases: [table, ...(group.parent ? [] : [module])], fields, constraints });
    for (const { other, from, onDelete } of relationsOf(resolve, entity))
      if (onDelete && from) file.cascade(table, { parent: other.table, onDelete, column: from });
  }
}
