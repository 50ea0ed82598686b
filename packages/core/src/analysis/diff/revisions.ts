// From a range as the user gave it to the two states of one repository that are to be compared.
import type { DiffRange } from '../../api/types/impact.js';
import { CographError } from '../../support/errors.js';
import { type GitOptions, gitLine } from '../../support/git.js';

/** Where and how to run git. */
export interface Repository {
  cwd: string;
  options: GitOptions;
}

export interface Comparison {
  /** A commit or a tree. */
  from: string;
  to: 'working tree' | 'index' | { commit: string };
}

export const ask = ({ cwd, options }: Repository, ...args: string[]): Promise<string | undefined> =>
  gitLine(cwd, args, options);

export const findCommit = (repository: Repository, ref: string): Promise<string | undefined> =>
  ask(repository, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);

/** Its name depends on the repository's hash function. */
export const emptyTree = async (repository: Repository): Promise<string> =>
  (await ask(repository, 'hash-object', '-t', 'tree', '--stdin')) ?? 'HEAD';

export const lastCommit = async (repository: Repository): Promise<string> =>
  (await findCommit(repository, 'HEAD')) ?? emptyTree(repository);

async function missingHistory(repository: Repository, ref: string, problem: string): Promise<CographError> {
  const branch = ref.replace(/^origin\//, '');
  const fetchRef =
    /^[\w./-]+$/.test(ref) && !/^(HEAD|[0-9a-f]{7,})$/.test(ref)
      ? ` origin ${branch}:${branch === ref ? ref : `refs/remotes/${ref}`}`
      : ' origin';
  const advice =
    (await ask(repository, 'rev-parse', '--is-shallow-repository')) === 'true'
      ? `This is a shallow clone: run \`git fetch --unshallow${fetchRef}\` (in GitHub Actions, check out with \`fetch-depth: 0\`).`
      : `Check the name, or run \`git fetch${fetchRef}\`.`;
  return new CographError('GIT_FAILED', `${problem} ${advice}`);
}

async function commitOf(repository: Repository, ref: string): Promise<string> {
  const commit = await findCommit(repository, ref);
  if (!commit) throw await missingHistory(repository, ref, `Git has no commit named ${ref}.`);
  return commit;
}

export async function comparisonOf(repository: Repository, { base, staged }: DiffRange): Promise<Comparison> {
  const uncommitted = staged ? 'index' : 'working tree';
  if (base === undefined) return { from: await lastCommit(repository), to: uncommitted };
  if (!base.trim()) throw new CographError('INVALID_INPUT', 'The base is empty. Name a branch, tag or commit.');
  const [left = '', right] = base.split(/\.{2,3}/);
  if (right !== undefined && staged)
    throw new CographError('INVALID_INPUT', 'Give a range or ask for the staged changes, not both.');
  const [start, end] = [await commitOf(repository, left || 'HEAD'), await commitOf(repository, right || 'HEAD')];
  const from = await ask(repository, 'merge-base', start, end);
  if (!from)
    throw await missingHistory(repository, left, `Git finds no common ancestor of ${left} and ${right || 'HEAD'}.`);
  return { from, to: right === undefined ? uncommitted : { commit: end } };
}
