// The mentions of a symbol's name, read once and kept until a file that has that name is edited.

import { touchedFiles } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredMention } from '../../index/store/mentions.js';
import { getOrCreate } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { type Package, packagesOf } from '../reach/packages.js';
import { containerOf } from './usage.js';

/** Each list is made when it is first needed. */
interface Mentioned {
  isPlain: boolean;
  isQualified: boolean;
  /** By the package of a symbol, the mentions that may mean it. */
  all: Map<Package, StoredMention[]>;
  qualified: Map<Package, StoredMention[]>;
}

interface Known {
  /** Undefined for a name that nothing mentions. */
  byName: Map<string, Mentioned | undefined>;
  /** The names whose kept lists rest on a mention or a symbol in a file. */
  byFile: Map<number, Set<string>>;
  packages: object;
}

export function lastNameOf(snapshot: Snapshot, symbol: number): string {
  const container = containerOf(snapshot, symbol);
  return snapshot.nameOf(symbol).slice(container ? snapshot.nameOf(container).length + 1 : 0);
}

const MAX_FOLLOWED_FILES = 200;

const KNOWN: Derived<Known> = {
  build: (snapshot) => ({ byName: new Map(), byFile: new Map(), packages: packagesOf(snapshot).version }),
  update(known, delta, snapshot) {
    const touched = touchedFiles(delta);
    if (touched.size > MAX_FOLLOWED_FILES || known.packages !== packagesOf(snapshot).version) return undefined;
    for (const id of touched) {
      for (const name of [...(known.byFile.get(id) ?? []), ...snapshot.mentions.namesIn(id)]) known.byName.delete(name);
      known.byFile.delete(id);
    }
    for (const id of delta.symbols) known.byName.delete(lastNameOf(snapshot, id));
    return known;
  },
};

/** Gives the mentions of any of these names that may mean a symbol of a file: all, or only those with a qualifier. */
export function mentionFinder(
  snapshot: Snapshot,
  names: Iterable<string>,
): (name: string, home: number, wantsPlain: () => boolean) => StoredMention[] {
  const { byName, byFile } = snapshot.get(KNOWN);
  const unknown = [...names].filter((name) => !byName.has(name));
  const found = unknown.length > 0 ? snapshot.mentions.among(unknown) : [];
  for (const name of unknown) byName.set(name, undefined);
  for (const [name, isPlain, isQualified] of found)
    byName.set(name, { isPlain: !!isPlain, isQualified: !!isQualified, all: new Map(), qualified: new Map() });
  const [graph, packages] = [snapshot.graph(), packagesOf(snapshot)];
  const restsOn = (file: number, name: string): unknown => getOrCreate(byFile, file, () => new Set<string>()).add(name);
  const read = (name: string, home: number, isAll: boolean): StoredMention[] => {
    const namesakes = once(() => snapshot.symbols.idsNamed(name).map((id) => graph.fileOf(id)));
    const verdicts = new Map<Package, boolean>();
    const meansItsOwn = (file: number): boolean => {
      if (!packages.areStrangers(file, home)) return false;
      const own = namesakes().find((other) => other !== 0 && !packages.areStrangers(file, other));
      if (own) restsOn(own, name);
      return own !== undefined;
    };
    const isWanted = (file: number): boolean => !getOrCreate(verdicts, packages.of(file), () => meansItsOwn(file));
    const mentions = snapshot.mentions.inFiles(name, isWanted, !isAll);
    for (const { fileId } of mentions) restsOn(fileId, name);
    return mentions;
  };
  return (name, home, wantsPlain) => {
    const kept = byName.get(name);
    const isAll = kept?.isPlain === true && wantsPlain();
    if (!kept || !(isAll || kept.isQualified)) return [];
    return getOrCreate(isAll ? kept.all : kept.qualified, packages.of(home), () => read(name, home, isAll));
  };
}
