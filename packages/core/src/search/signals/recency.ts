// How lately each file was worked on, from 0 to 1.
import { statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ifPresent } from '../../files/read.js';
import { repositoryTop } from '../../files/repositories.js';
import { splitFields, tryGit } from '../../support/git.js';
import type { Commit } from '../../support/git-history.js';
import { RECENCY } from '../rank/weights.js';
import { type History, PATIENCE } from './history.js';

export type Recency = (path: string) => number;

const RECENT_COMMITS = 200;
/** A commit of more files is a reformat or an import, and says nothing of where the work is. */
const MAX_FILES_IN_COMMIT = 100;
const DAY_SECONDS = 86_400;

const fade = (ageSeconds: number): number => 0.5 ** (Math.max(0, ageSeconds) / DAY_SECONDS / RECENCY.halfLifeDays);

/** Each file's age in seconds, counted from the newest commit, so that a project at rest keeps its order. */
function commitAges(commits: readonly Commit[]): Map<string, number> {
  const ages = new Map<string, number>();
  const newest = commits[0]?.time ?? 0;
  for (const { time, paths } of commits.slice(0, RECENT_COMMITS)) {
    if (paths.length > MAX_FILES_IN_COMMIT) continue;
    for (const path of paths) if (!ages.has(path)) ages.set(path, newest - time);
  }
  return ages;
}

function byModificationTime(root: string): Recency {
  const hour = 3_600_000;
  // In whole hours, so that files written together tie.
  return (path) => {
    const modified = ifPresent(() => statSync(join(root, path)).mtimeMs) ?? 0;
    return fade((Math.floor((Date.now() - modified) / hour) * hour) / 1000);
  };
}

/** From git's history and uncommitted edits; without git, from the files' times. */
export async function readRecency(root: string, history: History): Promise<Recency> {
  const top = repositoryTop(root);
  if (!top) return byModificationTime(root);
  const [ages, status] = await Promise.all([
    history().then(commitAges),
    tryGit(
      root,
      ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules', '.'],
      PATIENCE,
    ),
  ]);
  if (!status.ok) return byModificationTime(root);
  const prefix = top === root ? '' : `${relative(top, root).replaceAll(sep, '/')}/`;
  const edited = new Set(splitFields(status.stdout).map((field) => field.slice(3 + prefix.length)));
  return (path) => (edited.has(path) ? 1 : RECENCY.newestCommit * fade(ages.get(path) ?? Number.POSITIVE_INFINITY));
}
