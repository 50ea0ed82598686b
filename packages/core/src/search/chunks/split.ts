import type { PlacedSymbol } from '../../index/store/chunks.js';
import { type Chunk, isHead, lineMark, type Run } from './chunk.js';
import { sectionRuns } from './markdown.js';
import { symbolRuns } from './symbols.js';
import { windowsOf } from './windows.js';

const MARKDOWN = /\.(md|mdx|svx|markdown|mdc)$/i;

const slugOf = (title: string): string => (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['section']).join('-');

/** A declaration goes by its name. Any other chunk adds a mark of its first line. */
function keyOf(lines: readonly string[], run: Run): string {
  const { owner } = run;
  const name = owner?.kind === 'section' ? slugOf(owner.name) : (owner?.name ?? '');
  return isHead(run) ? name : `${name}~${lineMark(lines[run.startLine - 1] ?? '')}`;
}

/** Every line that is not blank lands in exactly one chunk. */
export function splitIntoChunks(
  path: string,
  lines: readonly string[],
  symbols: readonly PlacedSymbol[] = [],
): Chunk[] {
  const runs = MARKDOWN.test(path) ? sectionRuns(lines) : symbolRuns(lines, symbols);
  const seen = new Map<string, number>();
  return runs
    .flatMap((run) => windowsOf(lines, run))
    .map((run) => {
      const key = keyOf(lines, run);
      const count = (seen.get(key) ?? 0) + 1;
      seen.set(key, count);
      return { ...run, key: count === 1 ? key : `${key}+${count}` };
    });
}
