// Spreads parsing over the cores. This thread stores, and in between takes a share or does other work.
// tinypool is no faster at the same split of work, and cannot keep a worker's stdout away from a server's protocol.
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { CographError, codeOf, throwIfAborted } from '../../support/errors.js';
import type { PrepareChunks } from '../store/chunks.js';
import { type ReadFile, readFiles } from './read-file.js';
import type { ReadOrder } from './read-order.js';

const BATCH_SIZE = 12;
/** Each worker stays this many batches ahead, so that it never waits while this thread is busy. */
const BATCHES_IN_FLIGHT = 6;
/** A worker takes about as long to start as this many files take to parse. */
const FILES_PER_WORKER = 150;
const MAX_WORKERS = 6;

/** How files are cut up for search, which the index knows nothing of: in this thread, and in a worker. */
export interface Reading {
  prepareChunks: PrepareChunks;
  /** A script that answers each message of `FileJob`s with `readFiles`. */
  worker: URL;
  /** Whether chunks may be left for later, since the query is only about the graph. */
  isForGraph?: boolean;
}

function startWorker(script: URL, root: string): Worker {
  const worker = new Worker(script, {
    workerData: { root },
    // The caller's flags, such as `--input-type`, may be invalid for a worker.
    execArgv: [],
    // A server's stdout carries the protocol alone.
    stdout: true,
    // About the main thread's stack, so that the same files are too deep in either.
    resourceLimits: { stackSizeMb: 1.2 },
  });
  worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
  return worker;
}

export const workersFor = (files: number): number =>
  Math.min(Math.max(availableParallelism() - 1, 1), MAX_WORKERS, Math.floor(files / FILES_PER_WORKER));

export interface Receiver {
  store(file: ReadFile): void;
  /** Does a little of something else, while there is nothing to store or to read. False if there was nothing to do. */
  work?(): boolean;
}

/** Reads every file, handing each to `store` on this thread, in no fixed order. */
export async function readAll(
  root: string,
  { prepareChunks, worker: script }: Reading,
  order: ReadOrder,
  { store, work }: Receiver,
  signal?: AbortSignal,
): Promise<void> {
  let inFlight = 0;
  let failure: Error | undefined;
  let wake = (): void => undefined;
  const arrived: ReadFile[][] = [];
  const feed = (worker: Worker): void => {
    if (order.left() === 0) return;
    inFlight++;
    worker.postMessage(order.take(BATCH_SIZE, 'worker'));
  };
  const workers = Array.from({ length: workersFor(order.left()) }, () => startWorker(script, root));
  for (const worker of workers) {
    worker.on('message', (files: ReadFile[]) => {
      inFlight--;
      arrived.push(files);
      feed(worker);
      wake();
    });
    worker.on('error', (error) => {
      // An error keeps its code on the way from a thread, but not its class.
      const code = codeOf(error);
      failure = code === 'PARSER_UNAVAILABLE' ? new CographError(code, error.message, { cause: error }) : error;
      wake();
    });
    for (let batch = 0; batch < BATCHES_IN_FLIGHT; batch++) feed(worker);
  }
  try {
    while (order.left() > 0 || inFlight > 0 || arrived.length > 0) {
      throwIfAborted(signal);
      if (failure) throw failure;
      const hasWorked = arrived.length === 0 && work?.();
      const files = hasWorked
        ? []
        : (arrived.shift() ?? (await readFiles(root, prepareChunks, order.take(BATCH_SIZE, 'main'))));
      for (const file of files) store(file);
      await (hasWorked || files.length > 0 || arrived.length > 0
        ? nextTurn()
        : new Promise<void>((resolve) => {
            wake = resolve;
          }));
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
