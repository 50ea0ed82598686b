import type { PythonHooks } from '../../languages/python/hooks.js';
import type { PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { accessOfChain, isModelName, modelOfChain, noteModel, resultOfChain, rowOf } from '../python-queries/chains.js';
import { tableOfCall, tableOfClass } from './models.js';

const READS_ARGUMENTS = /^(select|query|join|outerjoin|select_from|join_from|aliased)$/;
const READS_FIRST = /^(get|get_one|get_or_404)$/;
const WRITES_FIRST = /^((\w+_)?insert|update|delete|add|add_all|merge|bulk_\w+_mappings|bulk_save_objects)$/;
const SESSION = /(session|^db|^sess|^s|^sa|^sqlalchemy)$/i;

const isOnSession = (call: Node): boolean => SESSION.test(lastName(call.get('function')?.get('object')));

/** `User` for `User`, `User.id` or `users.c.id`. */
function tableIn(argument: Node): Node {
  const holder = argument.type === 'attribute' && !isModelName(argument) ? argument.get('object') : undefined;
  return holder && (isModelName(holder) || lastName(holder) === 'c' || lastName(argument) === 'c')
    ? tableIn(holder)
    : argument;
}

function noteCall(file: PythonFile, call: Node): void {
  const name = lastName(call);
  const receiver = call.get('function')?.get('object');
  const args = argumentsOf(call);
  const isOrm = !receiver || isOnSession(call);
  if (READS_ARGUMENTS.test(name))
    for (const argument of args)
      noteModel(file, call, name === 'query' ? accessOfChain(call) : 'read', tableIn(argument));
  else if (isOrm && READS_FIRST.test(name) && isModelName(args[0])) noteModel(file, call, 'read', args[0]);
  else if (isOrm && WRITES_FIRST.test(name)) noteModel(file, call, 'write', args[0]);
  // `users.insert()`, on a `Table`.
  if (receiver && /^(insert|update|delete|select)$/.test(name) && !modelOfChain(receiver))
    noteModel(file, call, name === 'select' ? 'read' : 'write', receiver);
}

/** Flask-SQLAlchemy's `User.query`. */
function noteQueryProperty(file: PythonFile, attribute: Node): void {
  const model = attribute.get('object');
  if (lastName(attribute) === 'query' && isModelName(model))
    noteModel(file, attribute, accessOfChain(attribute), model);
}

export const hooks: PythonHooks = {
  attribute: noteQueryProperty,
  call: noteCall,
  definedTable: (_file, node) => (node.type === 'class_definition' ? tableOfClass(node) : tableOfCall(node)),
  valueOfCall: (file, call) =>
    resultOfChain(file, call) ??
    (READS_FIRST.test(lastName(call)) && isOnSession(call) ? rowOf(file, argumentsOf(call)[0]) : undefined),
  hookDecorators: /listens_for/,
};
