// Where the graph stops, as far as that bears on one answer, and whether the answer is complete.

import type { Unknown } from '../../api/types/unknowns.js';
import { folderOf, isInside } from '../../files/paths.js';
import { languageOf } from '../../frameworks/registry.js';
import { isEntrance } from '../../frameworks/roles.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredUnknown } from '../../index/store/facts.js';
import { getOrCreate } from '../../support/collections.js';
import { listOpenings } from '../openings/find.js';
import type { Opening } from '../openings/opening.js';
import { isAside } from '../openings/usage.js';
import { blindSpots } from './blind-spots.js';
import { gapsReaching, gapsToUnimported, mayName, patternsMatching } from './gaps.js';
import { CODE_UNKNOWNS, sortUnknowns } from './stored.js';
import { unreadSubmodules } from './unread.js';

export interface Doubts {
  /** What may hide a user of the change, and so makes the answer incomplete. The most telling comes first. */
  hiding: Unknown[];
  /** What is only worth knowing, such as an import in a changed file that leads nowhere. */
  notes: Unknown[];
}

interface Subject {
  origins: ReadonlySet<number>;
  paths: readonly string[];
  /** What is known to be missing from the change itself. */
  unknowns: readonly Unknown[];
}

/** The gaps that could mean any file, or one of such a name, narrowed to those that can mean one of these. */
function gapsElsewhere(snapshot: Snapshot, origins: ReadonlySet<number>, reached: Iterable<number>): StoredUnknown[] {
  // An import that may mean a barrel may mean all that the barrel hands on.
  const files = new Set([...snapshot.fileGraph().closure(origins, Tie.reexports), ...reached]);
  const paths = [...origins].map((id) => snapshot.file(id).path);
  const languages = new Set(paths.map(languageOf).filter((language) => language?.depth === 'graph'));
  return gapsReaching(snapshot, files).filter(({ fileId, path, code, hint }) => {
    const language = languageOf(path);
    if (languages.size > 0 && language?.depth === 'graph' && !languages.has(language)) return false;
    if (hint !== null) return true;
    if (origins.has(fileId)) return false;
    if (code === 'invalid_manifest') return paths.some((changed) => isInside(changed, folderOf(path)));
    const isUnread = code === 'syntax_error' || code === 'skipped_file';
    return !isUnread || mayName(snapshot, path, files);
  });
}

/** It says only that nothing is known of an export's users, so it is listed only where there is nothing better to say. */
const isBareExport = ({ code, role }: Opening): boolean => code === 'unimported_export' && !role;

/** `reached` are the files that depend on the change: a hidden user of one of those is a hidden dependent. */
export function findDoubts(
  snapshot: Snapshot,
  { origins, paths, unknowns }: Subject,
  openings: readonly Opening[],
  reached: Iterable<number>,
): Doubts {
  const own = snapshot.get(CODE_UNKNOWNS).filter(({ fileId, hint }) => hint === null && origins.has(fileId));
  const hidesUsers = ({ scope, code }: StoredUnknown): boolean =>
    scope === 'users' || code === 'syntax_error' || code === 'skipped_file';
  const others = [
    ...gapsElsewhere(snapshot, origins, []),
    ...gapsToUnimported(snapshot, origins),
    ...patternsMatching(snapshot, origins),
  ];
  const further = gapsElsewhere(snapshot, origins, reached);
  // A test with such a gap is selected, so nothing is missed there.
  const isInProduct = ({ path }: StoredUnknown): boolean => !isAside(snapshot, path, paths);
  const telling = openings.filter((opening) => !isBareExport(opening));
  const direct = telling.filter(({ isUpstream }) => !isUpstream);
  const listed = new Set(direct.map(({ path, line }) => `${path}:${line}`));
  const upstream = telling.filter(({ path, line }) => !listed.has(`${path}:${line}`));
  const hiding = [
    ...blindSpots(snapshot, paths),
    ...unknowns,
    ...sortUnknowns(own.filter(hidesUsers)),
    ...listOpenings(direct),
    ...sortUnknowns(others.filter(isInProduct)),
    ...listOpenings(upstream.toSorted((a, b) => Number(isEntrance(b.role)) - Number(isEntrance(a.role)))),
    ...sortUnknowns(further.filter(isInProduct)),
  ];
  return {
    hiding: hiding.length > 0 ? hiding : listOpenings(openings),
    notes: [
      ...sortUnknowns(own.filter((gap) => !hidesUsers(gap))),
      ...sortUnknowns(further.filter((gap) => !isInProduct(gap))),
      ...unreadSubmodules(snapshot, [...origins].map(snapshot.file)),
    ],
  };
}

export function completenessOf(...doubts: Doubts[]): { complete: boolean; unknowns: Unknown[] } {
  const hiding = doubts.flatMap((one) => one.hiding);
  const all = [...hiding, ...doubts.flatMap((one) => one.notes)];
  const distinct = new Map<string, Unknown>();
  for (const unknown of all) getOrCreate(distinct, `${unknown.path}:${unknown.line} ${unknown.reason}`, () => unknown);
  return { complete: hiding.length === 0, unknowns: [...distinct.values()] };
}
