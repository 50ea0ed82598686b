// What Django's and SQLAlchemy's plug-ins share: a chain of calls that starts from a model.

import type { PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import { noteTableBy } from '../../languages/sql/note.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import type { Expr } from '../../model/expr.js';

const MANAGER = /^(objects|\w+_objects|_default_manager|_base_manager|query)$/;
const WRITES = /^a?(create|update|delete|bulk_create|bulk_update|get_or_create|update_or_create|create_(super)?user)$/;
const GIVES_ROW = /^a?(get|create|first|last|latest|earliest|one|one_or_none|get_or_404|first_or_404)$/;
const GIVES_ROWS = /^(all|filter|filter_by|exclude|order_by|select_related|prefetch_related|select_for_update)$/;

const receiverOf = (node: Node): Node | undefined => (node.type === 'call' ? node.get('function') : node.get('object'));

export const isModelName = (node: Node | undefined): boolean => node?.type !== 'call' && /^[A-Z]/.test(lastName(node));

/** The model of a chain that starts `Model.objects`, `Model.query` or `session.query(Model)`. */
export function modelOfChain(chain: Node | undefined): Node | undefined {
  for (let node = chain; node; node = receiverOf(node)) {
    if (node.type === 'attribute' && MANAGER.test(lastName(node)) && isModelName(node.get('object')))
      return node.get('object');
    const [model, other] = node.type === 'call' && lastName(node) === 'query' ? argumentsOf(node) : [];
    if (isModelName(model) && !other) return model;
  }
  return undefined;
}

export const rowOf = (file: PythonFile, model: Node | undefined): Expr | undefined =>
  isModelName(model) ? file.make('instance', valueOfNode(file, model)) : undefined;

/** A row for a chain that ends in `first()`, a list of them for one that ends in `filter(…)`. */
export function resultOfChain(file: PythonFile, call: Node): Expr | undefined {
  const name = lastName(call);
  const row = GIVES_ROW.test(name) || GIVES_ROWS.test(name) ? rowOf(file, modelOfChain(call)) : undefined;
  return row && GIVES_ROWS.test(name) ? file.make('list', row) : row;
}

/** A chain writes if any call after its start does. */
export function accessOfChain(start: Node): 'read' | 'write' {
  for (let node = start; node.parent && receiverOf(node.parent) === node; node = node.parent) {
    if (node.parent.type === 'call' && WRITES.test(lastName(node.parent))) return 'write';
  }
  return 'read';
}

/** Records an access to what may be a model, a row or a list of rows. The linker keeps it if a table is behind that. */
export function noteModel(file: PythonFile, at: Node, access: 'read' | 'write', model: Node | undefined): void {
  for (const item of model?.type === 'list' ? model.children : [model]) {
    const value = valueOfNode(file, item);
    const definition = value[0] === 'list' ? value[1] : value;
    if (definition[0] === 'unknown' || definition[0] === 'builtin') continue;
    noteTableBy(file.facts, { from: file.from, line: at.line }, { definition }, access, true);
  }
}
