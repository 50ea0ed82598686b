// Changed files whose users the graph has no way to know.
import type { Unknown } from '../../api/types/unknowns.js';
import { governedScope, languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { isInert } from '../tests/governed.js';
import { isUnlistedFolder, unreadUsers } from './unread.js';

/** Why the graph cannot tell who uses a file, if it cannot. */
function blindSpot(snapshot: Snapshot, path: string): Pick<Unknown, 'code' | 'reason'> | undefined {
  if (isUnlistedFolder(path))
    return { code: 'unread_part', reason: 'may have changed in any way, so every test is selected' };
  const language = languageOf(path);
  if (language?.depth === 'declarations')
    return { code: 'no_graph', reason: `${language.name} has no graph, so what depends on this file is not known` };
  if (governedScope(path)) {
    const reason = 'configures how other files are built or tested, which the graph does not follow';
    return { code: 'config_file', reason };
  }
  const file = snapshot.byPath.get(path);
  const isImported = file && snapshot.graph().incoming.of(file.id).length > 0;
  // A document's imports say nothing of who reads it.
  if ((language && !language.holdsCode) || isImported || isInert(path)) return undefined;
  const reason = 'is in a language or format that has no graph, so code that reads or runs it is not known';
  return { code: 'no_graph', reason };
}

export function blindSpots(snapshot: Snapshot, paths: readonly string[]): Unknown[] {
  const own = paths.flatMap((path) => {
    const spot = blindSpot(snapshot, path);
    return spot ? [{ path, line: 1, ...spot }] : [];
  });
  return [...own, ...unreadUsers(snapshot, paths)];
}
