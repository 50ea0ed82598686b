import type { CallOptions } from '../api/types/calls.js';
import type { Environment } from '../api/types/embedding.js';
import type {
  ExportFormat,
  ExportOptions,
  ImportFormat,
  ImportOptions,
  StreamedExportOptions,
  SyncOptions,
  TeamStoreOptions,
} from '../api/types/exchange.js';
import type { Memory } from '../api/types/memory.js';
import type { MemoryItem, MemoryListOptions, Place, RecallOptions } from '../api/types/notes.js';
import type { ReadIndex, Snapshot } from '../index/snapshot.js';
import { createNoteRanker } from '../search/notes.js';
import { CographError } from '../support/errors.js';
import { markForScan } from './anchors/attach.js';
import type { History } from './anchors/history.js';
import { AnchorTracker } from './anchors/tracker.js';
import { type Calls, callsOn } from './calls.js';
import { type BesideOptions, statementsAt } from './documents/beside.js';
import { allAt, asLastSeen, auditAll, recallAll } from './documents/calls.js';
import { openDocuments } from './documents/documents.js';
import { statementsIn } from './documents/statements.js';
import { locateBeside, takeInOnce } from './exchange/first-start.js';
import { expandPath, findOldMemory } from './exchange/sources.js';
import type { KnowledgeCalls } from './knowledge-calls.js';
import { knowledgeCalls } from './knowledge-calls.js';
import { latestCheckpoint, listCheckpoints, saveCheckpoint } from './notes/checkpoints.js';
import type { Context } from './notes/context.js';
import { recordError, recordFix } from './notes/errors.js';
import { addMemory, forgetMemory, updateMemory } from './notes/learnings.js';
import { countMemories, listMemories, memoriesAtInSnapshot } from './notes/listing.js';
import { getMemory } from './notes/lookup.js';
import { endSession, logEvent, recordSession, startSession } from './notes/sessions.js';
import { listSuperseded } from './notes/superseded.js';
import { compactStore } from './records/compact.js';
import { locateProjectStore, type StoreLocation } from './records/location.js';
import { waitingNotice } from './records/orphans.js';
import { allBackups, checkHealth, restoreBackup } from './records/restore.js';
import { Store } from './records/store.js';

export interface MemoryOptions {
  /** Hears of trouble that does not fail a call. */
  onWarning?: (message: string) => void;
  /** Another memory server's file or folder. Memory then lives beside or inside it, and not with the project. */
  memoryFilePath?: string;
  /** Cancels every call that has no signal of its own. */
  signal?: AbortSignal;
  /** Where the embedding backend's settings come from. */
  embeddingEnv: Environment;
  /** Brings the index up to date, and runs a query on a snapshot of it. */
  code?: ReadIndex;
  /** Where a relative target may start, besides the root. */
  cwd?: string;
  /** Whether the index follows the working tree by itself. */
  watch?: boolean;
  teamStore?: TeamStoreOptions;
}

type StoreCalls = Pick<
  Memory,
  | 'exists'
  | 'health'
  | 'backups'
  | 'waitingBackup'
  | 'restore'
  | 'compact'
  | 'findImportable'
  | 'importFile'
  | 'importText'
  | 'export'
  | 'exportWithReport'
  | 'exportFile'
  | 'exportTo'
  | 'sync'
  | 'teamStore'
  | 'close'
>;

function noteCalls({ read, write, run }: Calls): Omit<Memory, keyof StoreCalls | keyof KnowledgeCalls> {
  return {
    add: run(addMemory),
    get: run(getMemory),
    list: run((context, options?: MemoryListOptions) =>
      options?.superseded ? listSuperseded(context, options) : listMemories(context, options),
    ),
    recall: run(recallAll),
    update: run(updateMemory),
    forget: run(forgetMemory),
    audit: run(auditAll),
    anchoredAt: run(allAt),
    counts: read(countMemories),
    checkpoints: { save: write(saveCheckpoint), latest: read(latestCheckpoint), list: read(listCheckpoints) },
    journal: {
      recordSession: run(recordSession),
      startSession: write(startSession),
      logEvent: write(logEvent),
      endSession: write(endSession),
      recordError: run(recordError),
      recordFix: run(recordFix),
    },
  };
}

function storeCalls(
  { store, ranker, warn }: Context,
  { run, direct }: Calls,
  root: string | undefined,
  { url, readOnly }: TeamStoreOptions = {},
): StoreCalls {
  const exportWithReport = run(async (_context, format: ExportFormat, options?: ExportOptions) => {
    return (await import('./exchange/export-calls.js')).exportText(store, format, options);
  });
  return {
    exists: (): boolean => store.exists(),
    health: direct(() => checkHealth(store)),
    backups: direct(() => allBackups(store.location)),
    waitingBackup: direct(() => waitingNotice(store.location)),
    restore: direct((backup: string) => restoreBackup(store, backup)),
    compact: run(() => compactStore(store)),
    findImportable: (): string[] => findOldMemory(root),
    importFile: run(async ({ anchors }, path: string, options?: ImportOptions & CallOptions) => {
      const report = await (await import('./exchange/import.js')).importFile(store, path, options);
      await anchors.finishWrite(options);
      return report;
    }),
    importText: run(
      async ({ anchors }, data: string, options?: ImportOptions & CallOptions & { format?: ImportFormat }) => {
        const report = await (await import('./exchange/import.js')).importText(store, data, options);
        await anchors.finishWrite(options);
        return report;
      },
    ),
    async export(format: ExportFormat, options?: ExportOptions): Promise<string> {
      const { document, notice } = await exportWithReport(format, options);
      if (notice) warn(notice);
      return document;
    },
    exportWithReport,
    exportFile: run(async (_context, path: string, options?: StreamedExportOptions) =>
      (await import('./exchange/export-calls.js')).exportFile(store, path, options),
    ),
    exportTo: run(async (_context, write: (text: string) => unknown, options?: StreamedExportOptions) =>
      (await import('./exchange/export-calls.js')).exportTo(store, write, options),
    ),
    sync: run(async ({ anchors }, options?: SyncOptions) => {
      // Where anchored code has moved to is shared too.
      await anchors.catchUp(options);
      const report =
        url && root
          ? await (await import('./remotes/team/exchange.js')).syncTeam(store, root, { url, readOnly }, options)
          : await (await import('./remotes/git/remote.js')).syncMemory(store, options);
      await anchors.finishWrite(options);
      return report;
    }),
    teamStore: run(async (_context, call?: CallOptions) =>
      url ? (await import('./remotes/team/status.js')).teamStatus(store, url, call) : undefined,
    ),
    close(): void {
      ranker.close();
      store.close();
    },
  };
}

/**
 * Runs a query on the index that also wants `memory.anchoredAt`, so that one snapshot serves both. The query may be run
 * more than once. An answer about code does not fail because memory cannot be read: that is a warning.
 */
export type ReadWithMemories = <T>(
  read: ReadIndex,
  query: (snapshot: Snapshot, anchoredAt: (places: readonly Place[], options?: BesideOptions) => MemoryItem[]) => T,
  call?: CallOptions,
) => Promise<T>;

export interface OpenMemory {
  memory: Memory;
  readWithMemories: ReadWithMemories;
  /** For a query that reads the index and then asks memory. This memory takes the documents as that read found them. */
  afterRead: { read: ReadIndex | undefined; memory: Memory };
}

function createMemory(root: string | undefined, locate: () => StoreLocation, options: MemoryOptions): OpenMemory {
  const { memoryFilePath, code, cwd, onWarning: warn = (): void => undefined } = options;
  const store = new Store({ root, locate, warn, onReworded: code ? markForScan : () => undefined });
  const documents = openDocuments(root, { code, watch: options.watch, warn });
  const context = {
    store,
    warn,
    documents,
    ranker: createNoteRanker(warn, options.embeddingEnv),
    anchors: new AnchorTracker(store, { code: documents.read, cwd, warn }),
  };
  const prepare = memoryFilePath ? () => takeInOnce(store, expandPath(memoryFilePath), warn) : undefined;
  const calls = callsOn(context, { prepare, signal: options.signal });
  const memory = {
    ...noteCalls(calls),
    ...knowledgeCalls(calls),
    ...storeCalls(context, calls, root, options.teamStore),
  };
  const seen = asLastSeen(context);
  const withoutRead: Pick<Memory, 'anchoredAt' | 'recall'> = {
    anchoredAt: calls.run((_, places: readonly Place[], call?: CallOptions) => allAt(seen, places, call)),
    recall: calls.run((_, topic: string, call?: RecallOptions) => recallAll(seen, topic, call)),
  };
  return {
    memory,
    readWithMemories: readerWithMemories(context),
    afterRead: { read: documents.read, memory: { ...memory, ...withoutRead } },
  };
}

function readerWithMemories(context: Context): ReadWithMemories {
  const anchoredAt = (snapshot: Snapshot, history: History, places: readonly Place[]): MemoryItem[] => {
    try {
      return memoriesAtInSnapshot(context, snapshot, history, places);
    } catch (error) {
      if (!(error instanceof CographError)) throw error;
      context.warn(`Memories are left out of this answer. ${error.message}`);
      return [];
    }
  };
  return (read, query, call) =>
    context.anchors.withHistory(
      (history) =>
        read(
          (snapshot) =>
            query(snapshot, (places, options) => [
              ...anchoredAt(snapshot, history, places),
              ...statementsAt(statementsIn(snapshot), places, options),
            ]),
          call,
        ),
      call,
    );
}

/** A project's memory. Nothing is read or written until the first call. */
export function openProjectMemory(root: string, options: MemoryOptions): OpenMemory {
  const { memoryFilePath } = options;
  if (!memoryFilePath) return createMemory(root, () => locateProjectStore(root), options);
  return createMemory(
    root,
    () => ({ ...locateProjectStore(root), ...locateBeside(expandPath(memoryFilePath)), beforeGit: undefined }),
    options,
  );
}

/** A memory without a project, beside or inside another server's file or folder. */
export function openMemoryBeside(path: string, onWarning: MemoryOptions['onWarning']): Memory {
  const options = { memoryFilePath: path, onWarning, embeddingEnv: process.env };
  return createMemory(undefined, () => locateBeside(expandPath(path)), options).memory;
}
