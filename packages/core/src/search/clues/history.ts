// The files that past commits changed: all of them, and those whose subjects read like the query.
import type { Snapshot } from '../../index/snapshot.js';
import { inverseFrequency, termFrequency } from '../../support/bm25.js';
import { pushTo } from '../../support/collections.js';
import type { Commit } from '../../support/git-history.js';
import { corpusOf } from '../corpus.js';
import { isProduct } from '../rank/paths.js';
import type { Concept } from '../rank/query.js';
import { BM25 } from '../rank/weights.js';
import { termsOf } from '../terms.js';
import { add, type Marks, scaled, strongest } from './marks.js';

/** Commits, ready to be searched. */
export interface Past {
  commits: { paths: string[]; length: number }[];
  /** The place of a commit for each occurrence of a term in a subject. */
  byTerm: Map<string, number[]>;
  /** How many of the commits changed each path. */
  changes: Map<string, number>;
}

const LIKE_COMMITS = 30;
/** A commit of more files is a sweep, and its subject is about none of them. */
const MAX_FILES_IN_COMMIT = 30;

const known = new WeakMap<readonly Commit[], Past>();

export function pastOf(commits: readonly Commit[]): Past {
  const past = known.get(commits) ?? indexCommits(commits);
  known.set(commits, past);
  return past;
}

function indexCommits(commits: readonly Commit[]): Past {
  const past: Past = { commits: [], byTerm: new Map(), changes: new Map() };
  for (const { subject, paths } of commits) {
    if (paths.length === 0 || paths.length > MAX_FILES_IN_COMMIT) continue;
    const terms = termsOf(subject);
    for (const term of terms) pushTo(past.byTerm, term, past.commits.length);
    for (const path of paths) past.changes.set(path, (past.changes.get(path) ?? 0) + 1);
    past.commits.push({ paths, length: terms.length });
  }
  return past;
}

/** The best commits' places, each with its BM25. */
function likeCommits({ commits, byTerm }: Past, concepts: readonly Concept[]): Marks {
  const meanLength = commits.reduce((sum, { length }) => sum + length, 0) / commits.length;
  const scores: Marks = new Map();
  for (const { term, weight } of concepts) {
    const counts: Marks = new Map();
    for (const at of byTerm.get(term) ?? []) add(counts, at, 1);
    const rarity = weight * inverseFrequency(counts.size, commits.length);
    for (const [at, count] of counts) {
      const length = (commits[at]?.length ?? 0) / meanLength;
      add(scores, at, rarity * termFrequency(count, length, BM25.saturation, BM25.lengthEffect));
    }
  }
  return strongest(scores, LIKE_COMMITS);
}

/** A changelog changes with everything, so only the product's files count. */
function placeOf(snapshot: Snapshot, path: string): number | undefined {
  const entry = snapshot.byPath.get(path);
  return entry && isProduct(snapshot, entry) ? corpusOf(snapshot).byFileId.get(entry.id)?.index : undefined;
}

/** By file, from 0 to 1. */
export function markHistory(snapshot: Snapshot, past: Past, concepts: readonly Concept[]): Marks {
  const marks: Marks = new Map();
  for (const [at, score] of likeCommits(past, concepts)) {
    const paths = past.commits[at]?.paths ?? [];
    // Squared, so that one commit that is much like the query outweighs several that share a word.
    for (const path of paths) add(marks, placeOf(snapshot, path), score ** 2 / Math.sqrt(paths.length));
  }
  return scaled(marks);
}

/** By file, from 0 to 1: where changes were needed before, the next is likelier. */
export function markChurn(snapshot: Snapshot, { changes }: Past): Marks {
  const marks: Marks = new Map();
  for (const [path, count] of changes) add(marks, placeOf(snapshot, path), Math.log1p(count));
  return scaled(marks);
}
