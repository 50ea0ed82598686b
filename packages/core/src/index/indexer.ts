// Keeps the index equal to the working tree, and runs queries against it one at a time.
import { existsSync } from 'node:fs';
import type { CallOptions, Progress } from '../api/types/calls.js';
import type { Config } from '../files/config.js';
import { readProjectConfig } from '../files/config-text.js';
import { throwIfRootIsGone } from '../files/root-presence.js';
import { CographError, codeOf, messageOf, throwIfAborted } from '../support/errors.js';
import type { IndexReader } from './reader.js';
import { createReader } from './reader.js';
import type { ReadIndex, Snapshot } from './snapshot.js';
import type { Origin } from './starters/starters.js';
import { hasDueChunks } from './store/chunks.js';
import {
  type IndexFile,
  inodeOf,
  isDamage,
  isLostTable,
  openIndexFile,
  replaceDamaged,
  withLock,
} from './store/index-file.js';
import { clearUnusedIndexes, indexPath } from './store/index-folder.js';
import { type Changes, findChanges, type Hints, isEmpty } from './update/changes.js';
import { withDueChunks } from './update/due-chunks.js';
import { asLargeUpdate } from './update/large-update.js';
import type { Reading } from './update/parse-pool.js';
import { applyChanges, type UpdateCounts } from './update/update.js';
import { watchFiles } from './watch/file-watches.js';
import { watchProject } from './watch/watcher.js';

export interface IndexerOptions extends CallOptions {
  watch?: boolean;
  onWarning?: (message: string) => void;
}

/** What a query needs of the index. Each takes in the one before. */
type Need = 'graph' | 'chunks' | 'scan';

/** An index file that is open, with its reader. */
type OpenIndex = IndexFile & IndexReader & { origin?: Origin; wasOffered?: boolean };

const starters = (): Promise<typeof import('./starters/starters.js')> => import('./starters/starters.js');

export type Look = <T>(query: (snapshot: Snapshot) => T) => T;
type Query<T> = (snapshot: Snapshot, counts: UpdateCounts, look: Look) => T | Promise<T>;

export interface Indexer {
  read: ReadIndex;
  /** For a query that does not use `snapshot.chunks`, and so need not wait for them. */
  readGraph: ReadIndex;
  /** As `read`, but it scans whatever the watcher says, and tells what that found. */
  scan<T>(query: (snapshot: Snapshot, counts: UpdateCounts) => T, call?: CallOptions): Promise<T>;
  /** For a question to several indexes. Until `work` ends, this process leaves the index as it is, and `look` need not wait. */
  hold<T>(work: (look: Look) => Promise<T>, call?: CallOptions): Promise<T>;
  close(): Promise<void>;
}

const MAX_ROUNDS = 4;
const LARGE_UPDATE_FILES = 150;
const STORAGE_FAULT = /^(ENOSPC|EDQUOT|EROFS|EACCES|EPERM|EBUSY|SQLITE_(FULL|IOERR|READONLY|CANTOPEN))/;

export function createIndexer(root: string, reading: Reading, options: IndexerOptions): Indexer {
  const { onWarning = (): void => undefined } = options;
  const closing = new AbortController();
  let file: OpenIndex | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  /** Whether the index matched the tree when the watcher last reported. */
  let watcherSuffices = false;

  const updateInBackground = (): void => {
    run(() => undefined, {}, 'graph').catch((error: unknown) => {
      if (!closing.signal.aborted) onWarning(`The index could not be updated: ${messageOf(error)}`);
    });
  };
  const watcher = options.watch ? watchProject(root, { onChange: updateInBackground, onWarning }) : undefined;
  const fileWatches = watchFiles(root);

  const warnedOf = new Set<string>();
  function onObstacle(obstacle: string): void {
    if (warnedOf.has(obstacle)) return;
    warnedOf.add(obstacle);
    onWarning(`${obstacle} Files are found without git, so one that is tracked though ignored is left out.`);
  }

  function closeFile(): void {
    file?.db.close();
    file = undefined;
    watcherSuffices = false;
  }

  async function openFile(path: string, call: CallOptions): Promise<OpenIndex> {
    try {
      clearUnusedIndexes(path);
    } catch (error) {
      if (!codeOf(error) || error instanceof CographError) throw error;
      onWarning(`An index that is no longer used could not be removed: ${messageOf(error)}`);
    }
    const origin = existsSync(path) ? undefined : await (await starters()).beginIndex(root, path, call);
    const opened = await openIndexFile(path, call);
    return { origin, ...opened, ...createReader(root, opened) };
  }

  async function updateOnce(
    index: OpenIndex,
    config: Config,
    call: CallOptions,
    need: Need,
    hints?: Hints,
  ): Promise<UpdateCounts> {
    const isForGraph = need === 'graph';
    const look = async (): Promise<Changes> => {
      const found = await findChanges(root, index.db, config, index.files(), {
        hints,
        signal: call.signal,
        onObstacle,
      });
      return isForGraph ? found : withDueChunks(index.db, index.files(), found);
    };
    const seen = index.files().state.generation;
    let changes = await look();
    if (isEmpty(changes) && seen) return { changed: 0, linked: 0 };
    return withLock(index.path, call, async () => {
      if (index.files().state.generation !== seen) changes = await look();
      const before = index.files();
      if (isEmpty(changes) && before.state.generation > 0) return { changed: 0, linked: 0 };
      const apply = (): Promise<UpdateCounts> =>
        applyChanges(root, index.db, before, changes, { ...reading, isForGraph }, call);
      return changes.touched.length < LARGE_UPDATE_FILES ? apply() : asLargeUpdate(apply);
    });
  }

  async function refresh(index: OpenIndex, config: Config, call: CallOptions, need: Need): Promise<UpdateCounts> {
    const total = { changed: 0, linked: 0 };
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const reported = await watcher?.takeChanges();
      const layout = watcherSuffices && need !== 'scan' ? watcher?.layout() : undefined;
      watcherSuffices = false;
      const { byPath, restamped } = index.files();
      const hints = reported && layout && { reported, layout, doubtful: fileWatches.takeDoubtful(byPath, restamped) };
      const { changed, linked, vanished = 0 } = await updateOnce(index, config, call, need, hints);
      watcherSuffices = true;
      total.changed += changed;
      total.linked += linked;
      // Several changes may be part of more, as in a branch switch or a formatter's run, so the tree is looked at again.
      if (vanished === 0 && changed <= (round === 0 ? 1 : 0)) break;
    }
    return total;
  }

  async function answer<T>(query: Query<T>, call: CallOptions, need: Need): Promise<T> {
    throwIfRootIsGone(root);
    const config = readProjectConfig(root);
    if (file && !file.isCurrent()) closeFile();
    let path = file?.path ?? indexPath(root, onWarning);
    for (let attempt = 0; ; attempt++) {
      const inode = inodeOf(path);
      try {
        file ??= await openFile(path, call);
        const index = file;
        const addsChunks = need !== 'graph' && hasDueChunks(index.db);
        const refreshed = await refresh(index, config, call, need);
        // A root that went during the scan looks like a project whose files were all deleted.
        throwIfRootIsGone(root);
        if (index.origin && (addsChunks || !index.wasOffered)) {
          index.wasOffered = true;
          const isNew = addsChunks || index.origin === 'nothing';
          await (await starters()).offerStarter(root, index.db, index.files(), { isNew, changed: refreshed.changed });
        }
        const look: Look = (work) => index.withSnapshot(config, work);
        for (;;) {
          // Another process may have read files for the graph alone since.
          const outcome = look((snapshot) =>
            need !== 'graph' && hasDueChunks(index.db) ? undefined : { value: query(snapshot, refreshed, look) },
          );
          if (outcome) return outcome.value;
          await refresh(index, config, call, need);
        }
      } catch (error) {
        throwIfRootIsGone(root);
        const isDamaged = isDamage(error) || (file !== undefined && isLostTable(error, file.db));
        if (!isDamaged || attempt > 1) throw error;
        closeFile();
        path = await replaceDamaged(path, inode, call);
      }
    }
  }

  /** The calls in the queue. Each hears the progress of the one that is running, since that is what it waits for. */
  const queued = new Set<CallOptions>();
  function onProgress(progress: Progress): void {
    for (const listener of new Set([...queued].map((call) => call.onProgress))) listener?.(progress);
  }

  function run<T>(query: Query<T>, call: CallOptions, need: Need): Promise<T> {
    const signal = AbortSignal.any(
      [closing.signal, options.signal, call.signal].filter((given) => given !== undefined),
    );
    const waiting = { onProgress: call.onProgress ?? options.onProgress };
    queued.add(waiting);
    const turn = async (): Promise<T> => {
      throwIfAborted(signal);
      try {
        return await answer(query, { signal, onProgress }, need);
      } catch (cause) {
        if (!STORAGE_FAULT.test(codeOf(cause)) && !isDamage(cause)) throw cause;
        closeFile();
        const advice =
          'Check that the disk has room and that .cograph can be written to; that folder’s index files may be deleted.';
        throw new CographError(
          'STORAGE_FAILED',
          `The index of ${root} cannot be stored (${messageOf(cause)}). ${advice}`,
          { cause },
        );
      }
    };
    const result = queue.then(turn, turn).finally(() => queued.delete(waiting));
    queue = Promise.allSettled([result]);
    return result;
  }

  return {
    read: (query, call = {}) => run(query, call, 'chunks'),
    readGraph: (query, call = {}) => run(query, call, 'graph'),
    scan: (query, call = {}) => run(query, call, 'scan'),
    // The work begins once the query's own transaction has ended.
    hold: (work, call = {}) => run((_snapshot, _counts, look) => Promise.resolve(look).then(work), call, 'graph'),
    async close() {
      closing.abort();
      await watcher?.close();
      await queue;
      fileWatches.close();
      closeFile();
    },
  };
}
