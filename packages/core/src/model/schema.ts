// Models and queries, as ORMs tell them file by file. `link/join/data` puts them together into tables and columns.

import type { CodePlace } from './sites.js';
import type { SymbolRef } from './traced.js';

/** A model by its declaration, or by a name: its own or one of its `aliases`, in any letter case. The nearest is meant. */
export type ModelRef = SymbolRef | string;

export interface ModelField {
  /** As the code spells it. */
  name: string;
  /** As the database does, if that differs. */
  column?: string;
  /** The symbol of the model's file that declares it. Without one, the model does. */
  symbol?: string;
  line?: number;
}

export interface ModelRelation {
  name: string;
  to: ModelRef;
  /** The name by which the other model comes back to this one. */
  reverse?: string;
  /** The column of this model's table that holds the key, or its field. */
  column?: string;
  /** What lies between the two, for many to many: a model, or a table that has none. */
  through?: { model: ModelRef } | { table: string };
  /** What becomes of this row when the other is deleted: it goes too, or its key is changed. */
  onDelete?: 'delete' | 'write';
  /** The database's key is made from this, so what earlier migrations say of it no longer holds. */
  definesKey?: boolean;
  /** What the ORM also does to the other rows, when it does so to this one. */
  cascades?: ('delete' | 'write')[];
}

export interface ModelFact extends CodePlace {
  /** Without one it has that of its first base with a table, as a proxy does, or none, as an abstract class does. */
  table?: string;
  aliases?: string[];
  /** The models whose fields and relations it has too. One with a table of its own keeps its columns there. */
  bases?: ModelRef[];
  /** Its bases' columns are in its own table, even if they have tables too. */
  copiesBases?: boolean;
  /** Any class may be a model to some ORMs. This is one only if a sure query or a model's relation names its symbol. */
  isTentative?: boolean;
  /** It is no model, but gives that one what it lacks, as an association that is declared in another file does. */
  addsTo?: ModelRef;
  /** Where several facts give the table, the highest wins. An addition that has one also makes a tentative model a real one. */
  tableRank?: number;
  /** From an addition, by a field's or a relation's name: its column, or `null` if it is not stored as it is declared. */
  remaps?: Record<string, string | null>;
  /** A field that names no column, even an inherited one, has that of `underscore`. */
  isUnderscored?: boolean;
  /** The field that a delete sets, unless it `isForced`. The row then stays. */
  softDelete?: string;
  fields: ModelField[];
  relations?: ModelRelation[];
  /** Indexes and constraints, with the fields or columns that each names. */
  constraints?: { line: number; names: string[] }[];
}

/**
 * The columns that an access names. Each name is a field's or a column's, and may lead through relations, as
 * `author.email` does. Names that the schema lacks are ignored, so it does no harm to give every key of an argument.
 */
export interface ColumnUse {
  /** Selected, filtered by or sorted by. */
  reads?: string[];
  /** Given a value, or in a change of structure: added, altered or renamed. */
  writes?: string[];
  /** Taken away by a change of structure, or renamed to something else. */
  drops?: string[];
  /** Named by an index or a constraint. */
  constrains?: string[];
  /** The relations whose rows it takes whole. */
  includes?: string[];
  /** It touches no column but those that it names, as `SELECT a`, a count and a delete do, and `SELECT *` does not. */
  isNarrow?: boolean;
  /** The names are known to be columns, so one that no schema declares still counts, this surely. */
  undeclared?: 'exact' | 'possible';
}

/** `link` adds to a relation or takes from it, which writes the table between the two if there is one. */
export type QueryAccess = 'read' | 'write' | 'delete' | 'link' | 'create' | 'alter';

export interface Query<Name = string> extends ColumnUse {
  /**
   * `guess` is the name of a value whose type is not known, such as `user` in `state.user.save()`. It means the model or
   * the relation of that name, if there is one, and its edges are `possible`.
   */
  on: { model: ModelRef } | { table: Name } | { guess: string };
  /** The relations that lead from there to what is accessed. If one is none, the query is ignored. */
  via?: string[];
  access: QueryAccess;
  /** See `ModelFact.softDelete`. */
  isForced?: boolean;
  /** The ORM cascades nothing from it, as from a statement that it only passes on. The database still does. */
  isBulk?: boolean;
  /** It names columns outside any query, as a type or a `match` does, and so does nothing to their table. */
  onlyNames?: boolean;
  isPossible?: boolean;
}

/** A foreign key that the database acts on by itself. */
export interface CascadeFact {
  /** The table that is referred to. */
  parent: string;
  onDelete: 'delete' | 'write';
  column?: string;
}

export type DataStatement =
  | ({ kind: 'model' } & ModelFact)
  /** With `hasEdge`, its file already has the edge to the table itself. */
  | ({ kind: 'query'; hasEdge?: boolean } & Query & CodePlace)
  | ({ kind: 'cascade'; table: string } & CascadeFact);

export const columnName = (table: string, column: string): string => `${table}.${column}`;

export function columnNamed(name: string): { table: string; column: string } {
  const at = name.lastIndexOf('.');
  return { table: name.slice(0, at), column: name.slice(at + 1) };
}

/** Every capital begins a word, so `APIKey` becomes `a_p_i_key`. */
export const underscore = (name: string): string => name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

/** The same for `createdAt`, `created_at` and `CreatedAt`. */
export const plainSpelling = (name: string): string => name.replaceAll('_', '').toLowerCase();
