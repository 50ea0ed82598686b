// Tells the indexer which paths changed, whenever it can be sure. In any doubt it asks for a scan.

import { existsSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { CONFIG_FILE } from '../../files/config.js';
import { isNeverEntered } from '../../files/ignore-rules.js';
import type { Layout } from '../../files/list-within.js';
import { isAtOrInside, nameOf } from '../../files/paths.js';
import { lstatIfPresent, realFolders } from '../../files/read.js';
import { CographError, codeOf, messageOf } from '../../support/errors.js';
import { foldersWithin, haveSameFolders, newlyListed, type Survey, survey } from './survey.js';
import { eventsAreOrdered, listingInputs, stampsOf } from './trust.js';
import { eventCount, type Watches, watchFolders } from './watches.js';

export interface WatcherOptions {
  /** Something may have changed: the indexer updates in the background. */
  onChange(): void;
  onWarning(message: string): void;
}

export interface Watcher {
  /** The root-relative paths touched since the last call, or undefined when only a scan can tell. A folder stands for all in it. */
  takeChanges(): Promise<ReadonlySet<string> | undefined>;
  /** Of the tree that the last changes were for. */
  layout(): Layout | undefined;
  close(): Promise<void>;
}

/** Lets the steps of one save arrive together. */
const SOURCE_DELAY_MS = 40;
/** A path that is not known as the project's costs a listing, and may be a log that never stops. */
const OTHER_DELAY_MS = 300;
/** Well below the 16,384 events that the kernel queues by default. */
const FLOOD = 2000;
const MAX_FOLDERS_AT_ONCE = 100;
const MAX_MISSED_MARKERS = 3;
const SHAPING_NAMES = ['.gitignore', '.git', 'pyvenv.cfg'];

/** The watches, and the state of the tree that they were laid out for. */
interface Coverage {
  watches: Watches;
  survey: Survey;
  inputs: string[];
  stamps: (number | undefined)[];
}

class ProjectWatcher implements Watcher {
  private coverage: Coverage | undefined;
  private covering: Promise<void> | undefined;
  private touched = new Set<string>();
  /** Set while an event may have been missed. Only a scan that starts under full coverage clears it. */
  private mustScan = true;
  /** A watched folder may have been replaced by another of its name, which its watch does not see. */
  private watchesMayBeDead = false;
  private eventsAtLastTake = 0;
  private missedMarkers = 0;
  private timer: { handle: NodeJS.Timeout; delayMs: number } | undefined;
  private stopped = false;

  constructor(
    private readonly root: string,
    private readonly options: WatcherOptions,
  ) {}

  async takeChanges(): Promise<ReadonlySet<string> | undefined> {
    const { coverage } = this;
    if (this.stopped || this.covering) return undefined;
    if (!coverage) return this.coverAgain();
    const caughtUp = await this.catchUp(coverage.watches);
    const touched = this.touched;
    this.touched = new Set();
    this.watchesMayBeDead ||= caughtUp === false || eventCount() - this.eventsAtLastTake > FLOOD;
    this.eventsAtLastTake = eventCount();
    const hasFolder = [...touched].some((path) => coverage.survey.folders.has(path));
    // A whole survey meets any fault again, and deals with it.
    if (this.watchesMayBeDead || !(await this.follow(coverage, touched).catch(() => false))) {
      this.watchesMayBeDead ||= hasFolder;
      return this.stopped ? undefined : this.coverAgain();
    }
    const isSure = caughtUp && !this.mustScan && !this.stopped;
    this.mustScan = false;
    return isSure ? new Set([...touched, ...coverage.survey.links]) : undefined;
  }

  layout(): Layout | undefined {
    return this.coverage?.survey.layout;
  }

  async close(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer?.handle);
    await this.covering;
    await this.dropWatches();
  }

  /**
   * Waits until every earlier event has arrived. False if the marker's event did not come; undefined where markers
   * cannot be used at all.
   */
  private async catchUp(watches: Watches): Promise<boolean | undefined> {
    if (this.missedMarkers >= MAX_MISSED_MARKERS) return undefined;
    const caughtUp = await watches.caughtUp?.().catch((error: unknown) => {
      this.giveUp(error);
      return false;
    });
    this.missedMarkers = caughtUp === false ? this.missedMarkers + 1 : 0;
    return caughtUp;
  }

  /**
   * Brings the watches in line with these changes, and adds to them the files that git newly lists. False if that takes
   * a survey of everything.
   */
  private async follow(coverage: Coverage, touched: Set<string>): Promise<boolean> {
    const { inputs, survey: surveyed } = coverage;
    const stamps = stampsOf(inputs);
    const changed = inputs.filter((_, at) => stamps[at] !== coverage.stamps[at]);
    const holdsRules = (path: string): boolean => path === CONFIG_FILE || SHAPING_NAMES.includes(nameOf(path));
    if (changed.some((input) => basename(input) !== 'index') || [...touched].some(holdsRules)) return false;
    const statsOf = (path: string): Stats | undefined => lstatIfPresent(join(this.root, path));
    const folders = [...touched].filter((path) => surveyed.folders.has(path) || statsOf(path)?.isDirectory());
    if (folders.length > 0 && !(await this.coverWithin(coverage, folders))) return false;
    const gained = changed.length > 0 ? await newlyListed(this.root, surveyed) : [];
    if (!gained) return false;
    coverage.stamps = stamps;
    for (const path of gained) touched.add(path);
    return ![...touched].some((path) => statsOf(path)?.isSymbolicLink() && !surveyed.links.includes(path));
  }

  /** Lays out the watches afresh at these folders and below, which have come, gone or been replaced. */
  private async coverWithin({ watches, survey: surveyed }: Coverage, scopes: string[]): Promise<boolean> {
    const { add, drop } = watches;
    const { folders, layout, repositories } = surveyed;
    const isWithin = (folder: string): boolean => scopes.some((scope) => isAtOrInside(folder, scope));
    if (!add || !drop || scopes.length > MAX_FOLDERS_AT_ONCE || repositories.some(isWithin)) return false;
    for (const folder of scopes.some((scope) => folders.has(scope)) ? [...folders].filter(isWithin) : []) {
      drop(folder);
      folders.delete(folder);
    }
    const present = scopes.filter(realFolders(this.root));
    // As in `cover`, a folder must be watched before the survey that finds nothing new in it.
    for (let fresh = present, found = new Set<string>(); ; ) {
      if (fresh.length === 0) {
        for (const folder of present.filter((one) => !found.has(one))) {
          drop(folder);
          folders.delete(folder);
        }
        return true;
      }
      if (this.stopped) return false;
      for (const folder of fresh) {
        add(folder);
        folders.add(folder);
      }
      const now = await foldersWithin(this.root, layout, present);
      if (!now) return false;
      found = now;
      fresh = [...now].filter((folder) => !folders.has(folder));
    }
  }

  private hear(path: string | undefined): void {
    if (path !== undefined && isNeverEntered(path) && !this.isNewRepository(path)) return;
    if (path === undefined) this.watchesMayBeDead = true;
    else this.touched.add(path);
    this.announceIn(this.coverage?.survey.files.has(path ?? '') ? SOURCE_DELAY_MS : OTHER_DELAY_MS);
  }

  /** macOS and Windows report the root's `.git` for any write inside it, which is no news. */
  private isNewRepository(path: string): boolean {
    return nameOf(path) === '.git' && (path !== '.git' || process.platform === 'linux');
  }

  private announceIn(delayMs: number): void {
    if (this.stopped || (this.timer && this.timer.delayMs <= delayMs)) return;
    clearTimeout(this.timer?.handle);
    const announce = (): void => {
      this.timer = undefined;
      // An update would bring back the folder of a project that is being deleted.
      if (existsSync(join(this.root, '.cograph'))) this.options.onChange();
    };
    this.timer = { handle: setTimeout(announce, delayMs).unref(), delayMs };
  }

  /** Lays out the watches in the background. Queries scan meanwhile, and once more afterwards. */
  private coverAgain(): undefined {
    this.mustScan = true;
    this.covering = this.cover()
      .then(
        () => this.announceIn(SOURCE_DELAY_MS),
        // The indexer reports a broken cograph.json, and its first query after the repair gets here again.
        (error: unknown) => (error instanceof CographError ? this.dropWatches() : this.giveUp(error)),
      )
      .finally(() => {
        this.covering = undefined;
      });
  }

  private async cover(): Promise<void> {
    const { root } = this;
    const listener = { onEvent: this.hear.bind(this), onError: this.giveUp.bind(this) };
    const inputs = await listingInputs(root);
    const withInputs = new Set<string>();
    const addInputsOf = async (repositories: readonly string[]): Promise<void> => {
      for (const folder of repositories.filter((one) => !withInputs.has(one))) {
        withInputs.add(folder);
        inputs.push(...(await listingInputs(join(root, folder))).filter((path) => !inputs.includes(path)));
      }
    };
    await addInputsOf(this.coverage?.survey.repositories ?? []);
    // A folder that is made between the survey and the start of its parent's watch causes no event. So survey again
    // after adding watches, until a survey finds nothing new.
    while (!this.stopped) {
      const stamps = stampsOf(inputs);
      const found = await survey(root);
      if (found.repositories.some((folder) => !withInputs.has(folder))) {
        // Their rules were not stamped before the survey read them.
        await addInputsOf(found.repositories);
        continue;
      }
      if (this.coverage && !this.watchesMayBeDead && haveSameFolders(found, this.coverage.survey)) {
        this.coverage = { ...this.coverage, survey: found, inputs, stamps };
        return;
      }
      await this.dropWatches();
      this.watchesMayBeDead = false;
      const watches = await watchFolders(root, found.folders, eventsAreOrdered(root), listener);
      this.coverage = { watches, survey: found, inputs, stamps };
    }
  }

  private async dropWatches(): Promise<void> {
    const { coverage } = this;
    this.coverage = undefined;
    await coverage?.watches.close();
  }

  private giveUp(error: unknown): void {
    if (this.stopped) return;
    const atLimit = ['EMFILE', 'ENOSPC'].includes(codeOf(error));
    const advice = atLimit ? " Raising the system's limit on file watches would make them quicker." : '';
    this.options.onWarning(
      `${this.root} cannot be watched (${messageOf(error)}), so queries scan it instead.${advice}`,
    );
    this.close().catch((failure: unknown) => this.options.onWarning(`A watch did not close: ${messageOf(failure)}`));
  }
}

/** Nothing is watched until the first call for changes. */
export function watchProject(root: string, options: WatcherOptions): Watcher {
  return new ProjectWatcher(root, options);
}
