import { isInside } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Change } from '../impact/change.js';

/** A nested repository whose changes git cannot list counts as changed throughout. */
export function seedUnlisted(snapshot: Snapshot, change: Change, folder: string, reason: string): void {
  change.paths.push(`${folder}/`);
  change.unknowns.push({ path: folder, line: 1, code: 'unread_part', reason });
  for (const { id, path } of snapshot.byId.values()) {
    if (!isInside(path, folder)) continue;
    change.origins.add(id);
    change.files.push(id);
  }
}
