import type { CallOptions } from './calls.js';
import type {
  Backup,
  ExportedMemory,
  ExportFormat,
  ExportOptions,
  ExportReport,
  ImportFormat,
  ImportOptions,
  ImportReport,
  MemoryHealth,
  RestoreResult,
  StreamedExportOptions,
  SyncOptions,
  SyncReport,
  TeamStoreStatus,
} from './exchange.js';
import type { Checkpoints, Journal } from './journal.js';
import type { GraphCalls, Hierarchy, Maintenance, TagCalls } from './knowledge-calls.js';
import type { GraphSearches, SavedSearches } from './knowledge-queries.js';
import type {
  MemoryAudit,
  MemoryCounts,
  MemoryItem,
  MemoryList,
  MemoryListOptions,
  MemoryUpdate,
  NewMemory,
  Place,
  RecallOptions,
  Recollection,
  SavedMemory,
  UpdatedMemory,
} from './notes.js';

/**
 * Every call is one transaction, and a write is on disk when its promise resolves. A call that is cancelled before it
 * starts changes nothing. Only a long import or sync is several transactions; repeating it completes one that stopped.
 */
export interface Memory {
  /** Saves a learning, a decision or a bug. The same text is never stored twice. */
  add(input: NewMemory, call?: CallOptions): Promise<SavedMemory>;
  /** By id, by the start of one, or by entity name. It finds a superseded note too, and a statement by its `path:line`. */
  get(id: string, call?: CallOptions): Promise<MemoryItem>;
  list(options?: MemoryListOptions): Promise<MemoryList>;
  recall(topic: string, options?: RecallOptions): Promise<Recollection>;
  /** Confirms a memory against its code as that is now, with any changes. */
  update(id: string, changes?: MemoryUpdate, call?: CallOptions): Promise<UpdatedMemory>;
  forget(id: string, call?: CallOptions): Promise<{ id: string; content: string }>;
  audit(call?: CallOptions): Promise<MemoryAudit>;
  /** The notes anchored at these places, following moves, and then a few statements of the project's documents. */
  anchoredAt(places: readonly Place[], call?: CallOptions): Promise<MemoryItem[]>;
  counts(call?: CallOptions): Promise<MemoryCounts>;

  checkpoints: Checkpoints;
  journal: Journal;
  graph: GraphCalls;
  search: GraphSearches;
  savedSearches: SavedSearches;
  tags: TagCalls;
  hierarchy: Hierarchy;
  maintenance: Maintenance;

  /** Whether there is a database yet. Only a write creates one. */
  exists(): boolean;
  health(call?: CallOptions): Promise<MemoryHealth>;
  backups(call?: CallOptions): Promise<Backup[]>;
  /** In a new clone, a sentence that says how to bring back the memory of an earlier one. */
  waitingBackup(call?: CallOptions): Promise<string | undefined>;
  /** Makes memory equal to a backup: its id, its path, or `latest`. */
  restore(backup: string, call?: CallOptions): Promise<RestoreResult>;
  compact(call?: CallOptions): Promise<{ logBytesBefore: number; logBytesAfter: number }>;
  /** The files of other memory servers that `importFile` could take in. */
  findImportable(): string[];
  /** Recognises the format by content. Importing twice changes nothing. */
  importFile(path: string, options?: ImportOptions & CallOptions): Promise<ImportReport>;
  importText(data: string, options?: ImportOptions & CallOptions & { format?: ImportFormat }): Promise<ImportReport>;
  /** Only our own JSON holds personal memories. That any were left out is a warning. */
  export(format: ExportFormat, options?: ExportOptions & CallOptions): Promise<string>;
  /** As `export`, with how many personal memories were left out. */
  exportWithReport(format: ExportFormat, options?: ExportOptions & CallOptions): Promise<ExportedMemory>;
  /** Writes the export to a file, whole or not at all. The JSON of everything is streamed, and may have any size. */
  exportFile(path: string, options?: StreamedExportOptions): Promise<ExportReport>;
  /** Hands the text of that file to `write` piece by piece, and awaits each. It is memory as it was at the start. */
  exportTo(write: (text: string) => unknown, options?: StreamedExportOptions): Promise<ExportReport>;
  /** Exchanges memory with the team through change files in the working tree, a team store, or both. */
  sync(options?: SyncOptions): Promise<SyncReport>;
  /** Whether the team store answers, and what it still lacks. Undefined without one. */
  teamStore(call?: CallOptions): Promise<TeamStoreStatus | undefined>;
  close(): void;
}
