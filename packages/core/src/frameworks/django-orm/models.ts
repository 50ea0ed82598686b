// A model's table, columns, relations and constraints.

import { shortName } from '../../model/facts.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRef, ModelRelation } from '../../model/schema.js';
import { type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { foreignBases, foreignName, lastNameOf, type OwnSymbol, placeOf, symbolIn } from '../django/values.js';
import { appLabelOf, asValue, hasTrait, metaOption, namesIn, ownBases, roleOf } from './classes.js';
import { contribLabel, inheritedParts, userModel } from './contrib.js';
import { constrainedBy, type Field, fieldOf, isTrue, optionOf } from './fields.js';
import { appFolderOf, Key, servedBy, tableOf } from './names.js';

interface Model {
  type: SymbolRef;
  name: string;
  app: string;
  table: string;
}

type Member = Field & { home: SymbolRef };

/** What a relation's `to` or `through` means. */
function modelGiven(file: FrameworkFile, { type, app }: Model, value: Traced): ModelRef | undefined {
  const given = file.settle(value);
  if (given.kind === 'text') {
    if (given.value === 'self') return type;
    return given.value.includes('.') ? given.value : `${app}.${given.value}`;
  }
  if (given.kind === 'symbol') return given;
  const isUser = (one: Traced): boolean => /^(AUTH_USER_MODEL|get_user_model)$/.test(lastNameOf(one));
  const parts = given.kind === 'call' ? [given.callee, ...given.args] : [given];
  if (parts.some((part) => isUser(part) || (part.kind === 'text' && part.value === 'AUTH_USER_MODEL')))
    return userModel(file);
  return contribLabel(foreignName(given));
}

/** One for each name by which the other model comes back: its manager's, and the one in lookups. */
function relationsOf(file: FrameworkFile, model: Model, { kind, name, column, call }: Field): ModelRelation[] {
  const to = kind === 'plain' ? undefined : modelGiven(file, model, optionOf(call, 'to', 0));
  if (!to) return [];
  const lower = model.name.toLowerCase();
  const named = (value: Traced | undefined): string | undefined =>
    file
      .text(value)
      ?.replace(/%\((class|model_name)\)s/, lower)
      .replace('%(app_label)s', model.app);
  const related = named(optionOf(call, 'related_name')) ?? named(metaOption(file, model.type, 'default_related_name'));
  const manager = related ?? (kind === 'one' ? lower : `${lower}_set`);
  const rule = file.settle(optionOf(call, 'on_delete', 1));
  const action = lastNameOf(rule.kind === 'call' ? rule.callee : rule);
  const relation: ModelRelation = { name, to, column };
  if (kind === 'many') {
    const between = modelGiven(file, model, optionOf(call, 'through'));
    const table = file.text(optionOf(call, 'db_table')) ?? `${model.table}_${name}`;
    relation.through = between ? { model: between } : { table };
  } else if (/CASCADE$|SET(_NULL|_DEFAULT)?$/.test(action))
    relation.onDelete = action.endsWith('CASCADE') ? 'delete' : 'write';
  const names = new Set([manager, named(optionOf(call, 'related_query_name')) ?? related ?? lower]);
  return [...names].map((reverse) => ({ ...relation, reverse: reverse.endsWith('+') ? undefined : reverse }));
}

const holderOf = ({ path, symbol }: SymbolRef): SymbolRef => ({
  path,
  symbol: symbol.slice(0, symbol.lastIndexOf('.')),
});

/** The project's managers and querysets in `Manager()`, `Rows.as_manager()` and `Manager.from_queryset(Rows)()`. */
function managersIn(file: FrameworkFile, value: Traced): SymbolRef[] {
  if (value.kind === 'member') return managersIn(file, value.holder);
  if (value.kind === 'call') return [value.callee, ...value.args].flatMap((part) => managersIn(file, part));
  return value.kind === 'symbol' && roleOf(file, value) === 'manager' ? [value, ...ownBases(file, value)] : [];
}

function constraintsOf(file: FrameworkFile, type: OwnSymbol): ModelFact['constraints'] {
  return ['indexes', 'constraints', 'unique_together', 'index_together'].flatMap((option) => {
    const line = file.symbols.find(({ name }) => name === `${type.name}.Meta.${option}`)?.startLine ?? type.startLine;
    const items = file.items(metaOption(file, symbolIn(file, type.name), option));
    const names = items.flatMap((item) => constrainedBy(file, item));
    return names.length > 0 ? [{ line, names }] : [];
  });
}

const lastNameOfModel = (model: ModelRef): string =>
  (typeof model === 'string' ? model : model.symbol).replace(/.*\./, '').toLowerCase();

/** A model without a key of its own has `id`, or one that points to the row of its parent. */
function keyFields(file: FrameworkFile, fields: readonly Member[], parent: ModelRef | undefined): ModelField[] {
  const own = fields.find(({ call }) =>
    ['primary_key', 'parent_link'].some((flag) => isTrue(file, optionOf(call, flag))),
  );
  if (own) return [{ name: 'pk', column: own.column }];
  const name = parent && lastNameOfModel(parent);
  const column = name ? `${name}_ptr_id` : 'id';
  return [
    { name: name ? `${name}_ptr` : 'id', column },
    { name: 'pk', column },
  ];
}

export function readModel(file: FrameworkFile, symbol: OwnSymbol): void {
  const type = symbolIn(file, symbol.name);
  const [name, place] = [shortName(symbol), placeOf(symbol)];
  const app = file.text(metaOption(file, type, 'app_label')) ?? appLabelOf(file);
  const isAbstract = (one: SymbolRef): boolean => hasTrait(file, one, 'abstract');
  const foreign = foreignBases(file, type);
  const own = ownBases(file, type).filter((base) => roleOf(file, base) === 'model');
  const concrete = [...own.filter((base) => !isAbstract(base)), ...foreign.flatMap((base) => contribLabel(base) ?? [])];
  const members = [...file.members(type, { withFields: true })];
  const managers = members.flatMap(([, member]) => managersIn(file, file.settle(asValue(member))));
  const aliases = isAbstract(type) ? [] : [`${app}.${name}`, ...[...managers, ...own.filter(isAbstract)].map(servedBy)];
  if (hasTrait(file, type, 'proxy')) {
    file.model(place, { aliases, bases: concrete, fields: [] });
    return;
  }

  const isOwnMeta = file.symbols.some((one) => one.name === `${symbol.name}.Meta`);
  const table =
    file.workspace.providers(Key.table(appFolderOf(file.path), symbol.name))[0]?.value ??
    (isOwnMeta ? file.text(metaOption(file, type, 'db_table')) : undefined) ??
    tableOf(app, name);
  const model: Model = { type, name, app, table };
  // What an abstract base declares is this table's, unless a parent with a table has taken it already.
  const parents = own.filter((base) => !isAbstract(base));
  const elsewhere = new Set(parents.flatMap((base) => [base, ...ownBases(file, base)]).map(symbolKey));
  const all = members.flatMap(([fieldName, member]): Member[] => {
    const home = holderOf(member);
    const field = elsewhere.has(symbolKey(home)) ? undefined : fieldOf(file, fieldName, asValue(member));
    return field ? [{ ...field, home }] : [];
  });
  const fields = all.flatMap(({ name: field, column, home }): ModelField[] => {
    if (!column || symbolKey(home) !== symbolKey(type)) return [];
    const declared = file.symbols.find((one) => one.name === `${symbol.name}.${field}`);
    return [{ name: field, column, symbol: declared?.name, line: declared?.startLine }];
  });
  if (isAbstract(type)) {
    file.model(place, { bases: own, fields });
    return;
  }
  const stock = inheritedParts(concrete.length > 0 ? [] : foreign, table);
  const [parent] = concrete;
  const link: ModelRelation[] = parent
    ? [{ name: `${lastNameOfModel(parent)}_ptr`, to: parent, reverse: name.toLowerCase(), onDelete: 'delete' }]
    : [];
  const isNew = (field: ModelField): boolean => !all.some((one) => one.name === field.name);
  file.model(place, {
    table,
    aliases,
    bases: [...own, ...concrete.filter((base) => typeof base === 'string')],
    fields: [...fields, ...[...stock.fields, ...keyFields(file, all, parent)].filter(isNew)],
    // A relation's names depend on the model that inherits it, so each states all of its own.
    relations: [...all.flatMap((field) => relationsOf(file, model, field)), ...stock.relations, ...link],
    constraints: constraintsOf(file, symbol),
  });
  const reads = namesIn(file, metaOption(file, type, 'ordering'));
  if (reads.length > 0 && isOwnMeta)
    file.query(
      { ...place, from: `${symbol.name}.Meta` },
      { on: { model: type }, access: 'read', reads, isNarrow: true },
    );
}
