import type { CallOptions } from './calls.js';
import type { Confidence } from './impact.js';
import type { Unknown } from './unknowns.js';

export interface TablesMethods {
  /** The readers and writers of one database table, named as in SQL or by its model, of one column, or of all tables. */
  tables(name?: string, call?: CallOptions): Promise<TablesAnswer>;
  /** What a file, folder or symbol does outside the process, by itself and through what it calls and loads. */
  effects(target: string, call?: CallOptions): Promise<SideEffects>;
}

export interface TableSite {
  path: string;
  line: number;
  /** Empty for code at the top of the file. */
  symbol: string;
  isTest: boolean;
  /** It changes the table's structure, or stands in a folder of migrations. */
  migration?: true;
  /** In a blast radius: it is the target's own access, or that of something that the target calls. */
  own?: true;
  /** The database or the ORM does it, because of what this line does to another table. */
  cascade?: true;
  /** Only a name says that this line means this table or column. */
  possible?: true;
}

export interface ColumnUsage {
  /** As its table's model or schema spells it for the database. */
  name: string;
  /** The queries that name it. Those that take the row whole are among the table's alone. */
  readers: TableSite[];
  writers: TableSite[];
  /** The fields that stand for it. */
  definitions: TableSite[];
  /** The indexes and constraints that name it. */
  constraints: TableSite[];
}

export interface TableUsage {
  name: string;
  readers: TableSite[];
  writers: TableSite[];
  /** The ORM models and definitions that stand for it. */
  definitions: TableSite[];
  /** In a blast radius, only those that change. */
  columns: ColumnUsage[];
  /** For a table that was asked for by name: its users in linked repositories that share the database. */
  elsewhere?: { repository: string; readers: TableSite[]; writers: TableSite[] }[];
}

export interface TablesAnswer {
  tables: TableUsage[];
  /** When a column was asked for: its name. The table's lists then have only the code that names it. */
  column?: string;
  /** False when there are `unknowns`. */
  complete: boolean;
  /** The places that may touch any table unseen. */
  unknowns: Unknown[];
}

export interface AffectedTable extends TableUsage {
  /** What the target does to it. `is` when the table itself is the target. */
  relation: 'is' | 'defines' | 'writes';
  /** From the target to the code that does so. */
  chain: string[];
  confidence: Confidence;
}

/** How code reaches outside the process. `database` is a driver's call, whatever tables it touches. */
export type EffectKind = 'network' | 'filesystem' | 'process' | 'environment' | 'database';

export interface SideEffect {
  /** `import` is code that runs as a file loads; `package` is any other call into a dependency. */
  kind: 'table' | EffectKind | 'import' | 'package';
  /** The table, the variable, the function (`node:fs#readFile`), the file that runs on import, or the package. */
  name: string;
  /** For a table. */
  access?: 'read' | 'write';
  path: string;
  line: number;
  symbol: string;
  /** From the target to the code at `path`, as `path#Symbol`. */
  chain: string[];
  /** It stands in the target's own code. */
  direct: boolean;
  /** It happens as a file loads, not when the target is called. */
  onImport: boolean;
  confidence: Confidence;
}

export interface SideEffects {
  target: string;
  /** By kind; then certain before possible, writes before reads, and nearest first. */
  effects: SideEffect[];
  /** False when there are `unknowns`. */
  complete: boolean;
  unknowns: Unknown[];
}
