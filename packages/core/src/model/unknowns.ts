// Where the graph stops. Logic goes by an unknown's code and scope; its reason is for people.

export type UnknownCode =
  | 'syntax_error'
  | 'invalid_manifest'
  | 'invalid_schema'
  | 'skipped_file'
  | 'global_declarations'
  | 'unresolved_import'
  | 'computed_import'
  | 'computed_alias'
  /** A name that a framework goes by, such as an event's, is not a literal. */
  | 'computed_name'
  | 'long_reexport_chain'
  | 'unread_orm'
  | 'unknown_model'
  | 'computed_table';

/** Which answers an unknown bears on. */
export type UnknownScope =
  /** It may hide a dependency on any file. */
  | 'project'
  /** It hides who uses this file. */
  | 'users'
  /** It may hide who uses a file of its package that nothing imports. */
  | 'unimported'
  /** It hides table accesses. */
  | 'tables'
  /** It matters only to this file's own answers. */
  | 'file';

/** The hint of an import that surely or likely means one of the project's files, though nothing tells which. */
export const ANY_FILE = '*';

export interface UnknownFact {
  code: UnknownCode;
  line: number;
  /** Goes on from the file's name: "imports a computed path". */
  reason: string;
  scope: UnknownScope;
  /** Narrows `project` to the files of this name, without folder or extension. */
  hint?: string;
  /** It counts only if a manifest above the file lists this package. */
  dependency?: string;
}
