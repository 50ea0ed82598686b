// The code that the page shows for each place.
import type { Project, SourcePlace } from '@cograph/core';
import { excerptOf, goesOn, MAX_STATEMENT_LINES } from '@cograph/core/internal';

/** By `path:line`. */
export async function excerpts(project: Project, places: SourcePlace[]): Promise<Record<string, string>> {
  const firsts = await project.sourceLines(places);
  const codes = new Map(places.map((place, at) => [place, [firsts[at] ?? '']]));
  const open = places.filter((_, at) => goesOn(firsts[at] ?? ''));
  const following = await project.sourceLines(
    open.flatMap(({ path, line }) =>
      Array.from({ length: MAX_STATEMENT_LINES }, (_, at) => ({ path, line: line + at })),
    ),
  );
  for (const [at, place] of open.entries()) {
    const lines = following.slice(at * MAX_STATEMENT_LINES, (at + 1) * MAX_STATEMENT_LINES);
    codes.set(
      place,
      lines.map((line) => line ?? ''),
    );
  }
  const shown = [...codes].map(([{ path, line }, lines]) => [`${path}:${line}`, excerptOf(lines)]);
  return Object.fromEntries(shown.filter(([, code]) => code));
}
