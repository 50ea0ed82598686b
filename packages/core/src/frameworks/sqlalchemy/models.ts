// The table that a declaration defines.

import { argumentsOf, classSetting, keywordOf, lastName, plainString } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';

/** For `Table('users', metadata, …)`. */
export function tableOfCall(call: Node | undefined): string | undefined {
  const args = call?.type === 'call' && lastName(call) === 'Table' ? argumentsOf(call) : [];
  return args.length > 1 ? plainString(args[0]) : undefined;
}

export function tableOfClass(definition: Node): string | undefined {
  const name = definition.get('name')?.text ?? '';
  const explicit =
    plainString(classSetting(definition, '__tablename__')) ?? tableOfCall(classSetting(definition, '__table__'));
  if (explicit || classSetting(definition, '__abstract__')?.type === 'true') return explicit;
  // SQLModel's `class Hero(SQLModel, table=True)`.
  if (keywordOf(definition, 'table')?.type === 'true') return name.toLowerCase();
  // Flask-SQLAlchemy derives `user_profile` from `UserProfile`.
  const derivesName = argumentsOf(definition).some(({ text }) => text === 'db.Model');
  return derivesName ? name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase() : undefined;
}
