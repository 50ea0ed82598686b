// Finds paths by their stem, their name or their folder, without going through all of them.
import { firstIndexWhere, getOrCreate, pushTo } from '../support/collections.js';
import { folderOf, nameOf, stemOf } from './paths.js';

const KEYS = { stem: stemOf, folder: folderOf, name: nameOf };
export type PathPart = keyof typeof KEYS;

/** Lists are sorted, and never change once they have been given out. */
export interface PathLookup {
  has(path: string): boolean;
  with(part: PathPart, key: string): readonly string[];
  under(folder: string): readonly string[];
}

/** Of a list in the order of paths, those in a folder or below. */
export function sliceUnder<Item>(items: readonly Item[], folder: string, pathOf: (item: Item) => string): Item[] {
  if (folder === '') return items.slice();
  // `0` is the character after the slash.
  const [first, end] = ['/', '0'].map((next) => firstIndexWhere(items, (item) => pathOf(item) >= folder + next));
  return items.slice(first, end);
}

/** Beyond this many changes between two questions, the sorted list is made afresh. */
const MAX_MOVES = 200;

/** Each way of finding paths is prepared when it is first asked for. Its owner says which paths come and go. */
export class PathIndex implements PathLookup {
  private readonly groups = new Map<PathPart, Map<string, string[]>>();
  private sorted: string[] | undefined;
  private moves = 0;

  constructor(private readonly paths: Pick<ReadonlySet<string>, 'has' | 'keys'>) {}

  has(path: string): boolean {
    return this.paths.has(path);
  }

  with(part: PathPart, key: string): readonly string[] {
    const groups = getOrCreate(this.groups, part, () => {
      const byKey = new Map<string, string[]>();
      for (const path of this.paths.keys()) pushTo(byKey, KEYS[part](path), path);
      return byKey;
    });
    return groups.get(key)?.sort() ?? [];
  }

  under(folder: string): readonly string[] {
    this.sorted ??= [...this.paths.keys()].sort();
    this.moves = 0;
    return sliceUnder(this.sorted, folder, (path) => path);
  }

  /** Call it once a path has come or gone. */
  note(path: string): void {
    const added = this.has(path) ? [path] : [];
    for (const [part, groups] of this.groups) {
      const key = KEYS[part](path);
      const group = [...(groups.get(key) ?? []).filter((other) => other !== path), ...added];
      if (group.length > 0) groups.set(key, group);
      else groups.delete(key);
    }
    if (++this.moves > MAX_MOVES) this.sorted = undefined;
    if (!this.sorted) return;
    const at = firstIndexWhere(this.sorted, (other) => other >= path);
    this.sorted.splice(at, Number(this.sorted[at] === path), ...added);
  }
}

/** The same paths, with some more and some fewer. */
export function withChanges(base: PathLookup, come: Iterable<string>, gone: Iterable<string>): PathLookup {
  const added = new Set([...come].filter((path) => !base.has(path)));
  const removed = new Set(gone);
  if (added.size + removed.size === 0) return base;
  const more = new PathIndex(added);
  const merged = (old: readonly string[], fresh: readonly string[]): readonly string[] => {
    const kept = removed.size > 0 ? old.filter((path) => !removed.has(path)) : old;
    return kept.length === 0 ? fresh : [...kept, ...fresh].sort();
  };
  return {
    has: (path) => added.has(path) || (base.has(path) && !removed.has(path)),
    with: (part, key) => merged(base.with(part, key), more.with(part, key)),
    under: (folder) => merged(base.under(folder), more.under(folder)),
  };
}
