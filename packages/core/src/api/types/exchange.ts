import type { CallOptions } from './calls.js';
import type { EntityFilters } from './knowledge.js';

export type SourceFormat = 'jsonl' | 'json' | 'csv' | 'graphml' | 'agentmemory' | 'contextgraph' | 'cograph';

export type ImportFormat = 'json' | 'csv' | 'graphml';

export type MergeStrategy = 'replace' | 'skip' | 'merge' | 'fail';

export interface ImportOptions {
  /** What happens to an entity that exists. The default is `merge`. */
  strategy?: MergeStrategy;
  dryRun?: boolean;
  /** Drop and report a relation with an end that does not exist. Our own export keeps them regardless. */
  dropDangling?: boolean;
}

export interface ImportReport {
  formats: SourceFormat[];
  entitiesAdded: number;
  entitiesSkipped: number;
  entitiesUpdated: number;
  relationsAdded: number;
  relationsSkipped: number;
  savedSearchesAdded: number;
  tagAliasesAdded: number;
  /** What was left out, and why. Under `fail`, any error means that nothing was saved. */
  errors: string[];
}

/** `notebook` is Markdown by entity, with code fenced. */
export type ExportFormat = 'json' | 'csv' | 'graphml' | 'gexf' | 'dot' | 'markdown' | 'mermaid' | 'notebook';

export interface ExportOptions {
  /** Only these entities, and the relations between them. */
  filter?: EntityFilters;
  /** JSON with only what the enhanced server's export has. */
  plain?: boolean;
}

export interface StreamedExportOptions extends ExportOptions, CallOptions {
  /** The default is `json`. */
  format?: ExportFormat;
}

export interface ExportedMemory extends ExportReport {
  document: string;
}

export interface ExportReport {
  /** How many personal memories, checkpoints among them, were left out because the format cannot mark them. */
  personalLeftOut: number;
  /** Says so, when there were any. */
  notice?: string;
}

/** A PostgreSQL database through which a team shares memory. */
export interface TeamStoreOptions {
  /** As libpq reads it: `postgres://user:password@host/database?sslmode=verify-full`. Without it there is no team store. */
  url?: string;
  /** Sync by itself, in a thread of its own, until the project is closed. For long-lived processes. */
  background?: boolean;
  /** Take in the team's memory, and write nothing to the database. */
  readOnly?: boolean;
}

export interface TeamStoreStatus {
  /** `offline` may pass by itself. `unusable` needs a change of the URL, the grants or the version. */
  state: 'ok' | 'offline' | 'unusable';
  /** What is wrong and what to do. */
  problem?: string;
  /** Host, port and database. Absent, as is `unsent`, when the URL cannot be read. */
  address?: string;
  /** The names that this repository goes by there. */
  repository: string[];
  /** How many memories have changes that it lacks. Unless `state` is `ok`, how many have changed since the last sync. */
  unsent?: number;
  heldBack: SyncReport['heldBack'];
}

export interface SyncOptions extends CallOptions {
  dryRun?: boolean;
  /** Beside a team store, whether to exchange change files too. The default is to do so if their folder exists. */
  changeFiles?: boolean;
}

export interface SyncReport {
  /** The folder to commit. */
  folder: string;
  /** How many records came from the change files and the team store. */
  received: number;
  /** How many records went into `files` and to the team store. */
  sent: number;
  files: string[];
  /** What stays here because it looks like a secret: a memory's id, or the kind of any other record. */
  heldBack: { id: string; looksLike: string }[];
  /** How many records from teammates' change files were not written again, now that git has taken those files away. */
  leftToAuthors?: number;
  /** Files, lines and rows that could not be read. */
  problems: string[];
  /** The team store's host, port and database, and its share of `received` and `sent`. */
  teamStore?: { address: string; received: number; sent: number };
}

export type BackupReason = 'daily' | 'migration' | 'import' | 'compression' | 'restore' | 'sync' | 'mirror';

export interface Backup {
  id: string;
  reason: BackupReason;
  createdAt: string;
  bytes: number;
  path: string;
}

export interface MemoryHealth {
  path: string;
  state: 'absent' | 'ok' | 'damaged' | 'too-new' | 'unreadable';
  /** What is wrong and what to do. */
  problem?: string;
  /** Newest first. */
  backups: Backup[];
  /** Set in a new clone when the memory of an earlier one can be brought back. It says how. */
  waiting?: string;
}

export interface RestoreResult {
  restoredFrom: string;
  /** Where the damaged database now is. */
  setAside?: string;
  /** Set when the backup was an earlier clone's mirror, and so was added to memory and replaced nothing. */
  merged?: boolean;
  /** Set when yet another backup is waiting. */
  waiting?: string;
}
