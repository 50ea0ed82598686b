// Follows a chain of calls back to the statement that it starts from.

import type { PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import type { Expr } from '../../model/expr.js';
import { assignedTo, isClassName, isSession, receiverOf } from './syntax.js';

export interface Statement {
  /** `select`, `query`, `insert`, `update` or `delete`. */
  verb: string;
  /** What it is of: models, tables or columns. */
  subjects: Node[];
  /** The calls that follow its start, last first. */
  steps: Node[];
}

const VERB = /^(?:\w+_)?(select|insert|update|delete)$|^(query)$/;
const PACKAGE = /^(sa|sqla|sqlalchemy|sqlmodel|sql|db|postgresql|sqlite|mysql|expression)$/;
const RUNS = /^(execute|exec|scalars?|stream_scalars)$/;
export const LOADS = /^(get|get_one|get_or_404)$/;
const GIVES_ROW = /^(get|first|one|one_or_none|(get|first|one)_or_404|scalar(_one(_or_none)?)?)$/;
const GIVES_ROWS = /^(all|scalars|exec|unique|fetchall|query|filter|filter_by|order_by|options|limit|offset|join)$/;
const VALIDATES = /^(model_validate(_json)?|from_orm|parse_obj)$/;

/** A class, or what stands for one in generic code: `cls`, `model`, `self.model`. */
export const mayBeModel = (node: Node | undefined): boolean =>
  isClassName(node) || (node?.type !== 'call' && /^cls$|(model|entity)(_?(cls|class|type))?$/i.test(lastName(node)));

/** Flask-SQLAlchemy's `User.query`. */
export const isQueryProperty = (node: Node): boolean =>
  node.type === 'attribute' &&
  lastName(node) === 'query' &&
  node.field !== 'function' &&
  mayBeModel(node.get('object'));

/** The statement that this very call starts. */
export function startedBy(file: PythonFile, call: Node): Omit<Statement, 'steps'> | undefined {
  const name = lastName(call);
  const match = VERB.exec(name);
  const verb = match?.[1] ?? match?.[2];
  if (!verb) return undefined;
  const receiver = receiverOf(call);
  const args = argumentsOf(call);
  if (verb === 'query') return isSession(file, receiver) || isClassName(args[0]) ? { verb, subjects: args } : undefined;
  // `db.delete(row)` is a session's, but Flask-SQLAlchemy's `db.delete(User)` is a statement.
  const isPackage =
    PACKAGE.test(lastName(receiver)) && (name !== 'delete' || lastName(receiver) !== 'db' || mayBeModel(args[0]));
  // Each dialect has an `insert` of its own, so projects wrap it.
  const isWrapped = name === 'insert' && args.length === 1 && isClassName(args[0]);
  if (!receiver || isPackage || isWrapped)
    return verb === name || (verb === 'insert' && mayBeModel(args[0])) ? { verb, subjects: args } : undefined;
  // `users.insert()`, on a `Table`.
  const isOnTable = verb === name && args.length === 0 && receiver.type !== 'call' && !statementOf(file, receiver);
  return isOnTable ? { verb, subjects: [receiver] } : undefined;
}

export function statementOf(file: PythonFile, chain: Node | undefined): Statement | undefined {
  const steps: Node[] = [];
  for (let node = chain; node; ) {
    if (isQueryProperty(node)) return { verb: 'query', subjects: node.children.slice(0, 1), steps };
    if (node.type === 'await' || node.type === 'parenthesized_expression') node = node.children[0];
    else if (node.type !== 'call') node = assignedTo(file, node);
    else {
      const started = startedBy(file, node);
      if (started) return { ...started, steps };
      steps.push(node);
      const [first] = argumentsOf(node);
      node = RUNS.test(lastName(node)) && first && first.type !== 'integer' ? first : receiverOf(node);
    }
  }
  return undefined;
}

const rowOf = (file: PythonFile, model: Node | undefined): Expr | undefined =>
  // A call, since the class may come from a property.
  mayBeModel(model) ? file.make('result', valueOfNode(file, model)) : undefined;

/** A row for a chain that ends in `first()`, a list of them for one that ends in `all()`. */
export function valueOfCall(file: PythonFile, call: Node): Expr | undefined {
  const name = lastName(call);
  const receiver = receiverOf(call);
  if (VALIDATES.test(name)) return isClassName(receiver) ? rowOf(file, receiver) : undefined;
  if (!receiver || !(GIVES_ROW.test(name) || GIVES_ROWS.test(name) || /^(get_one|merge)$/.test(name))) return undefined;
  const [first] = argumentsOf(call);
  if (name === 'merge') return isSession(file, receiver) ? valueOfNode(file, first) : undefined;
  if (LOADS.test(name) && isSession(file, receiver)) return rowOf(file, first);
  const statement = statementOf(file, call);
  if (!statement || !/^(select|query)$/.test(statement.verb)) return undefined;
  const names = statement.steps.map(lastName);
  const isScalar = names.some((step) => step.startsWith('scalar'));
  // Without `scalars`, these give tuples.
  const givesTuples = !isScalar && (statement.subjects.length > 1 || names.includes('execute'));
  if (givesTuples || names.some((step) => /^(with_entities|with_only_columns|add_columns|subquery)$/.test(step)))
    return undefined;
  const row = rowOf(file, statement.subjects[0]);
  if (!row || !GIVES_ROWS.test(name)) return row;
  return statement.verb === 'query' || names.some((step) => RUNS.test(step)) ? file.make('list', row) : undefined;
}
