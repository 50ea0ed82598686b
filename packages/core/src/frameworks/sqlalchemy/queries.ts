// Takes down statements, the columns that they name, and what a session is told to do.

import { findBinding, type PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, keywordOf, lastName, plainString } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { isQueryProperty, LOADS, mayBeModel, type Statement, startedBy, statementOf } from './statements.js';
import { type Access, itemsIn, noteAccess, subjectOf } from './subjects.js';
import {
  allArguments,
  assignedTo,
  commits,
  isCallOf,
  isClassName,
  isSession,
  keysOf,
  mentionsOrm,
  receiverOf,
} from './syntax.js';

const JOINS = /^(join|outerjoin|select_from|join_from|outerjoin_from)$/;
const LOADS_RELATED = /^((joined|selectin|subquery|immediate)load|contains_eager)$/;
const SAVES = /^(add|merge|add_all|bulk_save_objects)$/;

/** The calls that are made on a node's result, in the same expression. */
function callsAfter(start: Node): Node[] {
  const call = start.field === 'object' && start.parent?.field === 'function' ? start.parent.parent : undefined;
  return call ? [call, ...callsAfter(call)] : [];
}

const isChange = (call: Node): boolean => /^(update|delete)$/.test(lastName(call));

/** The model or the table of `User.id` and `users.c.id`. */
function holderOf(column: Node): Node | undefined {
  const holder = column.type === 'attribute' ? column.get('object') : undefined;
  if (holder?.type === 'attribute' && /^(c|columns)$/.test(lastName(holder))) return holder.get('object');
  return mayBeModel(holder) && !isClassName(column) ? holder : undefined;
}

/** A name alone is too little for a read, unless it is one that generic code has for a model. */
const fallbackFor = (file: PythonFile, node: Node | undefined): Access['otherwise'] =>
  mentionsOrm(file) && mayBeModel(node) && !isClassName(node) ? 'guess' : undefined;

function noteRead(file: PythonFile, at: Node, node: Node | undefined, use: Partial<Access> = {}): void {
  noteAccess(file, at, subjectOf(file, node), { access: 'read', otherwise: fallbackFor(file, node), ...use });
}

function noteSelection(file: PythonFile, start: Node, subjects: readonly Node[]): void {
  const after = callsAfter(start);
  if (after.some(isChange)) return;
  const isNarrow = after.some((call) => /^(count|exists|with_entities|with_only_columns)$/.test(lastName(call)));
  for (const node of subjects) {
    const otherwise = fallbackFor(file, node) && 'insist';
    if (!holderOf(node)) noteRead(file, start, node, { isNarrow, otherwise });
  }
}

/** The project may have an `update` or a `delete` of its own. */
function isOwnFunction(file: PythonFile, call: Node): boolean {
  const origin = receiverOf(call) ? undefined : findBinding(file, lastName(call), call)?.origins[0];
  return origin !== undefined && !(origin.kind === 'import' && /^sql(alchemy|model)\b/.test(origin.imported.specifier));
}

function noteChange(file: PythonFile, call: Node, verb: string, node: Node | undefined, values: readonly Node[]): void {
  const { names, isOpen } = keysOf(file, values);
  const isSure =
    mentionsOrm(file) && !isOwnFunction(file, call) && (node !== receiverOf(call) || /table/i.test(lastName(node)));
  noteAccess(file, call, subjectOf(file, node && (holderOf(node) ?? node)), {
    access: verb === 'delete' ? 'delete' : 'write',
    writes: names,
    isNarrow: verb === 'update' && names.length > 0 && !isOpen,
    otherwise: isSure ? 'insist' : undefined,
  });
}

function noteStart(file: PythonFile, call: Node, { verb, subjects }: Omit<Statement, 'steps'>): void {
  if (verb === 'select' || verb === 'query') noteSelection(file, call, subjects);
  else if (subjects[0]) {
    const values = callsAfter(call).filter((next) => lastName(next) === 'values');
    // `session.execute(insert(User), rows)`
    const runner = call.parent?.parent;
    const rows = runner && isCallOf(runner, /^exec(ute)?$/) ? argumentsOf(runner).slice(1) : [];
    noteChange(file, call, verb, subjects[0], [...values.flatMap(allArguments), ...rows]);
  }
}

/** `filter_by` is about what was joined last, or else what was selected first. */
function noteFilter(file: PythonFile, call: Node, statement: Statement | undefined): void {
  const { names } = keysOf(file, allArguments(call));
  if (names.length === 0) return;
  const join = statement?.steps.find((step) => JOINS.test(lastName(step)));
  const node = join ? argumentsOf(join)[0] : statement?.subjects[0];
  const holder = node && holderOf(node);
  const reads = names.map((name) => (join && holder ? `${lastName(node)}.${name}` : name));
  const changes = statement && (!/^(select|query)$/.test(statement.verb) || callsAfter(call).some(isChange));
  const access = statement?.verb === 'delete' || callsAfter(call).map(lastName).includes('delete') ? 'delete' : 'write';
  const use: Partial<Access> = { reads, isNarrow: true, ...(changes && !join ? { access } : {}) };
  noteRead(file, call, holder ?? node, statement ? use : { ...use, otherwise: 'guess' });
}

function noteStep(file: PythonFile, call: Node, name: string): void {
  const statement = statementOf(file, receiverOf(call));
  const [subject] = statement?.subjects ?? [];
  const args = argumentsOf(call);
  if (name === 'filter_by') noteFilter(file, call, statement);
  else if (JOINS.test(name)) {
    for (const node of args.slice(0, name.endsWith('_from') ? 2 : 1))
      if ((statement || mayBeModel(node)) && !holderOf(node)) noteRead(file, call, node, { isNarrow: true });
  } else if (statement?.verb === 'query' && isChange(call)) {
    // What `first()` gave is a row, and its `update` is the project's own.
    if (!statement.steps.some((step) => /^(first|one|get|scalar)/.test(lastName(step))))
      noteChange(file, call, name, subject, args.slice(0, 1));
  } else if (statement && name === 'values' && receiverOf(call)?.type !== 'call') {
    if (/^(insert|update)$/.test(statement.verb)) noteChange(file, call, statement.verb, subject, allArguments(call));
  } else if (statement && name === 'on_conflict_do_update') {
    const values = keywordOf(call, 'set_');
    if (values) noteChange(file, call, 'update', subject, [values]);
  } else if (statement && /^(order|group)_by$/.test(name)) {
    const reads = args.flatMap((node) => plainString(node) ?? []);
    if (reads.length > 0) noteRead(file, call, subject, { reads, isNarrow: true });
  }
}

function noteSessionCall(file: PythonFile, call: Node, name: string): void {
  const [first, second] = argumentsOf(call);
  if (!first) return;
  // A client for HTTP is called a session too, and a set may be called `s`.
  const isSure =
    mentionsOrm(file) || commits(call) || (name !== 'delete' && /session$/i.test(lastName(receiverOf(call))));
  if (LOADS.test(name)) {
    if (mayBeModel(first)) noteSelection(file, call, [first]);
  } else if (name.endsWith('_mappings')) noteChange(file, call, 'insert', first, second ? [second] : []);
  else {
    const isList = name === 'add_all' || name === 'bulk_save_objects';
    for (const row of isList ? itemsIn(file, first) : [first]) {
      const subject = subjectOf(file, row);
      if (isList && row === first) subject.values.push(...subject.values.map((list) => file.make('element', list)));
      const made = assignedTo(file, row) ?? row;
      const keywords = made.type === 'call' && mayBeModel(made.get('function')) ? allArguments(made) : [];
      const { names, isOpen } = keysOf(file, keywords);
      const access = name === 'delete' ? 'delete' : 'write';
      const isNew = keywords.length > 0 && access === 'write';
      noteAccess(file, call, subject, {
        access,
        ...(isNew ? { writes: names, isOpen } : {}),
        otherwise: isSure ? 'insist' : undefined,
      });
    }
  }
}

export function noteQuery(file: PythonFile, call: Node): void {
  const name = lastName(call);
  const isForSession = SAVES.test(name) || LOADS.test(name) || /^(delete|bulk_\w+_mappings)$/.test(name);
  const started = startedBy(file, call);
  if (started) noteStart(file, call, started);
  else if (isForSession && isSession(file, receiverOf(call))) noteSessionCall(file, call, name);
  else if (JOINS.test(name) || /^(update|delete|values|(filter|order|group)_by|on_conflict_do_update)$/.test(name))
    noteStep(file, call, name);
}

/** `User.email` is a column in an expression of SQL, wherever it stands. */
export function noteAttribute(file: PythonFile, attribute: Node): void {
  if (isQueryProperty(attribute)) {
    noteSelection(file, attribute, attribute.children.slice(0, 1));
    return;
  }
  const name = lastName(attribute);
  // A key in `values({User.name: …})` is written, and that is taken down with its call.
  if (/^(function|left|key)$/.test(attribute.field) && attribute.parent?.type !== 'binary_operator') return;
  const holder = /^(__|[A-Z_\d]+$|(c|columns|metadata|model_\w+)$)/.test(name) ? undefined : holderOf(attribute);
  if (!holder) return;
  const isLoaded = isCallOf(attribute.parent?.parent, LOADS_RELATED);
  noteRead(file, attribute, holder, { isNarrow: true, reads: [name], includes: isLoaded ? [name] : undefined });
}
