import type { SourcePlace } from '../../api/types/overview.js';
import { excerptOf, MAX_STATEMENT_LINES } from '../../files/excerpt.js';
import { readProjectText } from '../../files/read.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { getOrCreate } from '../../support/collections.js';

/** Only files whose text is in the index are read, which keeps secrets and all outside the root away. */
function lineReader(snapshot: Snapshot): (path: string) => string[] {
  const texts = new Map<string, string[]>();
  const linesOf = (path: string): string[] =>
    (snapshot.byPath.get(path)?.flags ?? 0) & FileFlag.indexed
      ? (readProjectText(snapshot.root, path)?.split('\n') ?? [])
      : [];
  return (path) => getOrCreate(texts, path, () => linesOf(path));
}

export function readLines(snapshot: Snapshot, places: readonly SourcePlace[]): (string | null)[] {
  const linesOf = lineReader(snapshot);
  return places.map(({ path, line }) => linesOf(path)[line - 1] ?? null);
}

/** Gives each place the statement that begins there, on one line. */
export function withSource<Place extends SourcePlace>(
  snapshot: Snapshot,
  places: readonly Place[],
): (Place & { source: string })[] {
  const linesOf = lineReader(snapshot);
  return places.map((place) => {
    const following = linesOf(place.path).slice(place.line - 1, place.line - 1 + MAX_STATEMENT_LINES);
    return { ...place, source: excerptOf(following).replace(/\s*\n\s*/g, ' ') };
  });
}
