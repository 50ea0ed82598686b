// Starts and ends the thread that syncs in the background. All of a process's projects share one, and its connection.
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../../support/errors.js';
import type { WorkerSettings } from './team-worker.js';

interface Member {
  root: string;
  warn(message: string): void;
}

interface Thread {
  worker: Worker;
  members: Set<Member>;
}

/** How long closing waits for the last writes to be sent. What is not stays for the next sync. */
const PARTING_MS = 3000;

const threads = new Map<string, Thread>();

function start(key: string, settings: WorkerSettings, first: Member): Thread {
  // A program's own flags, such as --input-type, may be refused in a thread.
  const worker = new Worker(new URL('./team-worker.js', import.meta.url), { workerData: settings, execArgv: [] });
  const thread = { worker, members: new Set([first]) };
  const warn = (message: string): void => ([...thread.members][0] ?? first).warn(message);
  worker
    .on('message', warn)
    .on('error', (error) => warn(`Memory is not synced in the background. ${messageOf(error)}`));
  worker.on('exit', () => threads.get(key) === thread && threads.delete(key)).unref();
  threads.set(key, thread);
  return thread;
}

/** Returns the function that stops it. */
export function syncInBackground(url: string, readOnly: boolean, member: Member): () => Promise<void> {
  const key = `${readOnly} ${url}`;
  const thread = threads.get(key) ?? start(key, { url, readOnly, roots: [member.root] }, member);
  const { worker, members } = thread;
  const announce = (): void => worker.postMessage([...members].map(({ root }) => root));
  if (!members.has(member)) {
    members.add(member);
    announce();
  }
  return async () => {
    members.delete(member);
    announce();
    if (members.size > 0 || threads.get(key) !== thread) return;
    threads.delete(key);
    const timer = setTimeout(() => void worker.terminate(), PARTING_MS);
    await new Promise((ended) => worker.once('exit', ended));
    clearTimeout(timer);
  };
}
