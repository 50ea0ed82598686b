// The mentions of a symbol's name, read once and kept until a file that has that name is edited.

import { touchedFiles } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredMention } from '../../index/store/mentions.js';
import { getOrCreate } from '../../support/collections.js';
import { packagesOf } from '../reach/packages.js';
import { containerOf } from './usage.js';

/** Each list is read when it is first needed. */
interface Mentioned {
  isPlain: boolean;
  isQualified: boolean;
  all?: StoredMention[];
  qualified?: StoredMention[];
  /** The symbols of that name. Some may have gone. */
  namesakes?: number[];
}

interface Known {
  /** Undefined for a name that nothing mentions. */
  byName: Map<string, Mentioned | undefined>;
  /** The names whose kept lists have a mention in a file. */
  byFile: Map<number, Set<string>>;
}

export function lastNameOf(snapshot: Snapshot, symbol: number): string {
  const container = containerOf(snapshot, symbol);
  return snapshot.nameOf(symbol).slice(container ? snapshot.nameOf(container).length + 1 : 0);
}

const MAX_FOLLOWED_FILES = 200;

const KNOWN: Derived<Known> = {
  build: () => ({ byName: new Map(), byFile: new Map() }),
  update(known, delta, snapshot) {
    const touched = touchedFiles(delta);
    if (touched.size > MAX_FOLLOWED_FILES) return undefined;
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
    byName.set(name, { isPlain: !!isPlain, isQualified: !!isQualified });
  const noted = (mentions: StoredMention[]): StoredMention[] => {
    for (const { fileId, name } of mentions) getOrCreate(byFile, fileId, () => new Set<string>()).add(name);
    return mentions;
  };
  const [graph, packages] = [snapshot.graph(), packagesOf(snapshot)];
  return (name, home, wantsPlain) => {
    const kept = byName.get(name);
    if (!kept) return [];
    const isAll = kept.isPlain && wantsPlain();
    if (isAll) kept.all ??= noted(snapshot.mentions.named(name));
    else kept.qualified ??= kept.isQualified ? noted(snapshot.mentions.qualified(name)) : [];
    const verdicts = new Map<unknown, boolean>();
    const meansItsOwn = (file: number): boolean => {
      if (!packages.areStrangers(file, home)) return false;
      kept.namesakes ??= snapshot.symbols.idsNamed(name);
      return kept.namesakes.some((id) => graph.fileOf(id) !== 0 && !packages.areStrangers(file, graph.fileOf(id)));
    };
    return ((isAll ? kept.all : kept.qualified) ?? []).filter(
      ({ fileId }) => !getOrCreate(verdicts, packages.of(fileId), () => meansItsOwn(fileId)),
    );
  };
}
