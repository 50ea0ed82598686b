import { setTimeout as sleep } from 'node:timers/promises';
import type { CallOptions } from '../../api/types/calls.js';
import type { Place } from '../../api/types/notes.js';
import type { ReadIndex, Snapshot } from '../../index/snapshot.js';
import { compareText, pushTo } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { type Reader, readValue } from '../records/records.js';
import type { Store } from '../records/store.js';
import { isTracked, startTracking } from '../records/tracking.js';
import { announceLongWrite, endLongWrite, FIRST_SLICE, longWriteSince, PAUSE_MS, standBack } from '../records/turns.js';
import type { Writer } from '../records/writer.js';
import { anchorsForTargets, hasUnscanned, scanNewText, someUnscanned } from './attach.js';
import { codeIn } from './code.js';
import { type Followed, follow, followSuccessor } from './follow.js';
import { type History, withHistory } from './history.js';
import { type Ledger, loadLedger, pastOf, pathsOf, saveLedger, updateLedger } from './ledger.js';
import { ownersAt, ownersAtPath } from './placed.js';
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

/** What became of lost anchors, by their past. */
type Fates = Map<string, Followed>;

/** Checking fewer entities than this again costs a new process less than a write would. */
const WORTH_SAVING = 200;

function sharedFate(fates: Fates, anchor: StoredAnchor): Followed | undefined {
  const fate = fates.size > 0 ? fates.get(pastOf(anchor)) : undefined;
  return fate && { ...fate, anchor };
}

/** Among them are all that have an anchor with the same past. */
const ownersBeside = (reader: Reader, { place }: StoredAnchor): string[] => ownersAtPath(reader, place.path ?? '');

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

/** Ties memories to code, and finds that code again. */
export class AnchorTracker {
  private readonly store: Store;
  private readonly options: TrackerOptions;
  /** For as long as the same database is open. `fates` are those of the ledger's lost anchors, in one snapshot. */
  private known?: { db: Reader['db']; ledger: Ledger; version?: string; fates: Fates };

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

  /** Anchors new text. The text is already safe, so trouble here only puts this off. `own` do not wait for a long write. */
  async scanNewText(call?: CallOptions, own: readonly string[] = []): Promise<void> {
    if (this.options.code && this.store.read(hasUnscanned))
      await this.orUnchecked(true, (tree) => tree && this.scan(tree, own), call);
  }

  /**
   * Ends an import or a sync. What a long one brought is anchored and checked here, in turns with other writers and
   * other calls, so that the next answer about code need not do it.
   */
  async finishWrite(call?: CallOptions): Promise<void> {
    const { store } = this;
    if (store.read(longWriteSince) === undefined) return this.scanNewText(call);
    const scanFor = (tree: Tree, ms: number): boolean => {
      const until = performance.now() + ms;
      while (this.scanSome(tree, undefined, announceLongWrite)) if (performance.now() > until) return true;
      return false;
    };
    for (let goesOn = true; goesOn && !call?.signal?.aborted; await sleep(PAUSE_MS)) {
      const began = performance.now();
      // Without a watcher each snapshot costs a look at every file, so it has to serve for longer.
      const scan = (tree: Tree | undefined): boolean =>
        tree !== undefined && scanFor(tree, 8 * (performance.now() - began));
      goesOn = await this.orUnchecked(store.read(hasUnscanned), scan, call);
    }
    await this.orUnchecked(this.hasWork(), (tree) => tree && this.followMoves(tree, undefined), call);
    store.derive(endLongWrite);
  }

  /** Records where anchored code has moved to. */
  async catchUp(call?: CallOptions): Promise<void> {
    await this.surveyAt([], call);
  }

  /** As `surveyIn`, but when the index cannot be had the anchors come unchecked, with a warning. */
  survey(names: readonly string[], call?: CallOptions): Promise<Survey> {
    return this.orUnchecked(this.hasWork(names), (tree) => this.surveyIn(tree, names), call);
  }

  /** The same for `surveyAtIn`. */
  surveyAt(places: readonly Place[], call?: CallOptions): Promise<Survey> {
    return this.orUnchecked(this.hasWork(), (tree) => this.surveyAtIn(tree, places), call);
  }

  /** Where the code of these entities' anchors is now. Without names, of all. */
  surveyIn(tree: Tree | undefined, names?: readonly string[]): Survey {
    if (tree) this.scan(tree, names);
    const anchors = this.store.read((reader) =>
      names ? names.flatMap((name) => anchorsOf(reader, name)) : allAnchors(reader),
    );
    return this.surveyOf(tree, anchors);
  }

  /** A survey that holds every entity whose code is at one of the places now, or was last seen there. */
  surveyAtIn(tree: Tree | undefined, places: readonly Place[]): Survey {
    const { store } = this;
    if (!store.exists()) return this.surveyOf(undefined, []);
    if (!store.read(isTracked) && !store.derive(startTracking)) return this.surveyIn(tree);
    if (tree) this.scan(tree, []);
    const fates: Fates = tree ? this.followMoves(tree, store.read(longWriteSince)) : new Map();
    const anchors = store.read((reader) => {
      const owners = ownersAt(reader, places, store.location.prefix);
      for (const { anchor, found } of fates.values())
        if (found) for (const name of ownersBeside(reader, anchor)) owners.add(name);
      return [...owners].flatMap((name) => anchorsOf(reader, name));
    });
    anchors.sort((a, b) => a.clock - b.clock || compareText(a.owner, b.owner));
    return this.surveyOf(tree, anchors, fates);
  }

  private async orUnchecked<T>(needed: boolean, work: (tree: Tree | undefined) => T, call?: CallOptions): Promise<T> {
    try {
      return await this.inTree(needed, work, call);
    } catch (error) {
      if (!(error instanceof CographError) || error.code.startsWith('MEMORY_')) throw error;
      if (error.code !== 'ABORTED') this.options.warn(`Memories were not checked against the code. ${error.message}`);
      return work(undefined);
    }
  }

  /** Anchors all new text. During a long write, which will see to the rest, only that of these entities. */
  private scan(tree: Tree, names: readonly string[] = []): void {
    const { store } = this;
    if (!store.read(hasUnscanned)) return;
    const among = store.read(longWriteSince) === undefined ? undefined : names;
    while (this.scanSome(tree, among));
  }

  /** One transaction's worth. Says whether there may be more. */
  private scanSome(tree: Tree, among: readonly string[] | undefined, before?: (writer: Writer) => void): boolean {
    const names = this.store.read((reader) => someUnscanned(reader, among));
    const scan = (writer: Writer): void => {
      before?.(writer);
      scanNewText(writer, tree, names);
    };
    if (names.length === 0 || !this.store.keep(scan) || names.length < FIRST_SLICE) return false;
    standBack();
    return true;
  }

  /** Records what has become of every anchor whose code may have changed, and returns the fates of the lost. */
  private followMoves(tree: Tree, upTo: number | undefined): Fates {
    const { store } = this;
    const { version, indexPath } = tree.code.snapshot;
    const known = store.read((reader) =>
      this.known?.db === reader.db && this.known.ledger.index === indexPath
        ? this.known
        : { db: reader.db, ledger: loadLedger(reader, tree), version: undefined, fates: new Map() },
    );
    this.known = known;
    const { ledger } = known;
    const onFound = (followed: Followed[]): void => this.record(tree, followed);
    if (updateLedger(ledger, tree, { read: (work) => store.read(work), onFound, upTo })) known.version = undefined;
    if (ledger.unsaved >= WORTH_SAVING && store.derive((reader) => saveLedger(reader, tree, ledger)))
      ledger.unsaved = 0;
    if (known.version === version) return known.fates;

    // Code that is lost may turn up in any file.
    const followed = this.followAll(tree, [...ledger.lost.values()]);
    const fates: Fates = new Map(followed.map((one) => [pastOf(one.anchor), one]));
    const found = followed.filter((one) => one.found);
    const owners = store.read((reader) => new Set(found.flatMap(({ anchor }) => ownersBeside(reader, anchor))));
    const anchors = store.read((reader) => [...owners].flatMap((name) => anchorsOf(reader, name)));
    this.record(
      tree,
      anchors.flatMap((anchor) => sharedFate(fates, anchor) ?? []),
    );
    // If the tree has changed since git was asked, these fates are not ones to keep.
    tree.history.version ??= version;
    known.version = tree.history.version === version ? version : undefined;
    known.fates = fates;
    return fates;
  }

  private surveyOf(tree: Tree | undefined, anchors: StoredAnchor[], fates?: Fates): Survey {
    const followed = tree
      ? this.followAll(tree, anchors, fates)
      : anchors.map((anchor): Followed => ({ anchor, status: 'unanchored' }));
    if (tree) this.record(tree, followed);
    const byOwner = new Map<string, Followed[]>();
    for (const one of followed) pushTo(byOwner, one.anchor.owner, one);
    return { prefix: this.store.location.prefix, byOwner };
  }

  /** Git is asked only about what is missing and has no known fate. */
  private followAll(tree: Tree, anchors: StoredAnchor[], fates: Fates = new Map()): Followed[] {
    const first = anchors.map((anchor) => follow(tree, anchor));
    const lost = first.flatMap(({ anchor, status }) =>
      status === 'missing' && !sharedFate(fates, anchor) ? anchor : [],
    );
    const gone = [...new Set(lost.flatMap(pathsOf))].filter((path) => !tree.exists(path));
    const renames = findRenames(this.store, tree, gone);
    const second = lost.map((anchor) => follow(tree, anchor, renames));
    const stillLost = second.flatMap(({ anchor, status }) =>
      status === 'missing' ? anchor.versions.toReversed() : [],
    );
    const successors = findSuccessors(this.store, tree, stillLost);
    const searched = new Map(second.map((one) => [one.anchor, followSuccessor(tree, one, successors)]));
    return first.map((one) =>
      one.status === 'missing' ? (searched.get(one.anchor) ?? sharedFate(fates, one.anchor) ?? one) : one,
    );
  }

  private record(tree: Tree, followed: Followed[]): void {
    const news = followed.filter(isNews);
    for (let start = 0; start < news.length; start += FIRST_SLICE) {
      if (start > 0) standBack();
      const isKept = this.store.keep((writer) => {
        for (const one of news.slice(start, start + FIRST_SLICE)) recordVersion(writer, tree, one);
      });
      if (!isKept) return;
    }
  }
}
