// The unknowns that the index holds.
import type { Unknown } from '../../api/types/unknowns.js';
import { languageOf } from '../../frameworks/registry.js';
import { perSnapshot } from '../../index/derived.js';
import { compareText } from '../../support/collections.js';

const byPlace = (a: Unknown, b: Unknown): number =>
  compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason);

/** All that the index holds, in the order of paths and lines. */
export const STORED_UNKNOWNS = perSnapshot(({ facts }) => facts.unknowns().sort(byPlace));

/** Those that bear on dependencies, with one for each source file that was skipped. */
export const CODE_UNKNOWNS = perSnapshot((snapshot) => {
  const unknowns = snapshot.get(STORED_UNKNOWNS).filter(({ scope }) => scope !== 'tables');
  for (const { id, path, skipped } of snapshot.byId.values()) {
    if (!skipped || languageOf(path)?.depth !== 'graph') continue;
    // A bundle's imports are long since resolved, so it hides no dependency on the project's source.
    const scope = skipped === 'minified' ? 'file' : 'project';
    const reason = `was skipped as ${skipped}, so its imports are not known`;
    unknowns.push({ code: 'skipped_file', fileId: id, path, line: 1, reason, scope, hint: null });
  }
  return unknowns;
});

/** Each once, in the order of paths and lines, and without what only the index needs. */
export function sortUnknowns(unknowns: readonly Unknown[]): Unknown[] {
  const distinct = new Map(
    unknowns.map(({ path, line, code, reason }) => [`${path} ${line} ${reason}`, { path, line, code, reason }]),
  );
  return [...distinct.values()].sort(byPlace);
}
