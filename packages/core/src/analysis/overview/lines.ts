import { readProjectText } from '../../files/read.js';
import type { IndexView } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { getOrCreate } from '../../support/collections.js';

export interface SourcePlace {
  path: string;
  line: number;
}

/** Only files whose text is in the index are read, which keeps secrets and all outside the root away. */
export function readLines(view: IndexView, places: readonly SourcePlace[]): (string | null)[] {
  const texts = new Map<string, string[]>();
  const linesOf = (path: string): string[] =>
    (view.byPath.get(path)?.flags ?? 0) & FileFlag.indexed ? (readProjectText(view.root, path)?.split('\n') ?? []) : [];
  return places.map(({ path, line }) => getOrCreate(texts, path, () => linesOf(path))[line - 1] ?? null);
}
