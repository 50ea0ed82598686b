// Where the graph stops. Logic goes by an unknown's code and scope; its reason is for people.

import type { UnknownCode } from '../api/types/unknowns.js';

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
}
