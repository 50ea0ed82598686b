// Takes down the classes and the `Table`s that a file declares.

import { type PythonFile, symbolOf } from '../../languages/python/scopes.js';
import {
  argumentsOf,
  assignmentsIn,
  classSetting,
  decoratorNames,
  keywordOf,
  plainString,
} from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import { declareTable, provide } from '../../languages/sql/note.js';
import { descend, type Node } from '../../languages/tree-sitter/node.js';
import { snakeCase } from '../source-text/names.js';
import { COLUMN, noteColumn, noteRelationship, noteTableItems, RELATIONSHIP } from './members.js';
import { Key, type ModelNote, type Naming, notesOf } from './notes.js';
import { isCallOf, itemsOf, stringOf, tableOfCall } from './syntax.js';

const emptyModel = (from: string, line: number): ModelNote => ({
  from,
  line,
  summary: { symbol: from, keys: [], relationships: [] },
  fields: [],
  constraints: [],
});

function keep({ facts }: PythonFile, model: ModelNote): void {
  const { symbol, table, relationships } = model.summary;
  notesOf(facts).models.push(model);
  provide(facts, Key.any, '');
  provide(facts, Key.all, symbol);
  provide(facts, Key.model(symbol), JSON.stringify(model.summary));
  for (const name of [table, ...relationships.flatMap(({ name, reverse }) => [name, reverse])])
    if (name) provide(facts, Key.named(name), '');
  if (table) declareTable(facts, table);
}

const methodsOf = (definition: Node): Node[] =>
  (definition.get('body')?.children ?? [])
    .map((node) => node.get('definition') ?? node)
    .filter(({ type }) => type === 'function_definition');

function returnedBy(method: Node): Node | undefined {
  let value: Node | undefined;
  descend(method, (node) => {
    if (node.type === 'return_statement') value = node.children[0];
  });
  return value;
}

function namingOf(method: Node): Naming {
  const value = returnedBy(method);
  if (value?.text === 'cls.__name__.lower()') return 'lower';
  return value?.type === 'call' && /snake|underscore/i.test(value.text) ? 'snake' : 'unknown';
}

function noteMembers(file: PythonFile, model: ModelNote, definition: Node, isSqlModel: boolean): void {
  const note = (name: string, line: number, written?: Node, annotation?: Node): void => {
    const value = written && isCallOf(written, /^deferred$/) ? argumentsOf(written)[0] : written;
    const call = value?.type === 'call' ? value : undefined;
    const type = annotation?.text ?? '';
    const isMapped = /^["']?(\w+\.)?Mapped\[/.test(type) && !value;
    const isField = isSqlModel && type !== '' && !/^_|^model_config$/.test(name) && !type.includes('ClassVar');
    const synonym = call && isCallOf(call, /^synonym$/) ? plainString(argumentsOf(call)[0]) : undefined;
    if (call && isCallOf(call, RELATIONSHIP)) noteRelationship(file, model, name, call, type);
    else if (synonym) model.fields.push({ name, column: synonym, line });
    else if (isCallOf(call, COLUMN) || isMapped || isField) noteColumn(file, model, { name, line }, call);
  };
  for (const assignment of assignmentsIn(definition))
    note(assignment.get('left')?.text ?? '', assignment.line, assignment.get('right'), assignment.get('type'));
  for (const method of methodsOf(definition)) {
    const name = method.get('name')?.text ?? '';
    if (name === '__init__') model.summary.hasConstructor = true;
    else if (name === '__tablename__') {
      model.summary.table = plainString(returnedBy(method));
      if (!model.summary.table) model.summary.naming = namingOf(method);
    } else if (decoratorNames(method).includes('declared_attr'))
      note(name, method.line, returnedBy(method), method.get('return_type'));
  }
}

export function noteClass(file: PythonFile, definition: Node): void {
  const symbol = symbolOf(file, definition);
  if (!symbol) return;
  const model = emptyModel(symbol.name, symbol.startLine);
  const { summary } = model;
  const name = definition.get('name')?.text ?? '';
  const isTable = keywordOf(definition, 'table')?.type === 'true';
  const bases = argumentsOf(definition);
  noteMembers(file, model, definition, isTable || (bases.length > 0 && file.root.source.text.includes('sqlmodel')));

  const [named, core] = [classSetting(definition, '__tablename__'), classSetting(definition, '__table__')];
  const options = itemsOf(classSetting(definition, '__table_args__'));
  noteTableItems(file, model, [...options, ...(core ? argumentsOf(core) : [])]);
  if (core && core.type !== 'call') model.base = valueOfNode(file, core);
  if (classSetting(definition, '__abstract__')?.type === 'true') summary.isAbstract = true;
  if (bases.some(({ text }) => text === 'db.Model')) summary.naming ??= 'snake';
  if (named) {
    summary.table = stringOf(file, named);
    if (!summary.table && named.type !== 'none') model.tableName = valueOfNode(file, named);
  } else if (core) summary.table = tableOfCall(file, core);
  else if (isTable) summary.table = name.toLowerCase();
  else if (bases.some(({ text }) => text === 'db.Model') && !summary.isAbstract) summary.table = snakeCase(name);
  const schema = options.at(-1)?.children.find((pair) => plainString(pair.get('key')) === 'schema');
  const prefix = stringOf(file, schema?.get('value'));
  if (prefix && summary.table) summary.table = `${prefix}.${summary.table}`;

  if (model.base || model.tableName) summary.isMapped = true;
  const isDeclared = summary.isMapped || summary.isAbstract || classSetting(definition, '__mapper_args__');
  if (isDeclared || summary.table || summary.naming || model.fields.length + summary.relationships.length > 0)
    keep(file, model);
}

/** `users = Table('users', metadata, …)` at the top of a file. */
export function noteCoreTable(file: PythonFile, call: Node): void {
  const table = tableOfCall(file, call);
  const symbol = call.parent?.type === 'assignment' ? file.symbols.get(file.from) : undefined;
  if (!table || symbol?.kind !== 'variable') return;
  const model = emptyModel(symbol.name, symbol.startLine);
  model.summary.table = table;
  noteTableItems(file, model, argumentsOf(call));
  keep(file, model);
}
