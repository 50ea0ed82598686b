import type { CallOptions } from './calls.js';
import type { AffectedTable } from './data.js';
import type { Elsewhere, ReachedRepository } from './links.js';
import type { MemoryItem } from './notes.js';
import type { ReachedRoute } from './routes.js';
import type { Occurrence } from './search.js';
import type { Unknown } from './unknowns.js';

export type SymbolKind =
  | 'function'
  | 'class'
  | 'method'
  | 'property'
  | 'interface'
  | 'type'
  | 'enum'
  | 'variable'
  | 'namespace'
  /** Holds the members that a file adds to a type declared elsewhere. It has no code of its own. */
  | 'extension';

export interface BlastOptions extends ImpactOptions, CallOptions {
  /** The planned change in words. Symbols of the target and tables that it names narrow the answer. */
  change?: string;
}

export interface Blast extends Impact {
  /** The target as the graph names it. */
  target: string;
  /** What `change` narrowed the answer to; empty if it named no symbol of the target. */
  narrowedTo: string[];
}

/** A line that a diff has certainly made wrong. */
export interface Breakage {
  path: string;
  line: number;
  /** The symbol that holds the line; empty for the top of the file. */
  symbol: string;
  /** What to mend, as a short phrase. */
  reason: string;
}

export interface Diff extends Impact {
  /** In the order of paths and lines. */
  broken: Breakage[];
  changed: ChangedFile[];
  companions: Companion[];
  /** Lines that still spell a name which the diff took away. Unlike `broken`, they may mean something else. */
  leftovers: Occurrence[];
}

/** A file that nearly always changes with one in a diff, and is not in it. */
export interface Companion {
  /** A path that ends in `/` is a folder that nearly always gets a new file, as one of migrations does. */
  path: string;
  /** The changed file. */
  with: string;
  /** Both changed in `together` of the latest `of` commits that changed `with`. */
  together: number;
  of: number;
}

export interface Callers {
  target: string;
  callers: Caller[];
  /** With `source`, for a symbol: the line that declares it. */
  declaration?: Occurrence;
  /** With `source`: the other lines of code, templates and configs that spell its name and may mean it. Absent if that is too common. */
  occurrences?: Occurrence[];
  /** The callers in linked repositories. */
  elsewhere: Elsewhere[];
  linked: ReachedRepository[];
  /** False when something that the graph cannot see may call it. */
  complete: boolean;
  unknowns: Unknown[];
}

export interface Neighborhood extends Blast {
  /** What the target uses. */
  dependencies: Dependency[];
  /** Source files in the same folder. */
  adjacent: string[];
}

interface PreciseOptions extends CallOptions {
  /** Ask TypeScript's type checker about `possible` calls. It takes seconds. */
  precise?: boolean;
}

interface SourceOptions {
  /** Gives each place its `source`. */
  source?: boolean;
}

/** A target is a file, a folder, `path#Symbol`, a symbol's name, a table's, or `route:GET /users/{id}` for its handler. */
export interface ImpactMethods {
  /** What a change to the target can reach. */
  blast(target: string, options?: BlastOptions): Promise<Blast>;
  /** What the working tree's changes, the staged ones or a branch's can reach. */
  diff(options?: DiffRange & ImpactOptions & CallOptions): Promise<Diff>;
  /** The `broken` of `diff` alone, which takes less time. The lines in linked repositories follow, with their `repository`. */
  broken(options?: DiffRange & CallOptions): Promise<(Breakage & { repository?: string })[]>;
  callers(target: string, options?: PreciseOptions & SourceOptions): Promise<Callers>;
  /** Both directions, one step each unless `depth` says more. */
  neighborhood(target: string, options?: { depth?: number } & CallOptions): Promise<Neighborhood>;
  graph(options?: PreciseOptions): Promise<GraphExport>;
  /** The same lists in the same order, made as they are read, for a graph that is too large to hold whole. */
  streamGraph(options?: CallOptions): Promise<GraphStream>;
}

/** Each list may be read more than once, and stays as it was whatever happens to the project. */
export type GraphStream = { [Part in keyof GraphExport]: Iterable<GraphExport[Part][number]> };

export interface ImpactOptions {
  /** Lists dependents only this far. The risk and the tests never depend on it. */
  depth?: number;
  /** The plain closure of import statements, without seeing through barrels. */
  imports?: boolean;
  /** A file. The answer's `chain` then says how the change reaches it. */
  why?: string;
  /** Gives `chains`. */
  chains?: boolean;
}

export interface TestList {
  /** In the order of paths. */
  tests: string[];
  /** The same files, with the one that exercises the change most directly first. */
  ranked: RankedTest[];
  commands: TestCommand[];
  /** The selected files that no command runs, since no runner that cograph knows takes them. */
  withoutRunner: string[];
  /** The record of test runs, if there is one. */
  record?: TestRecord;
}

export interface Impact extends TestList {
  /** False when something that the graph cannot see may use the target. The first of `unknowns` then says what. */
  complete: boolean;
  risk: Risk;
  dependents: Dependent[];
  /** In linked repositories: each line at which the change enters one, and a line of each file that it reaches from there. */
  elsewhere: Elsewhere[];
  /** The repositories that it enters. */
  linked: ReachedRepository[];
  /** At any depth, whatever the listing shows. */
  totals: { dependents: number; direct: number; possible: number };
  /** Other symbols in the changed files that the change reaches, as `path#name`. */
  nearby: string[];
  /** The routes whose handlers the change reaches: the certain ones first, and each kind nearest first. */
  routes: ReachedRoute[];
  /** The tables that the change writes or defines, with who else touches them. */
  tables: AffectedTable[];
  /** What was learned about the target, then about its direct dependents. */
  memories: MemoryItem[];
  unknowns: Unknown[];
  /** With `why`: from that file to the target. Empty if the graph has no way from there. */
  chain?: ChainStep[];
  /** With `chains`: one for each listed dependent, and for each test that the graph ties to the change at any depth. */
  chains?: ChainStep[][];
}

export interface RankedTest {
  path: string;
  /** Why it was selected, as a phrase. */
  why: string;
  /** How many steps between files lead from it to the change. One that the graph has no way from comes after all of those. */
  depth: number;
  /** The record has it entering changed code. */
  hasEntered?: true;
}

/** To be run without a shell. */
export interface TestCommand {
  runner: string;
  /** From the root, which is `.`. */
  cwd: string;
  argv: string[];
}

export interface TestRecord {
  /** Its file, by an absolute path. */
  path: string;
  /** When the oldest and the newest of its runs were made, in ISO 8601. */
  oldest?: string;
  newest?: string;
  /** The number of test files that it has. */
  testFiles: number;
  /** How many of those nothing has changed for since. */
  current: number;
  /** Why it could not be read. The graph alone then selects. */
  problem?: string;
}

export type RiskLevel = 'low' | 'medium' | 'high' | 'critical';

export interface Risk {
  level: RiskLevel;
  /** From 0 to 100. Each level spans 25. */
  score: number;
  reasons: string[];
}

export interface Dependent {
  path: string;
  depth: number;
  isTest: boolean;
  /** `step` as a phrase. */
  via: string;
  step: Step;
  confidence: Confidence;
  /** Only its types depend on the target. */
  typeOnly: boolean;
}

/** One edge on the way from a dependent to the target. */
export interface Step {
  /** `calls`, `references`, `extends`, `implements`, `overrides`, `imports`, `reexports`, `reads_table`, … */
  kind: string;
  line: number;
  /** The symbol that holds the line; empty for the top of the file. */
  symbol: string;
  /** The next file towards the target, and the symbol in it, if the step leads to one. */
  toPath: string;
  toSymbol: string;
}

/**
 * One line of the source. It ends at the symbol where the next step begins. Besides an edge's kind it may be
 * `shares_file`: a change to a whole file is followed from file to file, so the two symbols need only stand together.
 */
export interface ChainStep extends Step {
  path: string;
  /** The line may mean something else, as a call on a value of unknown type may. */
  possible?: true;
}

export interface Caller {
  path: string;
  line: number;
  /** The symbol that makes the call; empty for code at the top of the file. */
  symbol: string;
  confidence: Confidence;
  /** `calls`, or `references`, `extends`, `implements` or `overrides` for a use that is not a call. */
  kind: string;
  /** What is called, as `path#name`. */
  callee: string;
  /** The base or interface member that the call names, when it reaches the callee by dispatch. */
  through?: string;
  /** Why it is only `possible`. */
  reason?: string;
  /** For a use of a field: whether the code reads it or gives it a value. */
  access?: 'read' | 'write';
  /** It stands in a test file. */
  isTest?: true;
  /** With `source`: the code at `line`, on one line. A call that goes on below is followed to its end, up to a limit. */
  source?: string;
}

export interface Dependency {
  path: string;
  depth: number;
  /** The symbols of that file that are used. */
  symbols: string[];
}

export interface DiffRange {
  /** Compare with the merge base of this ref and `HEAD`. `a..b` compares `b` with the merge base of the two. */
  base?: string;
  /** Take the staged changes, not the working tree. */
  staged?: boolean;
}

export type ChangeStatus = 'added' | 'modified' | 'deleted' | 'renamed';

export interface ChangedFile {
  path: string;
  /** Added, changed or removed. */
  symbols: string[];
  status: ChangeStatus;
  /** The path before a rename. */
  oldPath?: string;
  removedExports: string[];
  /** The code that runs on import changed, which reaches every importer. */
  runsOnImport: boolean;
  /** Only comments or formatting changed, which reaches nothing. */
  cosmetic: boolean;
}

export type Confidence = 'exact' | 'possible';

export interface GraphCall {
  from: string;
  line: number;
  to: string;
  /** The callee. */
  symbol: string;
  confidence: Confidence;
  /** The symbol that makes the call; empty for code at the top of the file. */
  caller: string;
}

export interface GraphExport {
  /** The source files, and the other files that they import. */
  files: string[];
  imports: { from: string; to: string; typeOnly: boolean; line: number }[];
  calls: GraphCall[];
  tables: { path: string; line: number; table: string; access: 'read' | 'write'; symbol: string }[];
}
