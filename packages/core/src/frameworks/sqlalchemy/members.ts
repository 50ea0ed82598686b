// A model's columns, relationships and constraints.

import type { PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, keywordOf, lastName, plainString } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { actionOf, type ModelNote, tableOfKey } from './notes.js';
import { isCallOf, itemsOf, optionOf, stringOf } from './syntax.js';

export const COLUMN = /^(Column|mapped_column)$/;
export const RELATIONSHIP = /^([rR]elationship|dynamic_loader)$/;
const CONSTRAINT = /^(Index|(Unique|PrimaryKey|ForeignKey|Check)Constraint)$/;
const COLLECTION = /\b([lL]ist|[sS]et|[dD]ict|Sequence|WriteOnlyMapped|DynamicMapped)\[/;

export function noteColumn(file: PythonFile, model: ModelNote, at: { name: string; line: number }, call?: Node): void {
  const { name, line } = at;
  // SQLModel's `Field` may leave it all to a `Column`.
  const written = (call && keywordOf(call, 'sa_column')) ?? call;
  const args = written && isCallOf(written, COLUMN) ? argumentsOf(written) : [];
  const column = plainString(args[0]) ?? plainString(written && keywordOf(written, 'name'));
  model.fields.push({ name, column, line });
  if (!written) return;
  const key = args.find((argument) => isCallOf(argument, /^ForeignKey$/));
  const target = stringOf(file, key ? argumentsOf(key)[0] : keywordOf(written, 'foreign_key'));
  // `ForeignKey(User.id)` names a model, which does as well as a table.
  const parent = target ? tableOfKey(target) : lastName(key && argumentsOf(key)[0]?.get('object'));
  const onDelete = actionOf(stringOf(file, keywordOf(key ?? written, 'ondelete')));
  if (parent) model.summary.keys.push({ field: name, column: column ?? name, parent, onDelete });
  if (['index', 'unique'].some((option) => keywordOf(written, option)?.type === 'true'))
    model.constraints.push({ line, names: [name] });
}

const wordsIn = (text = ''): string[] => text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

function noteConstraint(file: PythonFile, model: ModelNote, call: Node): void {
  const [first, second] = argumentsOf(call);
  const isKey = lastName(call) === 'ForeignKeyConstraint';
  const named = isKey ? itemsOf(first) : argumentsOf(call).slice(lastName(call) === 'Index' ? 1 : 0);
  const names = named.flatMap(({ text }) => wordsIn(text));
  model.constraints.push({ line: call.line, names });
  const target = isKey ? stringOf(file, itemsOf(second)[0]) : undefined;
  const onDelete = actionOf(stringOf(file, keywordOf(call, 'ondelete')));
  if (target)
    for (const field of names) model.summary.keys.push({ field, column: field, parent: tableOfKey(target), onDelete });
}

/** The arguments of a `Table`, or the items of `__table_args__`. */
export function noteTableItems(file: PythonFile, model: ModelNote, items: readonly Node[]): void {
  for (const item of items) {
    const name = isCallOf(item, /^[cC]olumn$/) ? stringOf(file, argumentsOf(item)[0]) : undefined;
    if (name) noteColumn(file, model, { name, line: item.line }, item);
    else if (isCallOf(item, CONSTRAINT)) noteConstraint(file, model, item);
  }
}

/** `Link` for `Link`, `Link.__table__`, `lambda: Link` and `'Link'`. */
function nameIn(node: Node | undefined): string | undefined {
  if (node?.type === 'lambda') return nameIn(node.get('body'));
  return /^__table/.test(lastName(node))
    ? nameIn(node?.get('object'))
    : (plainString(node) ?? (lastName(node) || undefined));
}

export function noteRelationship(file: PythonFile, model: ModelNote, name: string, call: Node, type: string): void {
  const more = keywordOf(call, 'sa_relationship_kwargs')?.children ?? [];
  const option = (key: string): Node | undefined =>
    optionOf(file, call, key) ?? more.find((pair) => plainString(pair.get('key')) === key)?.get('value');
  const isSet = (key: string): boolean => !/^(false|none|)$/.test(option(key)?.type ?? '');
  const [first, second] = argumentsOf(call);
  const to = wordsIn(nameIn(first ?? option('argument')) ?? type).findLast((word) => word !== 'None');
  if (!to) return;
  const backref = option('backref');
  const detailed = backref?.type === 'call' ? backref : undefined;
  const deletes = (cascade?: Node): boolean => /\b(all|delete)\b/.test(stringOf(file, cascade) ?? '');
  model.summary.relationships.push({
    name,
    to,
    reverse: plainString(detailed ? argumentsOf(detailed)[0] : backref),
    secondary: nameIn(option('secondary') ?? option('link_model') ?? second),
    keys: wordsIn(option('foreign_keys')?.text),
    isList: COLLECTION.test(type) || (to === model.from && !isSet('remote_side')),
    deletes: deletes(option('cascade')) || isSet('cascade_delete'),
    isDeleted: deletes(detailed && keywordOf(detailed, 'cascade')),
    isPassive: isSet('viewonly') || isSet('passive_deletes'),
  });
}
