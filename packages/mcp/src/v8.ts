import { subscribe } from 'node:diagnostics_channel';
import { setFlagsFromString } from 'node:v8';

/**
 * Turns V8's inlining off while the library parses many files. In a run of a few seconds, inlining the parser costs more
 * processor time than it saves. The flag is the whole process's, so only a program may call this.
 */
export function tuneV8(): void {
  if (process.versions.bun) return;
  let running = 0;
  subscribe('cograph:large-update', (message) => {
    running += message === 'start' ? 1 : -1;
    setFlagsFromString(running > 0 ? '--no-turbo-inlining' : '--turbo-inlining');
  });
}
