// `.cograph`, the one folder of a project that cograph writes to without being asked.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, lstatIfPresent } from './read.js';

export const OWN_FOLDER = '.cograph';

/**
 * A symlink that stands for `.cograph` or lies in it, if there is one. Git can check out such a link, and a write
 * through it would land anywhere on the disk.
 */
export function symlinkInOwnFolder(root: string): string | undefined {
  const folder = join(root, OWN_FOLDER);
  if (lstatIfPresent(folder)?.isSymbolicLink()) return folder;
  const link = ifPresent(() => readdirSync(folder, { withFileTypes: true }))?.find((entry) => entry.isSymbolicLink());
  return link && join(folder, link.name);
}
