import type picomatch from 'picomatch';
import { lazyModule } from '../support/lazy.js';

const loadPicomatch = lazyModule<typeof picomatch>('picomatch');

/** Whether a path matches any of the globs, leaving out those that match one that starts with `!`. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const wanted = globs.filter((glob) => glob && !glob.startsWith('!'));
  if (wanted.length === 0) return () => false;
  const ignore = globs.filter((glob) => glob.length > 1 && glob.startsWith('!')).map((glob) => glob.slice(1));
  const matches = loadPicomatch()(wanted, { dot: true, ignore });
  return (path) => matches(path);
}
