// Takes down changes to rows. A session writes those by itself at its next flush, so no call stands for the write.

import { type PythonFile, symbolOf } from '../../languages/python/scopes.js';
import { argumentsOf, lastName, plainString } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { notesOf } from './notes.js';
import { statementOf } from './statements.js';
import { type Access, isLoaded, noteAccess, subjectOf } from './subjects.js';
import { allArguments, around, commits, isClassName, isSession, keysOf, receiverOf } from './syntax.js';

const CHANGES_LIST = /^(append|extend|remove|insert|pop|clear|add|discard)$/;
const CHANGES_ROW = /^(sqlmodel_update|update)$/;

const adds = (node: Node): boolean =>
  /(session|\bdb|\bs)\.(add|add_all|merge)\(/i.test(around(node, 'function_definition')?.text ?? '');

/** In a model's own method, `self` is a row. Its constructor only prepares one. */
function isOwnRow(file: PythonFile, node: Node): boolean {
  const holder = around(node, 'class_definition');
  const name = holder && symbolOf(file, holder)?.name;
  const isModel = file.facts.notes && notesOf(file.facts).models.some(({ from }) => from === name);
  return Boolean(isModel) && !file.from.endsWith('.__init__');
}

function noteRowChange(file: PythonFile, at: Node, row: Node | undefined, use: Partial<Access>): void {
  if (!row || isClassName(row) || row.text === 'cls' || (row.text === 'self' && !isOwnRow(file, row))) return;
  const isCommitted = commits(at);
  noteAccess(file, at, subjectOf(file, row), {
    access: 'write',
    // Without a commit in sight, the row may be one that no session holds.
    isPossible: !isCommitted && !adds(at) && !isLoaded(file, row),
    otherwise: isCommitted ? 'guess' : undefined,
    ...use,
  });
}

/** `user.name = …` */
export function noteAssignment(file: PythonFile, attribute: Node): void {
  const target = attribute.parent?.type === 'pattern_list' ? attribute.parent : attribute;
  if (target.field !== 'left' || !target.parent?.type.endsWith('assignment')) return;
  noteRowChange(file, attribute, attribute.get('object'), { writes: [lastName(attribute)], isNarrow: true });
}

export function noteChangingCall(file: PythonFile, call: Node): void {
  const name = lastName(call);
  const receiver = receiverOf(call);
  if (name === 'setattr') {
    const [row, key] = argumentsOf(call);
    const field = plainString(key);
    noteRowChange(file, call, row, field ? { writes: [field], isNarrow: true } : {});
  } else if (name === 'populate_obj') noteRowChange(file, call, argumentsOf(call)[0], {});
  else if (CHANGES_LIST.test(name) && receiver?.type === 'attribute' && !isSession(file, receiver))
    noteRowChange(file, call, receiver.get('object'), { writes: [lastName(receiver)], isLink: true });
  else if (CHANGES_ROW.test(name) && receiver?.type === 'identifier' && (name !== 'update' || commits(call))) {
    const { names, isOpen } = keysOf(file, allArguments(call));
    if (!statementOf(file, call)) noteRowChange(file, call, receiver, { writes: names, isOpen });
  } else if (isClassName(call.get('function')) && !adds(call)) {
    // A row that is made here and saved elsewhere still gets its columns' values here.
    const { names } = keysOf(file, allArguments(call));
    const access: Access = { access: 'write', writes: names, isNarrow: true, isPossible: true };
    if (names.length > 0) noteAccess(file, call, subjectOf(file, call.get('function')), access);
  }
}
