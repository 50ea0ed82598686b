import type { CallOptions } from '../../api/types/calls.js';
import type { ReadIndex, Snapshot } from '../../index/snapshot.js';
import { pushTo } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { readSetting, readValue } from '../records/records.js';
import type { Store } from '../records/store.js';
import type { Writer } from '../records/writer.js';
import { anchorsForTargets, hasUnscanned, scanNewText } from './attach.js';
import { codeIn } from './code.js';
import { type Followed, follow, followSuccessor } from './follow.js';
import { type History, withHistory } from './history.js';
import { LAST_SURVEY } from './last-survey.js';
import {
  addVersion,
  allAnchors,
  anchorsOf,
  hasAnchors,
  type NewAnchor,
  placeText,
  type StoredAnchor,
} from './records.js';
import { findRenames } from './renames.js';
import { findSuccessors } from './successors.js';
import { Tree } from './tree.js';

/** What became of the anchors of some entities. */
export interface Survey {
  /** The project's root, from the repository's top. */
  prefix: string;
  byOwner: Map<string, Followed[]>;
}

export interface TrackerOptions {
  code?: ReadIndex;
  /** Where a relative target may start, besides the root. */
  cwd?: string;
  warn(message: string): void;
}

function isNews({ anchor, found }: Followed): boolean {
  const isKnown = (place: string, fingerprint: string | undefined): boolean =>
    anchor.versions.some((past) => placeText(past) === place && (!fingerprint || past.fingerprint === fingerprint));
  return found !== undefined && !isKnown(placeText(found), found.fingerprint);
}

function recordVersion(writer: Writer, tree: Tree, { anchor: { owner, key, versions }, found }: Followed): void {
  if (!found || !readValue(writer, 'anchor', owner, key)) return;
  // Until a fingerprint is known there is nothing to compare with, so the first one is taken as confirmed.
  const isFirst = versions.every((past) => !past.fingerprint && placeText(past) === placeText(found));
  addVersion(writer, owner, key, { ...tree.forKeeping(found), confirmed: isFirst || undefined });
}

/** Which of the places that the index does not hold exist. They come and go without a change to it. */
function presenceIn(tree: Tree, { byOwner }: Survey): string {
  const unindexed = [...byOwner.values()].flat().filter(({ found }) => !found?.fingerprint);
  const paths = unindexed.flatMap(({ anchor }) => [anchor.place, ...anchor.versions].flatMap(({ path }) => path ?? []));
  return [...new Set(paths)].map((path) => Number(tree.exists(path))).join('');
}

/** Ties memories to code, and finds that code again. */
export class AnchorTracker {
  private readonly store: Store;
  private readonly options: TrackerOptions;

  constructor(store: Store, options: TrackerOptions) {
    this.store = store;
    this.options = options;
  }

  /** For work that surveys anchors in a snapshot of the index. It is run again whenever git had to be asked. */
  withHistory<T>(attempt: (history: History) => Promise<T>, call?: CallOptions): Promise<T> {
    return withHistory({ signal: call?.signal, warn: this.options.warn }, attempt);
  }

  treeOf(snapshot: Snapshot, history: History): Tree {
    const { top = snapshot.root, prefix } = this.store.location;
    return new Tree(codeIn(snapshot, this.options.cwd), history, top, prefix);
  }

  /**
   * Runs `work` on the working tree as it is now. Without a project, or when it is not `needed`, there is no tree. A
   * survey may start `work` afresh, so `work` must survey before it writes.
   */
  async inTree<T>(needed: boolean, work: (tree: Tree | undefined) => T, call?: CallOptions): Promise<T> {
    const { code } = this.options;
    if (!code || !needed) return work(undefined);
    // Memory's own failures pass by the indexer, which would take them for damage to the index.
    const attempt = (snapshot: Snapshot, history: History): { value: T } | CographError => {
      try {
        return { value: work(this.treeOf(snapshot, history)) };
      } catch (error) {
        if (error instanceof CographError) return error;
        throw error;
      }
    };
    const outcome = await this.withHistory((history) => code((snapshot) => attempt(snapshot, history), call), call);
    if (outcome instanceof CographError) throw outcome;
    return outcome.value;
  }

  prepare(
    field: string,
    targets: readonly string[],
    call?: CallOptions,
    onProblem?: (message: string) => void,
  ): Promise<NewAnchor[]> {
    return this.inTree(targets.length > 0, (tree) => anchorsForTargets(tree, field, targets, onProblem), call);
  }

  /** Whether any of these entities, or any at all, may have anchors. */
  hasWork(names?: readonly string[]): boolean {
    return this.store.exists() && this.store.read((reader) => hasUnscanned(reader) || hasAnchors(reader, names));
  }

  /** Anchors new text. The text is already safe, so trouble here only puts this off. */
  async scanNewText(call?: CallOptions): Promise<void> {
    if (this.options.code && this.store.read(hasUnscanned)) await this.survey([], call);
  }

  /** As `surveyIn`, but when the index cannot be had the anchors come unchecked, with a warning. */
  async survey(names?: readonly string[], call?: CallOptions): Promise<Survey> {
    try {
      return await this.inTree(this.hasWork(names), (tree) => this.surveyIn(tree, names), call);
    } catch (error) {
      if (!(error instanceof CographError) || error.code.startsWith('MEMORY_')) throw error;
      if (error.code !== 'ABORTED') this.options.warn(`Memories were not checked against the code. ${error.message}`);
      return this.surveyIn(undefined, names);
    }
  }

  /** Where the code of these entities' anchors is now. Without names, of all. */
  surveyIn(tree: Tree | undefined, names?: readonly string[]): Survey {
    const { store } = this;
    if (tree && store.read(hasUnscanned)) store.keep((writer) => scanNewText(writer, tree));
    const compute = (): Survey => {
      const anchors = store.read((reader) =>
        names ? names.flatMap((name) => anchorsOf(reader, name)) : allAnchors(reader),
      );
      const followed = tree
        ? this.followAll(tree, anchors)
        : anchors.map((anchor): Followed => ({ anchor, status: 'unanchored' }));
      const byOwner = new Map<string, Followed[]>();
      for (const one of followed) pushTo(byOwner, one.anchor.owner, one);
      return { prefix: store.location.prefix, byOwner };
    };
    if (!tree || names) return compute();
    const { snapshot } = tree.code;
    // If the tree has changed since git was asked, this survey is not one to keep.
    tree.history.version ??= snapshot.version;
    if (tree.history.version !== snapshot.version) return compute();
    const last = snapshot.get(LAST_SURVEY);
    const revision = store.read(({ db, origin }) => `${origin} ${readSetting(db, 'revision')}`);
    const stateOf = (survey: Survey): string => `${revision} ${presenceIn(tree, survey)}`;
    if (last.survey && last.state === stateOf(last.survey)) return last.survey;
    last.survey = compute();
    last.state = stateOf(last.survey);
    return last.survey;
  }

  private followAll(tree: Tree, anchors: StoredAnchor[]): Followed[] {
    const first = anchors.map((anchor) => follow(tree, anchor));
    const lost = first.filter(({ status }) => status === 'missing');
    const paths = lost.flatMap(({ anchor }) => [anchor.place, ...anchor.versions].flatMap(({ path }) => path ?? []));
    const gone = [...new Set(paths)].filter((path) => !tree.exists(path));
    const renames = findRenames(this.store, tree, gone);
    const second = first.map((one) => (one.status === 'missing' ? follow(tree, one.anchor, renames) : one));
    const stillLost = second.flatMap(({ anchor, status }) =>
      status === 'missing' ? anchor.versions.toReversed() : [],
    );
    const successors = findSuccessors(this.store, tree, stillLost);
    const followed = second.map((one) => followSuccessor(one, successors));
    const news = followed.filter(isNews);
    if (news.length > 0) {
      this.store.keep((writer) => {
        for (const one of news) recordVersion(writer, tree, one);
      });
    }
    return followed;
  }
}
