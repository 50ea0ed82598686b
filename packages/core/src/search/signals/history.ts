// The commits up to HEAD, read once for both recency and the search of their subjects.
import { repositoryTop } from '../../files/repositories.js';
import { tryGit } from '../../support/git.js';
import { type Commit, readCommits } from '../../support/git-history.js';

/** Newest first. It gives the same list for as long as HEAD stays. */
export type History = () => Promise<readonly Commit[]>;

const COMMITS_READ = 1000;
const NONE: readonly Commit[] = [];

/** The ranking can do without git, so a search does not wait long. */
export const PATIENCE = { timeLimitMs: 5000 };

export function openHistory(root: string): History {
  let last: { head: string; commits: Promise<Commit[]> } | undefined;
  return async () => {
    if (!repositoryTop(root)) return NONE;
    const { ok, stdout } = await tryGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD'], PATIENCE);
    if (!ok) return NONE;
    const head = stdout.toString().trim();
    if (last?.head !== head) last = { head, commits: readCommits(root, COMMITS_READ, head, PATIENCE) };
    return last.commits;
  };
}
