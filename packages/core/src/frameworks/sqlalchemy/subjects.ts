// Takes down what an access is made on.

import { findBinding, type PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import { descend, type Node } from '../../languages/tree-sitter/node.js';
import type { Expr } from '../../model/expr.js';
import { type AccessNote, notesOf, type Subject } from './notes.js';
import { LOADS, statementOf } from './statements.js';
import {
  around,
  assignedTo,
  isCallOf,
  isClassName,
  isSession,
  itemsOf,
  receiverOf,
  stringOf,
  tableOfCall,
} from './syntax.js';

/** `posts` for the `post` of `for post in user.posts`, since a relationship's name says more than a variable's. */
function nameOf(file: PythonFile, node: Node): string {
  const list = iteratedBy(file, node);
  return lastName(list?.type === 'attribute' ? list : node).replace(
    /^(db|new|existing|current)_|_(db|obj|row|model)$/g,
    '',
  );
}

/** What the latest loop that binds a variable goes through. */
function iteratedBy(file: PythonFile, node: Node | undefined): Node | undefined {
  const origins = node?.type === 'identifier' ? (findBinding(file, node.text, node)?.origins ?? []) : [];
  const origin = origins.findLast((one) => one.kind === 'iterated' && one.node.end <= (node?.start ?? 0));
  return origin?.kind === 'iterated' ? (assignedTo(file, origin.node) ?? origin.node) : undefined;
}

/** `metadata.tables[name]`, or the variable of a loop over `metadata.sorted_tables`. */
function fromMetadata(file: PythonFile, node: Node): Subject | undefined {
  const isLookedUp = node.type === 'subscript' && /meta\w*\.tables$/i.test(node.get('value')?.text ?? '');
  if (!isLookedUp && !/\.sorted_tables\b|meta\w*\.tables\.values/i.test(iteratedBy(file, node)?.text ?? ''))
    return undefined;
  const key = isLookedUp ? node.get('subscript') : undefined;
  const names = itemsOf(iteratedBy(file, key) ?? key).map((item) => stringOf(file, item));
  const isKnown = names.length > 0 && names.every((name) => name !== undefined);
  return isKnown ? { values: [], tables: names } : { values: [], isAny: true };
}

export function subjectOf(file: PythonFile, node: Node | undefined): Subject {
  if (!node) return { values: [] };
  const given = assignedTo(file, node) ?? node;
  if (lastName(given) === '__table__') return subjectOf(file, given.get('object'));
  if (isCallOf(given, /^(aliased|with_polymorphic)$/)) return subjectOf(file, argumentsOf(given)[0]);
  const listed = fromMetadata(file, given);
  if (listed) return listed;
  const value = valueOfNode(file, node);
  const table = value[0] === 'symbol' ? undefined : tableOfCall(file, given);
  const item = value[0] === 'list' ? value[1] : value;
  const isOwn = /^(self|cls)$/.test(given.type === 'call' ? (given.get('function')?.text ?? '') : node.text);
  const values: Expr[] = item[0] === 'unknown' || item[0] === 'builtin' ? [] : [item];
  // `db.User` may be a property that gives the class.
  if (node.type === 'attribute' && isClassName(node)) values.push(file.make('result', value));
  return { values, tables: table ? [table] : undefined, name: nameOf(file, node), isOwn: isOwn || undefined };
}

/** The items of a list, as it is written or as its function appends them. Any other list stands for its items. */
export function itemsIn(file: PythonFile, list: Node): Node[] {
  const given = assignedTo(file, list) ?? list;
  if (/comprehension$|^generator_expression$/.test(given.type)) return given.children.slice(0, 1);
  const items = /^(list|tuple|set)$/.test(given.type) ? [...given.children] : [];
  const body = list.type === 'identifier' ? around(list, 'function_definition') : undefined;
  if (body)
    descend(body, (node) => {
      if (isCallOf(node, /^append$/) && receiverOf(node)?.text === list.text) items.push(...argumentsOf(node));
    });
  return items.length > 0 ? items : [list];
}

/** Whether its function got a row from a session, which then watches it. */
export function isLoaded(file: PythonFile, row: Node): boolean {
  const source = assignedTo(file, row) ?? iteratedBy(file, row);
  const call = source?.type === 'await' ? source.children[0] : source;
  if (call && isCallOf(call, LOADS) && isSession(file, receiverOf(call))) return true;
  return statementOf(file, call) !== undefined;
}

export type Access = Omit<AccessNote, 'from' | 'line' | 'subject'>;

export function noteAccess(file: PythonFile, at: Node, subject: Subject, access: Access): void {
  if (subject.values.length === 0 && !subject.tables && !subject.isAny && !access.otherwise) return;
  const { line } = at.get('function')?.get('attribute') ?? at;
  const kept = access.otherwise || /^[A-Z]/.test(subject.name ?? '') ? subject : { ...subject, name: undefined };
  notesOf(file.facts).accesses.push({ from: file.from, line, subject: kept, ...access });
}
