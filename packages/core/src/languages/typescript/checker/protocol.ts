// What passes between the main thread and the type checker's.

export interface ScriptFile {
  path: string;
  hash: string;
  symbols: [name: string, startLine: number, endLine: number][];
}

/** One state of the index: enough to resolve imports and to name declarations. */
export interface Scripts {
  files: ScriptFile[];
  /** Of all the project's files. */
  paths: string[];
  /** What the configs of bundlers and test runners say of aliases. */
  aliasRules: { path: string; value: string }[];
}

export interface SymbolName {
  path: string;
  symbol: string;
}

/** The uses of a member's name on one line. */
export interface Site {
  path: string;
  line: number;
  name: string;
}

export interface Question {
  /** The project as it is now. Left out while the worker has it. */
  scripts?: Scripts;
  sites: Site[];
  /** For each name, the members that a use of it may mean. */
  candidates: Map<string, SymbolName[]>;
  /** Skip the names that the project's code never gives to a method. */
  onlyDeclaredNames: boolean;
}

export interface Verdict {
  /** The receiver is `any`, or the checker has no answer for another reason. */
  open: boolean;
  /** The project's declarations that the name is bound to. */
  bound: SymbolName[];
  /** Where it is bound to an interface: the candidates, by position, that have all of that interface's members. */
  fitting: number[];
}

/** The places in an array that both threads see, even while one is busy: the native checker's process id, and a flag. */
export const Shared = { process: 0, isStopping: 1 } as const;

export type Reply = { done: number } | { verdicts: Verdict[] };
