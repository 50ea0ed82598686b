// The unknowns that the index holds.
import type { Unknown } from '../../api/types/unknowns.js';
import { languageOf } from '../../frameworks/registry.js';
import { altersFileList } from '../../index/delta.js';
import { type Derived, keptUnless, perSnapshot } from '../../index/derived.js';
import type { StoredUnknown } from '../../index/store/facts.js';
import type { FileEntry } from '../../index/store/files.js';
import { compareText } from '../../support/collections.js';

const byPlace = (a: Unknown, b: Unknown): number =>
  compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason);

/** All that the index holds, in the order of paths and lines. It is the same list for as long as it is true. */
export const STORED_UNKNOWNS: Derived<StoredUnknown[]> = {
  build: ({ facts }) => facts.unknowns().sort(byPlace),
  update(unknowns, { linked, removed, reclassified }, { facts }) {
    const files = new Set([...linked, ...removed, ...reclassified]);
    const kept = unknowns.filter(({ fileId }) => !files.has(fileId));
    const fresh = facts.unknowns(files);
    return kept.length === unknowns.length && fresh.length === 0 ? unknowns : [...kept, ...fresh].sort(byPlace);
  },
};

/** In the order of paths. */
export const SKIPPED_FILES: Derived<FileEntry[]> = keptUnless(altersFileList, ({ byId }) =>
  [...byId.values()].filter(({ skipped }) => skipped).sort((a, b) => compareText(a.path, b.path)),
);

/** Those that bear on dependencies, with one for each source file that was skipped. */
export const CODE_UNKNOWNS = perSnapshot((snapshot) => {
  const unknowns = snapshot.get(STORED_UNKNOWNS).filter(({ scope }) => scope !== 'tables');
  for (const { id, path, skipped } of snapshot.get(SKIPPED_FILES)) {
    if (languageOf(path)?.depth !== 'graph') continue;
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
