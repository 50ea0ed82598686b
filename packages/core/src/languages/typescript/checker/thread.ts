// The type checker's thread: started on first use, kept warm, and dropped when idle.
import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { CallOptions } from '../../../api/types/calls.js';
import { CographError, codeOf, messageOf, throwIfAborted } from '../../../support/errors.js';
import { type Question, type Reply, Shared, type Verdict } from './protocol.js';

export interface CheckerThread {
  /** One at a time. `version` names the state of the index that the question's files describe. */
  ask(root: string, version: string, question: Question, call: CallOptions): Promise<Verdict[]>;
  stop(): Promise<void>;
}

const IDLE_MS = 5 * 60_000;

const GRACE_MS = 200;

/** A thread that waits for the native checker cannot be ended before that is. It then ends itself, unless it is busy. */
async function endThread(worker: Worker, shared: Int32Array): Promise<void> {
  Atomics.store(shared, Shared.isStopping, 1);
  const endNative = (): boolean => {
    const id = Atomics.exchange(shared, Shared.process, 0);
    try {
      return id !== 0 && process.kill(id, 'SIGKILL');
    } catch (error) {
      if (codeOf(error) !== 'ESRCH') throw error;
      return false;
    }
  };
  // Only that thread can collect the ended process.
  if (endNative()) await Promise.race([new Promise((resolve) => worker.once('exit', resolve)), delay(GRACE_MS)]);
  const ended = worker.terminate();
  endNative();
  await ended;
}

function failureOf(error: unknown): CographError {
  const cause =
    codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY'
      ? 'it ran out of memory (NODE_OPTIONS=--max-old-space-size raises the limit)'
      : messageOf(error);
  return new CographError(
    'BACKEND_UNAVAILABLE',
    `The type checker failed: ${cause}. Ask again without the precise pass.`,
    { cause: error },
  );
}

export function createCheckerThread(): CheckerThread {
  let worker: Worker | undefined;
  let shared: Int32Array = new Int32Array();
  let version: string | undefined;
  let idle: NodeJS.Timeout | undefined;

  const stop = async (): Promise<void> => {
    const running = worker;
    clearTimeout(idle);
    worker = version = undefined;
    if (running) await endThread(running, shared);
  };

  const answer = (running: Worker, total: number, { signal, onProgress }: CallOptions): Promise<Verdict[]> => {
    let abort = (): void => undefined;
    return new Promise<Verdict[]>((resolve, reject) => {
      abort = () => reject(new CographError('ABORTED', 'The call was cancelled.', { cause: signal?.reason }));
      signal?.addEventListener('abort', abort);
      running.on('exit', abort);
      running.on('error', (error) => reject(failureOf(error)));
      running.on('message', (reply: Reply) => {
        if ('verdicts' in reply) resolve(reply.verdicts);
        else onProgress?.({ phase: 'checking types', done: reply.done, total });
      });
      onProgress?.({ phase: 'checking types', done: 0, total });
    }).finally(() => {
      signal?.removeEventListener('abort', abort);
      running.off('exit', abort).removeAllListeners('error').removeAllListeners('message');
    });
  };

  return {
    stop,
    async ask(root, current, question, call) {
      throwIfAborted(call.signal);
      clearTimeout(idle);
      if (!worker) shared = new Int32Array(new SharedArrayBuffer(8));
      // A server's stdout carries the protocol alone, and the caller's flags may be invalid for a worker.
      worker ??= new Worker(new URL('./precise-worker.js', import.meta.url), {
        workerData: { root, shared },
        execArgv: [],
        stdout: true,
      });
      const running = worker;
      running.ref();
      running.postMessage(version === current ? { ...question, scripts: undefined } : question);
      version = current;
      try {
        const verdicts = await answer(running, question.sites.length, call);
        running.unref();
        idle = setTimeout(stop, IDLE_MS).unref();
        return verdicts;
      } catch (error) {
        await stop();
        throw error;
      }
    },
  };
}
