// What differs between two snapshots of the index, whichever process made the updates in between.

/** All but `gone` are sets of ids. A file may be in several: one that was edited and then removed is in both. */
export interface Delta {
  added: Set<number>;
  removed: Set<number>;
  /** The paths that the removed files had. */
  gone: Set<string>;
  /** Files whose text differs. */
  edited: Set<number>;
  /** Files whose flags differ, such as one that has become a test, or that can no longer be parsed. */
  reclassified: Set<number>;
  /** Symbols that are new, or whose code or kind differs. One that went shows in its file's edges. */
  symbols: Set<number>;
  /** Files that were linked again, whatever came of that. */
  linked: Set<number>;
  /** Files whose edges differ in more than their lines. */
  relinked: Set<number>;
  /** Files whose edges stand on other lines. */
  shifted: Set<number>;
}

export const emptyDelta = (): Delta => ({
  added: new Set(),
  removed: new Set(),
  gone: new Set(),
  edited: new Set(),
  reclassified: new Set(),
  symbols: new Set(),
  linked: new Set(),
  relinked: new Set(),
  shifted: new Set(),
});

export function addToDelta(delta: Delta, later: Delta): void {
  for (const part of Object.keys(delta) as (keyof Delta)[])
    for (const item of later[part]) (delta[part] as Set<number | string>).add(item);
}

/** Whether there are other files, or files of other kinds. */
export const altersFileList = ({ added, removed, reclassified }: Delta): boolean =>
  added.size + removed.size + reclassified.size > 0;

/** Whether there are other nodes or edges. Most edits, which stay inside a function and call nothing new, leave them. */
export const altersGraph = (delta: Delta): boolean => altersFileList(delta) || delta.relinked.size > 0;

/** As `altersGraph`, for what also goes by the symbols' kinds: a class may become an interface and keep its edges. */
export const altersSymbols = (delta: Delta): boolean => altersGraph(delta) || delta.symbols.size > 0;

/** The files whose text may differ, those that came or went included. */
export const touchedFiles = ({ added, removed, edited, reclassified }: Delta): Set<number> =>
  new Set([...added, ...removed, ...edited, ...reclassified]);
