// The model that a value belongs to, and what the value is of that model.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelRef, Query } from '../../model/schema.js';
import type { SymbolRef, Traced } from '../../model/traced.js';
import type { Role } from './classes.js';

export interface Subject extends Pick<Query, 'on' | 'isPossible'> {
  via: string[];
  /**
   * `related` is an attribute of a row, which only the schema knows to be a row or a manager. `links` is the table of a
   * many-to-many relation. A `form` may be a serializer, and an `owner` is a view or an admin's class.
   */
  shape: 'model' | 'rows' | 'row' | 'related' | 'links' | 'form' | 'owner';
  /** The class of a `form` or an `owner`. */
  type?: SymbolRef;
}

export interface Subjects {
  of(value: Traced | undefined): Subject[];
  roleOf(type: SymbolRef): Role | undefined;
  /** What a value of unknown type probably is, by its name. */
  guess(name: string, shape: Subject['shape']): Subject[];
}

export interface Search extends Subjects {
  file: FrameworkFile;
}

export const start = (model: ModelRef, shape: Subject['shape']): Subject => ({ on: { model }, via: [], shape });
export const shaped = (subjects: readonly Subject[], shape: Subject['shape'], type?: SymbolRef): Subject[] =>
  subjects.map((subject) => ({ ...subject, shape, type }));

export const distinct = (subjects: readonly Subject[]): Subject[] =>
  subjects.length > 1 ? [...new Map(subjects.map((one) => [JSON.stringify(one), one])).values()] : [...subjects];
