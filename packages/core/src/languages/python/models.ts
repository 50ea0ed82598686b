// The table that a Django, SQLAlchemy or SQLModel declaration defines.
import type { Node } from '../tree-sitter/node.js';
import { argumentsOf, keywordOf, lastName, plainString } from './syntax.js';

const assignmentsIn = (holder: Node | undefined): Node[] =>
  (holder?.get('body')?.children ?? []).flatMap((statement) => statement.ofType('assignment') ?? []);

const settingOf = (holder: Node | undefined, name: string): Node | undefined =>
  assignmentsIn(holder)
    .find((assignment) => assignment.get('left')?.text === name)
    ?.get('right');

/** For `Table('users', metadata, …)`. */
export function tableOfCall(call: Node | undefined): string | undefined {
  const args = call?.type === 'call' && lastName(call) === 'Table' ? argumentsOf(call) : [];
  return args.length > 1 ? plainString(args[0]) : undefined;
}

function djangoTable(path: string, definition: Node, name: string, bases: string[]): string | undefined {
  const meta = definition.get('body')?.children.find((node) => node.get('name')?.text === 'Meta');
  const folders = path.replace(/(^|\/)models(\/.*|\.py)$/, '').split('/');
  const isInModels = folders.join('/') !== path;
  const hasFields = assignmentsIn(definition).some((node) =>
    /^models\.(\w+Field|ForeignKey)\(/.test(node.get('right')?.text ?? ''),
  );
  const hasModelBase = bases.some((base) => /^(Abstract\w+|\w*(?<!Base|SQL)Model)$/.test(base));
  const isModel = hasFields || (hasModelBase && isInModels && /\bdjango\b/.test(definition.source.text));
  const explicit = plainString(settingOf(meta, 'db_table'));
  if (!(isModel || explicit) || ['abstract', 'proxy'].some((flag) => settingOf(meta, flag)?.type === 'true'))
    return undefined;
  const app = plainString(settingOf(meta, 'app_label')) ?? folders.at(isInModels ? -1 : -2);
  return explicit ?? (app ? `${app}_${name.toLowerCase()}` : undefined);
}

export function tableOfClass(path: string, definition: Node): string | undefined {
  const name = definition.get('name')?.text ?? '';
  const explicit =
    plainString(settingOf(definition, '__tablename__')) ?? tableOfCall(settingOf(definition, '__table__'));
  if (explicit || settingOf(definition, '__abstract__')?.type === 'true') return explicit;
  if (keywordOf(definition, 'table')?.type === 'true') return name.toLowerCase();
  const bases = argumentsOf(definition);
  // Flask-SQLAlchemy derives the name.
  if (bases.some(({ text }) => text === 'db.Model'))
    return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
  return bases.length > 0 ? djangoTable(path, definition, name, bases.map(lastName)) : undefined;
}

/** The key under which a Django model's file provides its table for a related manager of that name. */
export const relatedKey = (manager: string): string => `django related ${manager}`;

/** The names by which other models reach this one's rows: `order.item_set`, or a `related_name`. */
export function relatedManagers(definition: Node): string[] {
  const relations = assignmentsIn(definition).flatMap((assignment) => {
    const field = assignment.get('right');
    return field?.type === 'call' && /^(ForeignKey|ManyToManyField)$/.test(lastName(field)) ? [field] : [];
  });
  const usual = `${definition.get('name')?.text.toLowerCase()}_set`;
  return [...new Set(relations.map((field) => plainString(keywordOf(field, 'related_name')) ?? usual))];
}
