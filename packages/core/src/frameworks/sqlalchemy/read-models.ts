// Says what a file's models are, and ties the listeners of a model's events to it.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelRelation } from '../../model/schema.js';
import { withoutSchema } from '../../model/tables.js';
import {
  keyBetween,
  type Link,
  lineOf,
  linkOf,
  type Model,
  modelAt,
  modelNamed,
  ownTable,
  tableOf,
} from './catalog.js';
import type { ModelNote } from './notes.js';

function relationOf(
  file: FrameworkFile,
  { name, to, other, reverse, secondary, ownKey, ...link }: Link,
): ModelRelation {
  const between = secondary ? modelNamed(file, secondary, file.path) : undefined;
  return {
    name,
    to: other ?? to,
    reverse,
    column: ownKey?.column,
    through: between ? { model: between } : secondary ? { table: secondary } : undefined,
    onDelete: link.isDeleted ? 'delete' : undefined,
    cascades: link.deletes ? ['delete'] : undefined,
  };
}

/** Unless it is told otherwise, the ORM clears the key of each child that a deleted row leaves behind. */
function sayOrphans(file: FrameworkFile, model: Model, link: Link): void {
  const { other, secondary, ownKey, deletes, isPassive } = link;
  if (!other || secondary || ownKey || deletes || isPassive) return;
  const [table, parent, key] = [tableOf(file, other), tableOf(file, model), keyBetween(file, other, model, link)];
  if (table && parent && key) file.cascade(table, { parent, onDelete: 'write', column: key.column });
}

export function readModel(file: FrameworkFile, note: ModelNote): void {
  const { from, line, summary, fields, constraints, base, tableName } = note;
  const model: Model = { ...summary, path: file.path };
  const table = ownTable(file, model) ?? (tableName && file.text(file.typed(tableName)));
  const [, ...bases] = lineOf(file, model);
  const core = base && file.typed(base);
  const hasRule = !summary.isAbstract && !summary.naming && bases.some(({ naming }) => naming === 'unknown');
  if (!table && (tableName || hasRule))
    file.unknown({ code: 'computed_table', line, reason: 'declares a table whose name is computed', scope: 'tables' });

  const links = summary.relationships.map((one) => linkOf(file, model, one));
  for (const link of links) sayOrphans(file, model, link);
  // As relations, the keys of a mixin come to each of its heirs.
  const keys = summary.keys.flatMap(({ field, column, parent, onDelete }) =>
    onDelete ? [{ name: `key ${field}`, to: withoutSchema(parent), column, onDelete }] : [],
  );
  const symbols = new Set(file.symbols.map(({ name }) => name));
  file.model(note, {
    table,
    aliases: table ? [withoutSchema(table)] : undefined,
    bases: core?.kind === 'symbol' ? [core, ...bases] : bases,
    fields: fields.map((field) => {
      const symbol = `${from}.${field.name}`;
      return symbols.has(symbol) ? { ...field, symbol } : field;
    }),
    relations: [...links.map((link) => relationOf(file, link)), ...keys],
    constraints,
  });
}

/** `@event.listens_for(User, 'before_insert')` and `event.listen(User.name, 'set', handler)`. */
export function readListeners(file: FrameworkFile): void {
  const registrations = [
    ...file.decorators.filter(({ name }) => name === 'listens_for'),
    ...file.calls.filter(({ name }) => name === 'listen'),
  ];
  for (const call of registrations) {
    const target = call.argument('target', 0);
    const type = target.kind === 'member' ? target.holder : target;
    const model = type.kind === 'symbol' ? modelAt(file, type) : undefined;
    if (!model) continue;
    const handlers =
      call.name === 'listen' ? file.codeIn(call.argument('fn', 2)) : [{ path: file.path, symbol: call.from }];
    for (const handler of handlers)
      file.use({ path: model.path, from: model.symbol, line: call.line }, handler, { isCall: true });
    if (handlers.length > 0) file.explain(call);
  }
}
