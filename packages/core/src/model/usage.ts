// What a language says of the ways in which code is used without being named.

/** Who may name a declaration: its own file or type, the project's code, perhaps other projects too, or surely those. */
export type Audience = 'private' | 'project' | 'doubtful' | 'outside';

/** The package that a file belongs to. */
export interface Home {
  folder: string;
  /** The text of its manifests, one after the other. Empty if it has none. */
  manifest: string;
  /** Whether it has a function or a method called `main`, outside its tests and examples. */
  hasProgram: boolean;
  /** A framework says that it is deployed, not installed, so nobody outside uses its code. */
  isApplication: boolean;
  has(name: string): boolean;
}

export interface Declared {
  path: string;
  /** Without its container. */
  name: string;
  isMember: boolean;
  isExported: boolean;
  /** Its text up to its name, where its modifiers stand. */
  head: string;
  /** The comments and annotations above it, and its own lines as far as the one with its name. */
  remarks: string;
  /** The text of its file. */
  source: string;
}

export interface UsageRules {
  /** Whether the toolchain, or a person, runs or reads a file though nothing imports it. */
  isEntry(path: string, source: string, home: Home): boolean;
  audienceOf(declared: Declared, home: Home): Audience;
  /** Whether the runtime, or reflection by a common convention, finds a declaration by its name or its marks. */
  isCalledUnnamed(declared: Declared): boolean;
  /** Code that picks a member by a name that it computes. */
  reflection?: RegExp;
  /** Whether such code can also pick a declaration at the top of its file. */
  reflectsOnModules?: boolean;
  /** Whether the facts mark each variable whose value takes a call. Otherwise any bracket is taken for one. */
  marksCallsOnLoad?: boolean;
  /** The names that are private by convention, though other files can reach them. */
  privateName?: RegExp;
  /** Whether the build fails when a file has a private declaration that nothing uses. */
  rejectsUnusedHelpers?(path: string, textOf: (path: string) => string): boolean;
  /** Decorators that hand their declaration to nobody. */
  plainDecorators?: RegExp;
  /** A line that is only a comment, and that neither the compiler nor a test runner reads. */
  comment: RegExp;
  /** Where exporting is a statement: a line that does no more than export names of its own file. */
  exportLine?: RegExp;
  /** The start of a class that can be found through its base, without being named. */
  subclass?: RegExp;
  /** The export that a tool takes from a file without knowing any name in it. */
  defaultExport?: RegExp;
  /** Why the text of a file that nothing imports suggests that it is not meant to be imported. */
  doubtOfFile?(path: string, source: string, home: Home): string | undefined;
}
