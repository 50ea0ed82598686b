/** A place where the graph stops. */
export interface Unknown {
  path: string;
  line: number;
  /** For programs. Later versions may add codes. */
  code: UnknownCode;
  /** For people. It goes on from the path. */
  reason: string;
}

export type UnknownCode =
  // Code that something outside the graph may call.
  | 'foreign_decorator'
  | 'foreign_base'
  | 'handed_over'
  | 'named_in_text'
  | 'unimported_export'
  | 'interface_only'
  | 'route_without_client'
  /** A listener, a job or a command that nothing in the project sets going. */
  | 'handler_without_sender'
  // Files that could not be read, wholly or in part.
  | 'syntax_error'
  | 'invalid_manifest'
  | 'invalid_schema'
  | 'skipped_file'
  | 'unread_part'
  | 'no_graph'
  | 'config_file'
  | 'outside_tree'
  /** A linked repository whose folder has gone, or that cannot be read. */
  | 'lost_link'
  // Names that could not be followed.
  | 'global_declarations'
  | 'unresolved_import'
  | 'computed_import'
  | 'computed_alias'
  | 'computed_name'
  | 'long_reexport_chain'
  | 'unfollowed_call'
  // Tables.
  | 'unread_orm'
  | 'unknown_model'
  | 'computed_table'
  | 'text_match';
