// What a listing of the whole project would have at a few paths, for the cost of those paths.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pushTo } from '../support/collections.js';
import type { Config } from './config.js';
import { type Listing, leftOutBy } from './list.js';
import { listInCheckout } from './list-checkout.js';
import { isAtOrInside, isInside, overlap } from './paths.js';
import { repositoryTop } from './repositories.js';
import { walk } from './walk.js';

/** What a whole listing found of the project's checkouts, which must still be as they were. */
export type Layout = Pick<Listing, 'repositories' | 'unread' | 'walked'>;

/** Beyond this, a listing of everything is as quick, and has no long command line. */
const MAX_SCOPES = 100;

/** By the folder of a checkout, the paths that belong to it. */
export function scopesByCheckout({ repositories }: Layout, scopes: readonly string[]): Map<string, string[]> {
  const byCheckout = new Map<string, string[]>();
  for (const scope of scopes)
    pushTo(byCheckout, repositories.findLast(({ folder }) => isInside(scope, folder))?.folder ?? '', scope);
  return byCheckout;
}

/**
 * The project's files at these paths and below. Undefined where only a whole listing can tell, since a repository or a
 * part that cannot be read may have come or gone.
 */
export async function listWithin(
  root: string,
  config: Config,
  layout: Layout,
  scopes: readonly string[],
  signal?: AbortSignal,
): Promise<Set<string> | undefined> {
  const isSpecial = (scope: string): boolean =>
    scope.includes('\ufffd') ||
    layout.unread.some(({ place }) => overlap(place, scope)) ||
    layout.repositories.some(({ folder }) => isAtOrInside(folder, scope));
  if (scopes.length > MAX_SCOPES || scopes.some(isSpecial)) return undefined;
  const isLeftOut = leftOutBy(config);
  const paths = new Set<string>();
  for (const [folder, own] of scopesByCheckout(layout, scopes)) {
    const isWalked = layout.walked.includes(folder);
    // Git may have had nothing to list, and have something now.
    if (isWalked && (folder ? existsSync(join(root, folder, '.git')) : repositoryTop(root))) return undefined;
    const found = isWalked
      ? { ...walk(root, folder, isLeftOut, own), skipped: [], submodules: [] }
      : await listInCheckout(root, folder, own, signal);
    if (!found) return undefined;
    const { misnamed, repositories, skipped, submodules } = found;
    if (misnamed.length + repositories.length + skipped.length + submodules.length > 0) return undefined;
    for (const path of found.paths) if (!isLeftOut(path)) paths.add(path);
  }
  return paths;
}
