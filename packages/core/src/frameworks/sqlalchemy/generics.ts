// Takes down which classes a class or a function is given. A generic repository's own file does not show its models.

import { findBinding, type PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, classSetting, lastName, typeArguments } from '../../languages/python/syntax.js';
import { provide } from '../../languages/sql/note.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { Key } from './notes.js';
import { allArguments, around, isClassName, mentionsOrm, receiverOf } from './syntax.js';

const MODEL_SETTINGS = ['model', '_model', '__model__', 'model_class', 'model_cls', 'model_type'];

function give({ facts }: PythonFile, taker: string, nodes: readonly (Node | undefined)[]): void {
  for (const node of nodes) if (taker && isClassName(node)) provide(facts, Key.given(taker), lastName(node));
}

/** `class Users(Repository[User])`, and `model = User` in a class's body. */
export function noteHeir(file: PythonFile, definition: Node): void {
  const name = definition.get('name')?.text ?? '';
  const bases = argumentsOf(definition);
  const given = [...bases.flatMap(typeArguments), ...MODEL_SETTINGS.map((key) => classSetting(definition, key))];
  if (bases.length === 0) return;
  give(file, name, given);
  if (
    given.some(isClassName) ||
    mentionsOrm(file) ||
    /__tablename__|db\.Column|super\(\)\.__init__\(/.test(definition.text)
  )
    for (const base of bases) provide(file.facts, Key.heirs(lastName(base)), name);
}

/** `Repository(session, User)`, `super().__init__(User)` and `get_or_create(session, User)`. */
export function noteGiven(file: PythonFile, call: Node): void {
  const args = allArguments(call).map((node) => (node.type === 'keyword_argument' ? node.get('value') : node));
  const callee = call.get('function');
  if (!callee || !args.some(isClassName)) return;
  const name = lastName(callee);
  if (name === '__init__' && receiverOf(call))
    give(file, around(call, 'class_definition')?.get('name')?.text ?? '', args);
  else if (/^[A-Z]/.test(name)) give(file, name, args);
  else if (callee.type === 'identifier' && mentionsOrm(file)) {
    const origin = findBinding(file, name, callee)?.origins[0];
    if (origin && !(origin.kind === 'import' && /^sql(alchemy|model)\b/.test(origin.imported.specifier)))
      give(file, name, args);
  }
}
