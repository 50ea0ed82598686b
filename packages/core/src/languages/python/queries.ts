// The queries of Django and SQLAlchemy: which model a call touches, and what it gives back.
import type { Expr } from '../../model/expr.js';
import { noteTableBy } from '../sql/note.js';
import type { Node } from '../tree-sitter/node.js';
import type { Walk } from '../tree-sitter/walk.js';
import { relatedKey } from './models.js';
import { argumentsOf, lastName } from './syntax.js';

type ValueFor = (node: Node | undefined) => Expr;

const MANAGER = /^(objects|\w+_objects|_default_manager|_base_manager|query)$/;
const WRITES = /^a?(create|update|delete|bulk_create|bulk_update|get_or_create|update_or_create|create_(super)?user)$/;
const GIVES_ROW = /^a?(get|create|first|last|latest|earliest|one|one_or_none|get_or_404|first_or_404)$/;
const GIVES_ROWS = /^(all|filter|filter_by|exclude|order_by|select_related|prefetch_related|select_for_update)$/;
const QUERIES_RELATED =
  /^(all|filter|exclude|order_by|create|exists|first|last|values_list|get_or_create|select_related)$/;
const READS_ARGUMENTS = /^(select|query|join|outerjoin|select_from|join_from|aliased)$/;
const READS_FIRST = /^(get|get_one|get_or_404|a?get_object_or_404|get_list_or_404)$/;
const WRITES_FIRST = /^((\w+_)?insert|update|delete|add|add_all|merge|bulk_\w+_mappings|bulk_save_objects)$/;
const SESSION = /(session|^db|^sess|^s|^sa|^sqlalchemy)$/i;

const receiverOf = (node: Node): Node | undefined => (node.type === 'call' ? node.get('function') : node.get('object'));
const isModelName = (node: Node | undefined): boolean => node?.type !== 'call' && /^[A-Z]/.test(lastName(node));

/** The model of a chain that starts `Model.objects`, `Model.query` or `session.query(Model)`. */
function modelOfChain(chain: Node | undefined): Node | undefined {
  for (let node = chain; node; node = receiverOf(node)) {
    if (node.type === 'attribute' && MANAGER.test(lastName(node)) && isModelName(node.get('object')))
      return node.get('object');
    const [model, other] = node.type === 'call' && lastName(node) === 'query' ? argumentsOf(node) : [];
    if (isModelName(model) && !other) return model;
  }
  return undefined;
}

export function queryResult({ make }: Walk, call: Node, valueFor: ValueFor): Expr | undefined {
  const name = lastName(call);
  const isLookup = READS_FIRST.test(name) && (name.endsWith('object_or_404') || isOnSession(call));
  const isQuery = GIVES_ROW.test(name) || GIVES_ROWS.test(name);
  const model = (isQuery ? modelOfChain(call) : undefined) ?? (isLookup ? argumentsOf(call)[0] : undefined);
  if (!isModelName(model)) return undefined;
  const row = make('instance', valueFor(model));
  return GIVES_ROWS.test(name) ? make('list', row) : row;
}

function isOnSession(call: Node): boolean {
  return SESSION.test(lastName(call.get('function')?.get('object')));
}

/** The calls that follow a node in its chain. */
function laterCalls(start: Node): string[] {
  const names: string[] = [];
  for (let node = start; node.parent && receiverOf(node.parent) === node; node = node.parent) {
    if (node.parent.type === 'call') names.push(lastName(node.parent));
  }
  return names;
}

/** `User` for `User`, `User.id` or `users.c.id`. */
function tableIn(argument: Node): Node {
  const holder = argument.type === 'attribute' && !isModelName(argument) ? argument.get('object') : undefined;
  return holder && (isModelName(holder) || lastName(holder) === 'c' || lastName(argument) === 'c')
    ? tableIn(holder)
    : argument;
}

/** Call for each call and attribute. The linker keeps the accesses whose value turns out to be a model. */
export function noteQuery(walk: Walk, node: Node, valueFor: ValueFor): void {
  const name = lastName(node);
  const note = (access: 'read' | 'write', model: Node | undefined): void => {
    for (const item of model?.type === 'list' ? model.children : [model]) {
      const value = valueFor(item);
      const definition = value[0] === 'list' ? value[1] : value;
      if (definition[0] === 'unknown' || definition[0] === 'builtin') continue;
      noteTableBy(walk.facts, { from: walk.from, line: node.line }, { definition }, access, true);
    }
  };
  const chained = (): 'read' | 'write' => (laterCalls(node).some((call) => WRITES.test(call)) ? 'write' : 'read');
  if (node.type === 'attribute') {
    if (MANAGER.test(name) && isModelName(node.get('object'))) note(chained(), node.get('object'));
    else if (node.field === 'object' && QUERIES_RELATED.test(lastName(node.parent))) {
      noteTableBy(walk.facts, { from: walk.from, line: node.line }, { key: relatedKey(name) }, chained(), true);
    }
    return;
  }
  const receiver = node.get('function')?.get('object');
  const args = argumentsOf(node);
  const isOrm = !receiver || isOnSession(node);
  if (READS_ARGUMENTS.test(name))
    for (const argument of args) note(name === 'query' ? chained() : 'read', tableIn(argument));
  else if (isOrm && READS_FIRST.test(name) && isModelName(args[0])) note('read', args[0]);
  else if (isOrm && WRITES_FIRST.test(name)) note('write', args[0]);
  if (
    receiver &&
    /^(a?save|a?delete|insert|update|select)$/.test(name) &&
    (!modelOfChain(receiver) || name.endsWith('save'))
  ) {
    note(name === 'select' ? 'read' : 'write', receiver);
  }
}
