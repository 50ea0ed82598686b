// What takes the syntax tree: the types of rows, and what other files must know of a model or a setting.

import type { PythonHooks } from '../../languages/python/hooks.js';
import { type PythonFile, symbolOf } from '../../languages/python/scopes.js';
import { argumentsOf, assignmentsIn, classSetting, lastName, plainString } from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import { declareTable, provide } from '../../languages/sql/note.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import type { Expr } from '../../model/expr.js';
import { CONTRIB_APPS } from './contrib.js';
import { appFolderOf, GIVES_ROW, GIVES_ROWS, Key, MANAGER } from './names.js';

function modelOfChain(chain: Node): Node | undefined {
  for (let node: Node | undefined = chain; node; node = node.get('function') ?? node.get('object'))
    if (node.type === 'attribute' && MANAGER.test(lastName(node))) return node.get('object');
  return undefined;
}

/** A row for a chain that ends in `first()`, a list of them for one that ends in `filter(…)`. */
function valueOfCall(file: PythonFile, call: Node): Expr | undefined {
  const name = lastName(call);
  const isShortcut = /^a?get_object_or_404$/.test(name);
  if (!isShortcut && !GIVES_ROW.test(name) && !GIVES_ROWS.test(name)) return undefined;
  const model = isShortcut ? argumentsOf(call)[0] : modelOfChain(call);
  if (model?.type === 'call' || !/^[A-Z]/.test(lastName(model))) return undefined;
  const row = file.make('instance', valueOfNode(file, model));
  return GIVES_ROWS.test(name) ? file.make('list', row) : row;
}

function provideTraits(file: PythonFile, definition: Node): void {
  const symbol = definition.type === 'class_definition' ? symbolOf(file, definition)?.name : undefined;
  if (!symbol) return;
  const { facts, path } = file;
  const key = Key.traits({ path, symbol });
  const meta = definition.get('body')?.children.find((node) => node.get('name')?.text === 'Meta');
  for (const flag of ['abstract', 'proxy']) if (classSetting(meta, flag)?.type === 'true') provide(facts, key, flag);
  const isField = (node: Node): boolean => /^models\.(\w+Field|ForeignKey)\(/.test(node.get('right')?.text ?? '');
  if (assignmentsIn(definition).some(isField)) for (const one of [key, Key.anyModel]) provide(facts, one, 'fields');
  const table = plainString(classSetting(meta, 'db_table'));
  if (!table) return;
  declareTable(facts, table);
  provide(facts, Key.table(appFolderOf(path), symbol), table);
}

function provideSettings({ root, facts, symbols }: PythonFile): void {
  const { text } = root.source;
  const user = symbols.has('AUTH_USER_MODEL') && /^AUTH_USER_MODEL\b.*=\s*["'](\w+\.\w+)["']/m.exec(text)?.[1];
  if (user) provide(facts, Key.userModel, user);
  for (const { module, sign } of CONTRIB_APPS) {
    if (symbols.has('INSTALLED_APPS') && [`'${module}'`, `"${module}"`].some((quoted) => text.includes(quoted)))
      provide(facts, Key.app(module), 'installed');
    else if (sign.test(text)) provide(facts, Key.app(module), 'imported');
  }
}

export const hooks: PythonHooks = { definition: provideTraits, valueOfCall, finish: provideSettings };
