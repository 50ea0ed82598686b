// Which files differ between two states of the project: in its own repository, and in those nested in it.
import { join } from 'node:path';
import type { DiffRange } from '../../api/types/impact.js';
import { readProjectConfig } from '../../files/config-text.js';
import { isNeverEntered, patternMatcher } from '../../files/ignore-rules.js';
import { type Listing, listFiles, type NestedRepository } from '../../files/list.js';
import { isInside } from '../../files/paths.js';
import { commonGitFolder, isLinkedWorktree } from '../../files/repositories.js';
import { throwIfRootIsGone } from '../../files/root-presence.js';
import { isCode } from '../../frameworks/registry.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { indexOfHook } from '../../support/git.js';
import { type Bump, type GitChange, readRepositoryChanges } from './repository-changes.js';
import { ask, type Comparison, comparisonOf, emptyTree, findCommit, lastCommit, type Repository } from './revisions.js';

interface Reading {
  root: string;
  range: DiffRange;
  listing: Listing;
  isLeftOut(folder: string): boolean;
  signal?: AbortSignal;
  to?: Comparison['to'];
}

/** A partial clone has to fetch the earlier texts, which takes a while. Whoever asks for a diff has asked for that. */
const TIME_LIMIT_MS = 120_000;

function repositoryAt(root: string, folder: string, signal: AbortSignal | undefined): Repository {
  const env = { GIT_NO_LAZY_FETCH: process.env.GIT_NO_LAZY_FETCH, ...(folder === '' && indexOfHook()) };
  return { cwd: join(root, folder), options: { env, signal, timeLimitMs: TIME_LIMIT_MS } };
}

async function bumpComparison(repository: Repository, bump: Bump, to: Comparison['to']): Promise<Comparison> {
  const commitOrNothing = async (id: string | undefined): Promise<string> => {
    if (id === undefined) return emptyTree(repository);
    if (await findCommit(repository, id)) return id;
    throw new CographError(
      'GIT_FAILED',
      `It lacks the commit ${id.slice(0, 12)}: fetch its history with \`git fetch\`.`,
    );
  };
  const from = await commitOrNothing(bump.before);
  // What is staged inside the submodule comes on top of its own last commit only.
  if (to === 'working tree' || (to === 'index' && bump.after === (await lastCommit(repository)))) return { from, to };
  return { from, to: { commit: await commitOrNothing(bump.after) } };
}

/**
 * The base has no record of a repository that is not a submodule. If that has a ref of the same name, such as `main`,
 * its changes count from there; otherwise all of it counts as new.
 */
async function startOfUntracked(repository: Repository, base: string): Promise<string> {
  const start = await findCommit(repository, base);
  return (start && (await ask(repository, 'merge-base', start, 'HEAD'))) ?? emptyTree(repository);
}

async function nestedComparison(
  { root, range: { base }, signal }: Reading,
  { folder, isSubmodule }: NestedRepository,
  bump: Bump | undefined,
  to: Comparison['to'],
): Promise<Comparison> {
  const repository = repositoryAt(root, folder, signal);
  if (!commonGitFolder(repository.cwd)) throw new CographError('GIT_FAILED', 'Its .git is missing or leads nowhere.');
  if (bump) return bumpComparison(repository, bump, to);
  const from = isSubmodule || base === undefined ? lastCommit(repository) : startOfUntracked(repository, base);
  return { from: await from, to };
}

function unlisted(path: string, bump: Bump | undefined, why: string): GitChange {
  const status = !bump || (bump.before && bump.after) ? 'modified' : bump.after ? 'added' : 'deleted';
  return { path, oldPath: path, status, unlisted: why };
}

async function nestedChanges(
  reading: Reading,
  folder: string,
  bump: Bump | undefined,
  to: Comparison['to'],
): Promise<GitChange[]> {
  if (folder.startsWith('../')) return [{ path: folder, oldPath: folder, status: 'modified' }];
  const nested = reading.listing.repositories.find((repository) => repository.folder === folder);
  if (!nested) {
    // `git add -A` takes another worktree for a submodule.
    if (reading.isLeftOut(folder) || isLinkedWorktree(join(reading.root, folder))) return [];
    const why = bump?.after
      ? 'is a submodule at another commit, and is not checked out (run `git submodule update --init`)'
      : 'is a submodule that was removed';
    return [unlisted(folder, bump, why)];
  }
  try {
    return await changesUnder(reading, folder, '', await nestedComparison(reading, nested, bump, to));
  } catch (error) {
    if (codeOf(error) !== 'GIT_FAILED') throw error;
    return [unlisted(folder, bump, `is a nested repository that git cannot compare. ${messageOf(error)}`)];
  }
}

/** The changes in the repository at `folder`, and in all that it holds. */
async function changesUnder(reading: Reading, folder: string, prefix: string, asked: Comparison): Promise<GitChange[]> {
  const { root, listing, signal, to = asked.to } = reading;
  const comparison = { ...asked, to };
  const repository = repositoryAt(root, folder, signal);
  const { changes, bumps } = await readRepositoryChanges(root, repository, comparison, { prefix, folder });
  // Between two commits, only a bump changes a nested repository.
  const mayBeEdited = typeof comparison.to === 'object' ? [] : listing.repositories;
  const held = mayBeEdited.filter(({ parent }) => parent === folder).map((nested) => nested.folder);
  const all = [changes];
  for (const nested of new Set([...bumps.keys(), ...held])) {
    all.push(await nestedChanges(reading, nested, bumps.get(nested), comparison.to));
  }
  return all.flat();
}

/** A folder of clones is in no repository itself, but has a diff as long as all of its code is in them. */
async function changesOfClones(reading: Reading): Promise<GitChange[]> {
  const { root, range, listing, signal } = reading;
  const clones = listing.repositories.filter(({ parent }) => parent === '').map(({ folder }) => folder);
  const isLoose = (path: string): boolean => isCode(path) && !clones.some((folder) => isInside(path, folder));
  if (
    clones.length === 0 ||
    [...listing.paths].some(isLoose) ||
    clones.some((at) => !commonGitFolder(join(root, at)))
  ) {
    throw new CographError(
      'GIT_FAILED',
      `${root} is not in a git repository, so there is no diff. Name a file or symbol instead.`,
    );
  }
  const all: GitChange[][] = [];
  for (const folder of clones) {
    const comparison = await comparisonOf(repositoryAt(root, folder, signal), range).catch((cause: unknown) => {
      if (codeOf(cause) !== 'GIT_FAILED') throw cause;
      throw new CographError('GIT_FAILED', `In ${folder}: ${messageOf(cause)}`, { cause });
    });
    all.push(await changesUnder(reading, folder, '', comparison));
  }
  return all.flat();
}

/** `git rm --cached` leaves a file both deleted and added, and so does turning its folder into a submodule. */
function joinReadded(changes: GitChange[]): GitChange[] {
  const pathsOf = (status: GitChange['status']): Map<string, GitChange> =>
    new Map(changes.filter((one) => one.status === status && !one.unlisted).map((one) => [one.path, one]));
  const [added, deleted] = [pathsOf('added'), pathsOf('deleted')];
  return changes.flatMap((change): GitChange[] => {
    if (!added.has(change.path) || !deleted.has(change.path)) return [change];
    return change.status === 'added'
      ? [{ ...change, status: 'modified', before: deleted.get(change.path)?.before }]
      : [];
  });
}

/** `to` replaces the end of the range. */
export async function readGitChanges(
  root: string,
  range: DiffRange,
  signal?: AbortSignal,
  to?: Comparison['to'],
): Promise<GitChange[]> {
  throwIfRootIsGone(root);
  const config = readProjectConfig(root);
  const repository = repositoryAt(root, '', signal);
  const [prefix, listing] = await Promise.all([
    ask(repository, 'rev-parse', '--show-prefix'),
    listFiles(root, config, signal),
  ]);
  const ignored = patternMatcher(config.ignore);
  const isLeftOut = (folder: string): boolean => isNeverEntered(folder) || ignored(`${folder}/`);
  const reading: Reading = { root, range, listing, isLeftOut, signal, to };
  if (prefix === undefined) return joinReadded(await changesOfClones(reading));
  return joinReadded(await changesUnder(reading, '', prefix, await comparisonOf(repository, range)));
}
