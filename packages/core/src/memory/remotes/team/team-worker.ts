// The thread of a background sync. It opens memory as another process would, so no call waits for it or for the network.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { Follower } from './follower.js';

export interface WorkerSettings {
  url: string;
  readOnly: boolean;
  roots: string[];
}

const PASS_EVERY_MS = 1000;

const settings: WorkerSettings = workerData;
const follower = new Follower(settings.url, settings.readOnly, (message) => parentPort?.postMessage(message));
let open = settings.roots;
/** A project that has closed gets one more pass, for what it wrote last. */
const due = new Set(open);
let wake = new AbortController();

parentPort?.on('message', (roots: string[]) => {
  open = roots;
  for (const root of roots) due.add(root);
  wake.abort();
});

while (due.size > 0) {
  const roots = [...due];
  wake = new AbortController();
  for (const root of roots) if (!open.includes(root)) due.delete(root);
  await follower.pass(roots);
  if (open.length === 0) continue;
  await sleep(PASS_EVERY_MS, undefined, { signal: wake.signal }).catch((error: unknown) => {
    if (!wake.signal.aborted) throw error;
  });
}
follower.close();
parentPort?.close();
