// Takes down what an access is made on.

import { findBinding, type PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import { valueOfNode } from '../../languages/python/values.js';
import { descend, type Node } from '../../languages/tree-sitter/node.js';
import { type AccessNote, notesOf, type Subject } from './notes.js';
import { around, assignedTo, isCallOf, receiverOf, tableOfCall } from './syntax.js';

/** `posts` for the `post` of `for post in user.posts`, since a relationship's name says more than a variable's. */
function nameOf(file: PythonFile, node: Node): string {
  const origin = node.type === 'identifier' ? findBinding(file, node.text, node)?.origins[0] : undefined;
  const source = origin?.kind === 'iterated' && origin.node.type === 'attribute' ? origin.node : node;
  return lastName(source).replace(/^(db|new|existing|current)_|_(db|obj|row|model)$/g, '');
}

export function subjectOf(file: PythonFile, node: Node | undefined): Subject {
  if (!node) return { values: [] };
  const given = assignedTo(file, node) ?? node;
  if (lastName(given) === '__table__') return subjectOf(file, given.get('object'));
  if (isCallOf(given, /^(aliased|with_polymorphic)$/)) return subjectOf(file, argumentsOf(given)[0]);
  const value = valueOfNode(file, node);
  const table = value[0] === 'symbol' ? undefined : tableOfCall(file, given);
  const item = value[0] === 'list' ? value[1] : value;
  const isOwn = /^(self|cls)$/.test(given.type === 'call' ? (given.get('function')?.text ?? '') : node.text);
  const values = item[0] === 'unknown' || item[0] === 'builtin' ? [] : [item];
  return { values, table, name: nameOf(file, node), isOwn: isOwn || undefined };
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

export type Access = Omit<AccessNote, 'from' | 'line' | 'subject'>;

export function noteAccess(file: PythonFile, at: Node, subject: Subject, access: Access): void {
  if (subject.values.length === 0 && !subject.table && !access.otherwise) return;
  const { line } = at.get('function')?.get('attribute') ?? at;
  const kept = access.otherwise ? subject : { ...subject, name: undefined };
  notesOf(file.facts).accesses.push({ from: file.from, line, subject: kept, ...access });
}
