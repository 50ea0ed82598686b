import type { CallOptions } from './calls.js';

export interface OverviewMethods {
  /** The source files by folder, the imports between them, the core files and the import cycles. */
  overview(call?: CallOptions): Promise<Overview>;
  /** The text of each line, by root-relative path. Null where the index has no such file or the file no such line. */
  sourceLines(places: readonly SourcePlace[], call?: CallOptions): Promise<(string | null)[]>;
}

export interface OverviewFile {
  path: string;
  isTest: boolean;
  /** Why it is a core file. Empty for any other. */
  roles: CoreRole[];
  /** How many files name its declarations, through any barrel. Tests do not count. */
  users: number;
}

/** All that one file imports from another. The line is that of its first import that runs, if any does. */
export interface OverviewLink extends ImportStep {
  typeOnly: boolean;
}

export interface Overview {
  /** Each with the number of source files in it, at any depth. The root is the empty path. */
  folders: { path: string; files: number }[];
  files: OverviewFile[];
  links: OverviewLink[];
  /** One for each of a file's `users`, which may have no import of the file itself. The line is that of one use. */
  uses: ImportStep[];
  /** Among imports that run as a file loads. Type-only imports and those inside functions make no cycle. */
  cycles: ImportCycle[];
}

export type CoreRole = 'declared' | 'central' | 'entry' | 'public';

export interface ImportStep {
  from: string;
  to: string;
  line: number;
}

export interface ImportCycle {
  /** Each of these loads every other, directly or not. */
  files: string[];
  /** One loop among them: the shortest through the first file. */
  loop: ImportStep[];
}

export interface SourcePlace {
  path: string;
  line: number;
}
