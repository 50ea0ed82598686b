import { setTimeout as delay } from 'node:timers/promises';
import { logFault } from './log.js';

/** A client waits two seconds before it kills the server, and there are at most two steps that can be slow. */
const STEP_MS = 600;

/**
 * Returns a function that ends the process after the given steps, each of which gets a moment to finish. Cutting one
 * short is safe: every write is a transaction. Signals call the same function.
 */
export function shutDownWith(steps: (() => Promise<unknown>)[]): () => void {
  let started = false;
  const shutDown = async (): Promise<void> => {
    if (started) return;
    started = true;
    for (const step of steps) await Promise.race([step().catch(logFault), delay(STEP_MS)]);
    process.exit(0);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, shutDown);
  return shutDown;
}
