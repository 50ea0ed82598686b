// Small questions about the syntax that SQLAlchemy is written in.

import { findBinding, type PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, keywordOf, lastName, plainString } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';

const SESSION = /(session|^db|^sess|^s)$/i;

export const isClassName = (node: Node | undefined): boolean =>
  (node?.type === 'identifier' || node?.type === 'attribute') && /^_?[A-Z]\w*[a-z]|^[A-Z]{1,4}$/.test(lastName(node));

export const isCallOf = (node: Node | undefined, names: RegExp): boolean =>
  node?.type === 'call' && names.test(lastName(node));

export const receiverOf = (call: Node): Node | undefined => call.get('function')?.get('object');

export const allArguments = (call: Node): readonly Node[] => call.get('arguments')?.children ?? [];

export const itemsOf = (node: Node | undefined): readonly Node[] =>
  !node ? [] : /^(list|tuple|set|expression_list)$/.test(node.type) ? node.children : [node];

export function around(node: Node, type: string): Node | undefined {
  return !node.parent || node.parent.type === type ? node.parent : around(node.parent, type);
}

/** What a variable was last given ahead of this use. */
export function assignedTo(file: PythonFile, node: Node | undefined): Node | undefined {
  const origins = node?.type === 'identifier' ? (findBinding(file, node.text, node)?.origins ?? []) : [];
  const given = origins.flatMap((origin) =>
    origin.kind === 'assigned' && origin.target.parent === origin.node.parent ? [origin.node] : [],
  );
  return given.findLast(({ end }) => end <= (node?.start ?? 0));
}

export const stringOf = (file: PythonFile, node: Node | undefined): string | undefined =>
  plainString(node) ?? plainString(assignedTo(file, node));

/** A keyword argument, which may come from `**options`. */
export function optionOf(file: PythonFile, call: Node, name: string): Node | undefined {
  const spread = allArguments(call).find(({ type }) => type === 'dictionary_splat')?.children[0];
  const pairs = assignedTo(file, spread)?.children ?? [];
  return keywordOf(call, name) ?? pairs.find((pair) => plainString(pair.get('key')) === name)?.get('value');
}

/** The names that a call sets or compares: its keywords, and the keys of the dictionaries that it is given. */
export function keysOf(file: PythonFile, nodes: readonly Node[]): { names: string[]; isOpen: boolean } {
  const keys = nodes.flatMap(function keysIn(written: Node): (string | undefined)[] {
    const node = assignedTo(file, written) ?? written;
    if (node.type === 'keyword_argument') return [node.get('name')?.text];
    if (node.type === 'pair') {
      const key = node.get('key');
      return [key?.type === 'attribute' ? lastName(key) : plainString(key)];
    }
    if (node.type === 'list_comprehension') return node.children.slice(0, 1).flatMap(keysIn);
    return /^(dictionary|dictionary_splat|list)$/.test(node.type) ? node.children.flatMap(keysIn) : [undefined];
  });
  return { names: keys.filter((key) => key !== undefined), isOpen: keys.includes(undefined) };
}

/** By its name, its annotation or its making. */
export function isSession(file: PythonFile, node: Node | undefined): boolean {
  if (!node) return false;
  if (SESSION.test(lastName(node))) return true;
  const origins = node.type === 'identifier' ? (findBinding(file, node.text, node)?.origins ?? []) : [];
  return origins.some(
    (origin) => origin.kind !== 'import' && /session/i.test(origin.node.get('type')?.text ?? lastName(origin.node)),
  );
}

/** For `Table('users', metadata, …)`, and `table('users', column('id'))`. */
export function tableOfCall(file: PythonFile, call: Node | undefined): string | undefined {
  const [first, second] = call && isCallOf(call, /^[tT]able$/) ? argumentsOf(call) : [];
  const isTable = isCallOf(second, /^[cC]olumn$/) || /meta/i.test(lastName(second));
  const name = isTable ? stringOf(file, first) : undefined;
  const schema = name && call && stringOf(file, keywordOf(call, 'schema'));
  return schema ? `${schema}.${name}` : name;
}

const mentions = new WeakMap<PythonFile, boolean>();

/** Whether the file speaks of the ORM or of a session at all. */
export function mentionsOrm(file: PythonFile): boolean {
  const known = mentions.get(file) ?? /sqlalchemy|sqlmodel|\bdb\.session\b/.test(file.root.source.text);
  mentions.set(file, known);
  return known;
}

/** Whether the function around a node sends its changes to the database. */
export const commits = (node: Node): boolean =>
  /\.(commit|flush)\(\)|session\.begin\(/.test(around(node, 'function_definition')?.text ?? '');
