import type { SourcePlace } from '../../api/types/overview.js';
import { readProjectText } from '../../files/read.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { getOrCreate } from '../../support/collections.js';

/** Only files whose text is in the index are read, which keeps secrets and all outside the root away. */
export function readLines(snapshot: Snapshot, places: readonly SourcePlace[]): (string | null)[] {
  const texts = new Map<string, string[]>();
  const linesOf = (path: string): string[] =>
    (snapshot.byPath.get(path)?.flags ?? 0) & FileFlag.indexed
      ? (readProjectText(snapshot.root, path)?.split('\n') ?? [])
      : [];
  return places.map(({ path, line }) => getOrCreate(texts, path, () => linesOf(path))[line - 1] ?? null);
}
