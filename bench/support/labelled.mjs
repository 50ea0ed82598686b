import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { mean, ndcg } from './scores.mjs';

/** The repositories of `repos.json`, each with its queries and the folder to index. */
export function readLabelled(dataFolder, checkouts) {
  const read = (name) => JSON.parse(readFileSync(join(dataFolder, `${name}.json`), 'utf8'));
  return read('repos').map((repo) => {
    const folder = join(checkouts, repo.name, repo.root);
    if (!existsSync(folder))
      throw new Error(`Check out ${repo.repo} at ${repo.revision} as ${join(checkouts, repo.name)}.`);
    return { ...repo, folder, queries: read(repo.name) };
  });
}

export function scoreResults(repo, { relevant, secondary = [] }, results) {
  const rankOf = (label) => {
    const {
      path,
      start_line: start = 0,
      end_line: end = Infinity,
    } = typeof label === 'string' ? { path: label } : label;
    const isHit = (result) =>
      posix.join(repo.root, result.path) === path && result.startLine <= end && result.endLine >= start;
    return results.findIndex(isHit) + 1;
  };
  return ndcg([...relevant, ...secondary].map(rankOf));
}

export async function scoreRepository(repo, project) {
  const scores = [];
  for (const labels of repo.queries) {
    const { results, notices } = await project.search(labels.query, { limit: 10 });
    if (notices.length > 0) throw new Error(notices.join(' '));
    scores.push(scoreResults(repo, labels, results));
  }
  return mean(scores);
}
