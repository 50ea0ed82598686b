// One table is one node, however it is spelled. Files say how they spell a table, and the linker picks one spelling.
import type { Expr } from './expr.js';
import type { CascadeFact, ColumnUse } from './schema.js';
import type { CodePlace, Term } from './sites.js';

export interface TableFact extends CodePlace {
  access: 'read' | 'write';
  /**
   * A table's name, a key that some file `provides` it under, a value whose declaration has `table`, or a parameter
   * through which each caller gives the name.
   */
  table: { name: string } | { key: string } | { definition: Expr } | { passed: Term };
  /** It names columns for a query that may stand elsewhere, and is itself no access to the table. */
  isMention?: boolean;
  /** It changes the table's structure. */
  structural?: boolean;
  columns?: ColumnUse;
  /** It is a write that deletes rows. */
  deletes?: boolean;
  /** For a change of structure: the foreign key that it gives the table. */
  cascade?: CascadeFact;
  /** For a change of structure in a schema's file: its text, by which a diff tells whether it changed. */
  signature?: string;
  /** It only looks like an access, so that finding no table behind it is no gap in what we know. */
  tentative?: boolean;
  /** It is an access only if `value` comes from a package, or is of a class, whose name has this lower-case word in it. */
  receiver?: { value: Expr; nameHas: string };
}

const DEFAULT_SCHEMA = /^(?:public|dbo|main)\./i;

/** Without a database, or a schema that goes without saying. */
export function plainName(written: string): string {
  return written.normalize().trim().split('.').slice(-2).join('.').replace(DEFAULT_SCHEMA, '');
}

export const withoutSchema = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** The keys under which files provide what they know of tables, and under which facts ask for it. */
export const TableKey = {
  /** Provides the full name of a table that the file declares. */
  declared: (name: string): string => `table declared:${withoutSchema(plainName(name)).toLowerCase()}`,
  /** Provides a name whose letter case is meant. */
  spelled: (name: string): string => `table spelled:${plainName(name).toLowerCase()}`,
  /** Provides a model's table, by its name on the ORM's client. A fact may go on through relations: `user.posts`. */
  model: (path: string): string => `table model:${path}`,
  /** Provides the model that a relation such as `user.posts` leads to. */
  relation: (path: string): string => `table relation:${path}`,
  /** Provides the symbol that declares such a relation. */
  field: (path: string): string => `table field:${path}`,
  /** Provides the text of a constant such as `Tables.users`. */
  constant: (name: string): string => `table constant:${name}`,
} as const;

/** Declared names outrank other spellings. Without either, a name is in lower case. */
export function canonicalName(written: string, provided: (key: string) => readonly string[]): string {
  const name = plainName(written);
  const folded = name.toLowerCase();
  const declared = provided(TableKey.declared(name));
  const same = declared.find((other) => other.toLowerCase() === folded);
  // A search path makes `users` mean `app.users`, if no other schema has such a table.
  const isOnlyOne = !written.includes('.') && new Set(declared.map((other) => other.toLowerCase())).size === 1;
  return same ?? (isOnlyOne ? declared[0] : undefined) ?? provided(TableKey.spelled(name))[0] ?? folded;
}

export const computedTableReason = (isRead: boolean): string =>
  `${isRead ? 'reads' : 'writes'} a table whose name is computed`;

export const isMigrationPath = (path: string): boolean => /(^|\/)(migrations?|migrate|alembic\/versions)\//i.test(path);
