// The files that nearly always change with those of a diff, and are not in it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ChangedFile, Companion, DiffRange } from '../../api/types/impact.js';
import { folderOf } from '../../files/paths.js';
import { isTestPath } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { compareText } from '../../support/collections.js';
import { type Commit, readCommits } from '../../support/git-history.js';
import { comparisonOf, findCommit } from './revisions.js';

export const COMMITS_READ = 1000;
/** Habits change, so only a file's latest commits count. */
const COMMITS_OF_A_FILE = 20;
/** A larger commit is a reformat or an import, in which everything goes with everything. */
export const MAX_FILES_IN_COMMIT = 40;
const MIN_TOGETHER = 8;
const MIN_SHARE = 0.9;
const PATIENCE_MS = 5000;

type Change = Pick<ChangedFile, 'path' | 'oldPath' | 'status' | 'cosmetic'>;

/** For each path, what each of its latest commits changed. */
export type History = ReadonlyMap<string, ReadonlySet<string>[]>;

/**
 * A migration is a new file every time, so a new file also counts for its folder. It counts for the folder above that
 * too, since some tools give each migration a folder of its own.
 */
function withFolders({ paths, added }: Pick<Commit, 'paths' | 'added'>): Set<string> {
  const folders = added.flatMap((path) => [folderOf(path), folderOf(folderOf(path))]).filter(Boolean);
  return new Set([...paths, ...folders.map((folder) => `${folder}/`)]);
}

export function historyOf(commits: readonly Commit[]): History {
  const history = new Map<string, Set<string>[]>();
  for (const commit of commits.filter(({ paths }) => paths.length <= MAX_FILES_IN_COMMIT)) {
    const changed = withFolders(commit);
    for (const path of commit.paths) {
      const latest = history.get(path) ?? [];
      if (latest.length < COMMITS_OF_A_FILE) history.set(path, [...latest, changed]);
    }
  }
  return history;
}

/** Reads the history before a diff's start, so that a branch's own commits teach nothing about it. It keeps the last. */
export function createHistoryReader(root: string): (range: DiffRange, signal?: AbortSignal) => Promise<History> {
  let last: { start: string; history: History } | undefined;
  return async (range, signal) => {
    const repository = { cwd: root, options: { signal, timeLimitMs: PATIENCE_MS } };
    const head = await findCommit(repository, 'HEAD');
    if (!head) return new Map();
    const start = range.base === undefined ? head : (await comparisonOf(repository, range)).from;
    if (last?.start !== start)
      last = { start, history: historyOf(await readCommits(root, COMMITS_READ, start, repository.options)) };
    return last.history;
  };
}

function habitsOf({ path, oldPath }: Change, history: History): Companion[] {
  const commits = history.get(oldPath ?? path) ?? [];
  const counts = new Map<string, number>();
  for (const other of commits.flatMap((commit) => [...commit])) counts.set(other, (counts.get(other) ?? 0) + 1);
  const habits = [...counts].filter(([, together]) => together >= Math.max(MIN_TOGETHER, MIN_SHARE * commits.length));
  const isAboveAnother = (folder: string): boolean =>
    folder.endsWith('/') &&
    habits.some(([other]) => other !== folder && other.endsWith('/') && other.startsWith(folder));
  return habits
    .filter(([other]) => !isAboveAnother(other))
    .map(([other, together]) => ({ path: other, with: path, together, of: commits.length }));
}

function areTied(snapshot: Snapshot, companion: Companion): boolean {
  const [one, other] = [companion.path, companion.with].map((path) => snapshot.byPath.get(path)?.id);
  if (one === undefined || other === undefined) return false;
  const links = snapshot.fileGraph();
  const leads = (from: number, to: number): boolean =>
    [...links.outgoing.of(from)].some((link) => links.to(link) === to && links.bits(link) & (Tie.imports | Tie.uses));
  return leads(one, other) || leads(other, one);
}

/** The strongest habit first. */
export function brokenHabits(changed: readonly Change[], history: History): Companion[] {
  const inDiff = withFolders({
    paths: changed.flatMap(({ path, oldPath }) => [path, oldPath ?? path]),
    added: changed.filter(({ status }) => status === 'added' || status === 'renamed').map(({ path }) => path),
  });
  const missing = changed
    // Tests follow their code, so a test that changes alone has forgotten nothing.
    .filter(({ path, cosmetic }) => !cosmetic && !isTestPath(path))
    .flatMap((file) => habitsOf(file, history))
    .filter(({ path }) => !inDiff.has(path))
    .sort((a, b) => b.together / b.of - a.together / a.of || b.of - a.of || compareText(a.path, b.path));
  const strongest = new Map<string, Companion>();
  for (const companion of missing) if (!strongest.has(companion.path)) strongest.set(companion.path, companion);
  return [...strongest.values()];
}

/** Those with no edge to their file come first, since nothing else in an answer leads to them. */
export function findCompanions(snapshot: Snapshot, changed: readonly Change[], history: History): Companion[] {
  const all = brokenHabits(changed, history).filter(({ path }) => existsSync(join(snapshot.root, path)));
  const tied = new Set(all.filter((companion) => areTied(snapshot, companion)));
  return [...all.filter((companion) => !tied.has(companion)), ...tied];
}
