import { setFlagsFromString } from 'node:v8';

let running = 0;

/**
 * Runs a few seconds of parsing with V8's inlining off. In so short a run, inlining the parser costs more processor time
 * than it ever saves. The flag is the whole process's, so it is put back afterwards.
 */
export async function asBurst<T>(work: () => Promise<T>): Promise<T> {
  if (process.versions.bun) return work();
  if (running++ === 0) setFlagsFromString('--no-turbo-inlining');
  try {
    return await work();
  } finally {
    if (--running === 0) setFlagsFromString('--turbo-inlining');
  }
}
