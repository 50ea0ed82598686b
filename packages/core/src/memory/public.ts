import type { ReadIndex, Snapshot } from '../index/snapshot.js';
import { createNoteRanker } from '../search/notes.js';
import { CographError } from '../support/errors.js';
import type { CallOptions } from '../support/progress.js';
import { markForScan } from './anchors/attach.js';
import type { History } from './anchors/history.js';
import { AnchorTracker } from './anchors/tracker.js';
import { type Calls, callsOn } from './calls.js';
import type { ImportOptions } from './exchange/apply.js';
import type { ExportFormat, ExportOptions } from './exchange/export.js';
import { locateBeside, takeInOnce } from './exchange/first-start.js';
import type { ImportFormat } from './exchange/read.js';
import { expandPath, findOldMemory } from './exchange/sources.js';
import { type KnowledgeCalls, knowledgeCalls } from './knowledge-calls.js';
import { latestCheckpoint, listCheckpoints, saveCheckpoint } from './notes/checkpoints.js';
import type { Context } from './notes/context.js';
import { recordError, recordFix } from './notes/errors.js';
import { loadItem, nameOfId } from './notes/items.js';
import { addMemory, forgetMemory, updateMemory } from './notes/learnings.js';
import { auditMemories, countMemories, listMemories, memoriesAt, memoriesAtInSnapshot } from './notes/listing.js';
import { recall } from './notes/recall.js';
import { endSession, logEvent, recordSession, startSession } from './notes/sessions.js';
import { compactStore } from './records/compact.js';
import { locateProjectStore, type StoreLocation } from './records/location.js';
import { waitingNotice } from './records/orphans.js';
import { allBackups, checkHealth, restoreBackup } from './records/restore.js';
import { Store } from './records/store.js';
import type { MemoryItem, Place } from './types.js';

export interface MemoryOptions {
  /** Hears of trouble that does not fail a call. */
  onWarning?: (message: string) => void;
  /** Another memory server's file or folder. Memory then lives beside or inside it, and not with the project. */
  memoryFilePath?: string;
  /** Brings the index up to date, and gives a view of it. */
  code?: ReadIndex;
  /** Where a relative target may start, besides the root. */
  cwd?: string;
}

function noteCalls({ read, write, run }: Calls) {
  return {
    /** Saves a learning, a decision or a bug. The same text is never stored twice. */
    add: run(addMemory),
    /** By id, by the start of one, or by entity name. */
    get: run((context, id: string, call?: CallOptions) =>
      loadItem(
        context,
        context.store.read((reader) => nameOfId(reader, id)),
        call,
      ),
    ),
    list: run(listMemories),
    recall: run(recall),
    /** Confirms a memory against its code as that is now, with any changes. */
    update: run(updateMemory),
    forget: write(forgetMemory),
    audit: run(auditMemories),
    /** The memories anchored at these places, following moves. It creates nothing, and costs nothing without memory. */
    anchoredAt: run(memoriesAt),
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

function storeCalls({ store, ranker, warn }: Context, { run }: Calls, root: string | undefined) {
  const exportWithReport = run(async (_context, format: ExportFormat, options?: ExportOptions) => {
    const { exportMemory } = await import('./exchange/export.js');
    return store.read((reader) => exportMemory(reader, format, options));
  });
  return {
    /** Whether there is a database yet. Only a write creates one. */
    exists: (): boolean => store.exists(),
    health: async () => checkHealth(store),
    backups: async () => allBackups(store.location),
    /** In a new clone, a sentence that says how to bring back the memory of an earlier one. */
    waitingBackup: async () => waitingNotice(store.location),
    /** Makes memory equal to a backup: its id, its path, or `latest`. */
    restore: async (backup: string) => restoreBackup(store, backup),
    compact: run(() => compactStore(store)),
    /** The files of other memory servers that `importFile` could take in. */
    findImportable: (): string[] => findOldMemory(root),
    /** Recognises the format by content. Importing twice changes nothing. */
    importFile: run(async ({ anchors }, path: string, options?: ImportOptions & CallOptions) => {
      const report = await (await import('./exchange/import.js')).importFile(store, path, options);
      await anchors.scanNewText(options);
      return report;
    }),
    importText: run(
      async ({ anchors }, data: string, options?: ImportOptions & CallOptions & { format?: ImportFormat }) => {
        const report = await (await import('./exchange/import.js')).importText(store, data, options);
        await anchors.scanNewText(options);
        return report;
      },
    ),
    /** Only our own JSON holds personal memories. That any were left out is a warning. */
    async export(format: ExportFormat, options?: ExportOptions): Promise<string> {
      const { document, notice } = await exportWithReport(format, options);
      if (notice) warn(notice);
      return document;
    },
    /** As `export`, with how many personal memories were left out. */
    exportWithReport,
    /** Exchanges memory with the team through change files in the working tree. */
    sync: run(async ({ anchors }, options?: CallOptions & { dryRun?: boolean }) => {
      // Where anchored code has moved to is shared too.
      await anchors.survey(undefined, options);
      return (await import('./remotes/git/sync.js')).syncMemory(store, options);
    }),
    close(): void {
      ranker.close();
      store.close();
    },
  };
}

/** Every call is one transaction, and a write is on disk when its promise resolves. */
export type Memory = ReturnType<typeof noteCalls> & ReturnType<typeof storeCalls> & KnowledgeCalls;

const contexts = new WeakMap<Memory, Context>();

function createMemory(root: string | undefined, locate: () => StoreLocation, options: MemoryOptions): Memory {
  const { memoryFilePath, code, cwd, onWarning: warn = (): void => undefined } = options;
  const store = new Store({ root, locate, warn, onReworded: code ? markForScan : () => undefined });
  const context = {
    store,
    warn,
    ranker: createNoteRanker(warn),
    anchors: new AnchorTracker(store, { code, cwd, warn }),
  };
  const calls = callsOn(
    context,
    memoryFilePath ? () => takeInOnce(store, expandPath(memoryFilePath), warn) : undefined,
  );
  const memory = { ...noteCalls(calls), ...knowledgeCalls(calls), ...storeCalls(context, calls, root) };
  contexts.set(memory, context);
  return memory;
}

/**
 * Runs a query on the index that also wants `memory.anchoredAt`, so that one snapshot serves both. The query may be run
 * more than once. An answer about code does not fail because memory cannot be read: that is a warning.
 */
export function readWithMemories<T>(
  memory: Memory,
  read: ReadIndex,
  query: (snapshot: Snapshot, anchoredAt: (places: readonly Place[]) => MemoryItem[]) => T,
  call?: CallOptions,
): Promise<T> {
  const context = contexts.get(memory) as Context;
  const anchoredAt = (snapshot: Snapshot, history: History, places: readonly Place[]): MemoryItem[] => {
    try {
      return memoriesAtInSnapshot(context, snapshot, history, places);
    } catch (error) {
      if (!(error instanceof CographError)) throw error;
      context.warn(`Memories are left out of this answer. ${error.message}`);
      return [];
    }
  };
  return context.anchors.withHistory(
    (history) => read((snapshot) => query(snapshot, (places) => anchoredAt(snapshot, history, places)), call),
    call,
  );
}

/** A project's memory. Nothing is read or written until the first call. */
export function openProjectMemory(root: string, options: MemoryOptions): Memory {
  const { memoryFilePath } = options;
  if (!memoryFilePath) return createMemory(root, () => locateProjectStore(root), options);
  return createMemory(
    root,
    () => ({ ...locateProjectStore(root), ...locateBeside(expandPath(memoryFilePath)), beforeGit: undefined }),
    options,
  );
}

/**
 * A memory without a project, for the file or folder of another memory server. Our database lives beside or inside
 * it, takes its contents in at first use, and never changes it.
 */
export function openMemory({ path, onWarning }: { path: string; onWarning?: (message: string) => void }): Memory {
  return createMemory(undefined, () => locateBeside(expandPath(path)), { memoryFilePath: path, onWarning });
}
