import type { CallOptions } from './calls.js';
import type { TablesMethods } from './data.js';
import type { EmbeddingOptions } from './embedding.js';
import type { TeamStoreOptions } from './exchange.js';
import type { ImpactMethods } from './impact.js';
import type { LinkMethods } from './links.js';
import type { Memory } from './memory.js';
import type { OverviewMethods } from './overview.js';
import type { RoutesMethods } from './routes.js';
import type { SearchMethods } from './search.js';
import type { TestMethods } from './tests.js';
import type { UnusedMethods } from './unused.js';

export interface ProjectOptions extends CallOptions {
  /** The project's folder. Without it, `findRoot` decides. */
  root?: string;
  /** Relative paths in arguments are tried against this folder first, then against the root. */
  cwd?: string;
  /** Watch the tree, so that a query need not scan it. For long-lived processes. */
  watch?: boolean;
  /** Another memory server's file or folder. Memory then lives beside or inside it, and takes its contents in. */
  memoryFilePath?: string;
  teamStore?: TeamStoreOptions;
  /** The embedding backend. The default is the one that the environment chooses. */
  embedding?: EmbeddingOptions;
  /** Hears of trouble that does not fail a call. */
  onWarning?: (message: string) => void;
}

/** Every method first brings the index up to date, so its answer describes the working tree as it is. */
export interface Project
  extends ImpactMethods,
    TestMethods,
    SearchMethods,
    TablesMethods,
    RoutesMethods,
    UnusedMethods,
    LinkMethods,
    OverviewMethods {
  readonly root: string;
  readonly memory: Memory;
  /** Scans the whole tree, even when it is being watched. */
  index(call?: CallOptions): Promise<IndexSummary>;
  close(): Promise<void>;
}

export interface IndexSummary {
  root: string;
  /** Source files and other text. */
  files: number;
  /** Files that this call read anew or found removed. */
  changed: number;
  /** Files whose edges this call worked out again. */
  linked: number;
  symbols: number;
  edges: number;
  chunks: number;
  tables: number;
  tests: number;
  /** Source files by language. */
  languages: Record<string, number>;
  skipped: { path: string; reason: string }[];
  indexPath: string;
  /** When the index last changed, in ISO 8601. */
  updatedAt: string | null;
}
