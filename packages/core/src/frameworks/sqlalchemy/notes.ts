// What the hooks take down from a file's syntax, for `read` to finish once other files are known. Calls alone show no
// annotation, comparison or assignment, and most of SQLAlchemy is written in those.

import type { Expr } from '../../model/expr.js';
import type { FileFacts } from '../../model/facts.js';
import { type ColumnUse, type ModelField, plainSpelling, type QueryAccess } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';

export interface ForeignKey {
  field: string;
  column: string;
  /** The table that it refers to. */
  parent: string;
  onDelete?: 'delete' | 'write';
}

export interface Relationship {
  name: string;
  /** The name of the other model. */
  to: string;
  reverse?: string;
  /** A table's name, or that of the variable or the model which stands for it. */
  secondary?: string;
  /** The fields that `foreign_keys` names. */
  keys: string[];
  isList?: boolean;
  /** The other rows are deleted with this one. */
  deletes?: boolean;
  /** This row is deleted with the other, as a `backref` may say. */
  isDeleted?: boolean;
  /** The ORM leaves the other rows alone when this one goes. */
  isPassive?: boolean;
}

/** How a base names the tables of its heirs. */
export type Naming = 'lower' | 'snake' | 'unknown';

/** What other files may ask of a model, a mixin or a `Table`. It has no lines, so that moving code does not concern them. */
export interface Summary {
  symbol: string;
  table?: string;
  naming?: Naming;
  isAbstract?: boolean;
  /** It has a table, though this file does not give its name. */
  isMapped?: boolean;
  /** It has a constructor of its own, which may make related rows out of plain data. */
  hasConstructor?: boolean;
  keys: ForeignKey[];
  relationships: Relationship[];
}

export interface ModelNote extends CodePlace {
  summary: Summary;
  fields: ModelField[];
  constraints: { line: number; names: string[] }[];
  /** The variable that `__table__` is set to. */
  base?: Expr;
  /** What `__tablename__` is set to, where that is no string of this file. */
  tableName?: Expr;
}

/** A model, a table or a row, as far as one file can tell. */
export interface Subject {
  values: Expr[];
  /** For a `Table` that is no symbol: each name that it may have. */
  tables?: string[];
  /** It is one of the metadata's tables, and the text does not say which. */
  isAny?: boolean;
  /** What the code calls it. */
  name?: string;
  /** It is `self` or `cls`, so it may be of any heir. */
  isOwn?: boolean;
}

export interface AccessNote extends CodePlace, ColumnUse {
  subject: Subject;
  access: QueryAccess;
  isPossible?: boolean;
  /** What to do if types give no model: `guess` from names and from what the class is given, and `insist` on an unknown too. */
  otherwise?: 'guess' | 'insist';
  /** It sets fields whose names are computed. */
  isOpen?: boolean;
  /** It counts only if the names that it writes are relationships. */
  isLink?: boolean;
}

export interface Notes {
  models: ModelNote[];
  accesses: AccessNote[];
}

export const NOTES = 'SQLAlchemy';

export function notesOf(facts: FileFacts): Notes {
  facts.notes ??= {};
  facts.notes[NOTES] ??= { models: [], accesses: [] };
  return facts.notes[NOTES] as Notes;
}

export const Key = {
  /** Provided by each file with a model. */
  any: 'sqlalchemy',
  /** Provides the symbol of each model. */
  all: 'sqlalchemy models',
  /** Provides a `Summary`. */
  model: (name: string): string => `sqlalchemy model:${plainSpelling(name)}`,
  /** Provided for each name of a relationship or a table. */
  named: (name: string): string => `sqlalchemy name:${plainSpelling(name)}`,
  /** Provides the names of the classes that extend this one. */
  heirs: (name: string): string => `sqlalchemy heirs:${name}`,
  /** Provides the names of the classes that this class or function is given. */
  given: (name: string): string => `sqlalchemy given:${name}`,
} as const;

/** What the database does to a row whose parent is deleted. */
export const actionOf = (onDelete = ''): ForeignKey['onDelete'] =>
  /^cascade$/i.test(onDelete) ? 'delete' : /^set /i.test(onDelete) ? 'write' : undefined;

/** `users` for `users.id`. */
export const tableOfKey = (column: string): string => column.replace(/\.[^.]*$/, '');
