// Constants that hold a table's name.

import { provide } from '../../languages/sql/note.js';
import type { Ts } from '../../languages/typescript/compiler.js';
import { Kind } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { nameText } from '../../languages/typescript/extract/syntax.js';
import { TableKey } from '../../model/tables.js';

/** Lets other files write `knex(Tables.users)`. Only constants named for tables count, or every string would. */
export function noteConstant(file: FileContext, node: Ts.StringLiteralLike, from: string): void {
  const { parent } = node;
  const holder = parent.kind === Kind.AsExpression ? parent.parent : parent;
  const isMember = holder.kind === Kind.EnumMember || holder.kind === Kind.PropertyAssignment;
  if (!isMember && holder.kind !== Kind.VariableDeclaration && holder.kind !== Kind.PropertyDeclaration) return;
  if (!/(?:^|[^a-z])table|Table|TABLE/.test(from) || !/^[\w.]{1,128}$/.test(node.text)) return;
  const { name } = holder as Ts.PropertyAssignment;
  if (name === node) return;
  if (file.declared.has(holder)) provide(file.facts, TableKey.constant(from), node.text);
  else if (isMember) provide(file.facts, TableKey.constant(`${from}.${nameText(name)}`), node.text);
}
