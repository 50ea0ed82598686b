import { subscribe } from 'node:diagnostics_channel';
import { setFlagsFromString } from 'node:v8';

/** V8 11, which Node 20 has, optimises a function after this much of it has run. Later ones have a cheaper tier first. */
const OPTIMISES_EARLY = process.versions.v8.startsWith('11.');
const USUAL_BUDGET = 67_584;
const BRIEF_BUDGET = 600_000;

/**
 * In a run of a few seconds, V8's optimiser costs more processor time than it saves. So inlining is off while the library
 * parses many files, and throughout a program that `isBrief`, which otherwise also optimises only its hottest code. The
 * flags are the whole process's, so only a program may call this.
 */
export function tuneV8({ isBrief = false } = {}): void {
  if (process.versions.bun) return;
  let running = 0;
  const tune = (): void => {
    setFlagsFromString(running > 0 || isBrief ? '--no-turbo-inlining' : '--turbo-inlining');
    if (isBrief && OPTIMISES_EARLY)
      setFlagsFromString(`--interrupt-budget=${running > 0 ? USUAL_BUDGET : BRIEF_BUDGET}`);
  };
  if (isBrief) tune();
  subscribe('cograph:large-update', (message) => {
    running += message === 'start' ? 1 : -1;
    tune();
  });
}
