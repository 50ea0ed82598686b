// An anchor's status depends only on the files where its code has been seen, unless it is in none of them. So a ledger
// notes the state in which each such file was last checked, and which anchors were then lost. Only the anchors of files
// that differ since, those of entities that changed, and the lost ones need another look.
import type { Reader } from '../records/records.js';
import { lastPosition, ownersChanged, readBookmark, writeBookmark } from '../records/tracking.js';
import { type Followed, follow } from './follow.js';
import { ownersAtPath } from './placed.js';
import { anchorsOf, placeText, type StoredAnchor } from './records.js';
import { type Tree, toRoot } from './tree.js';

export interface Ledger {
  /** The index that it holds for. Another build may find other symbols in the same text. */
  index: string;
  /** In memory's log of changes. */
  position: number;
  files: Map<string, string>;
  /** By `pastOf`: one anchor stands for all that have the same past, since they share its fate. */
  lost: Map<string, StoredAnchor>;
  /** How many entities have been checked since it was saved, which is what a new process would have to repeat. */
  unsaved: number;
}

interface SavedLedger extends Pick<Ledger, 'index' | 'position'> {
  files: [path: string, state: string][];
  lost: StoredAnchor[];
}

const ENTITIES_AT_ONCE = 500;

/** All that following an anchor goes by. */
export const pastOf = ({ place, versions }: StoredAnchor): string => JSON.stringify([place, versions]);

export const pathsOf = ({ place, versions }: StoredAnchor): string[] =>
  [place, ...versions].flatMap(({ path }) => path ?? []);

/** One that a search found stays among the lost until its new place is recorded, which may fail. */
function isAtKnownPlace({ place, versions }: StoredAnchor, found: Followed['found']): boolean {
  return (
    found !== undefined && (versions.length > 0 ? versions : [place]).some((one) => placeText(one) === placeText(found))
  );
}

const nameOf = ({ code, prefix }: Tree): string => `anchors in ${code.snapshot.root} at ${prefix}`;

export function loadLedger(reader: Reader, tree: Tree): Ledger {
  const index = tree.code.snapshot.indexPath;
  const saved = readBookmark<SavedLedger>(reader, nameOf(tree));
  const { position, files, lost } = saved?.index === index ? saved : { position: 0, files: [], lost: [] };
  return { index, position, files: new Map(files), lost: new Map(lost.map((one) => [pastOf(one), one])), unsaved: 0 };
}

export function saveLedger(reader: Reader, tree: Tree, { index, position, files, lost }: Ledger): void {
  const saved: SavedLedger = { index, position, files: [...files], lost: [...lost.values()] };
  writeBookmark(reader, nameOf(tree), saved);
}

function stateOf(tree: Tree, path: string): string {
  const file = tree.isOutsideRoot(path) ? undefined : tree.code.snapshot.byPath.get(toRoot(tree.prefix, path));
  return file ? `${file.hash} ${file.flags} ${file.skipped ?? ''}` : String(tree.exists(path));
}

interface Checker {
  read<T>(work: (reader: Reader) => T): T;
  /** Is given the anchors whose code was found, a few at a time. */
  onFound(followed: Followed[]): void;
  /** Changes after this position are left for later. */
  upTo?: number;
}

/** Brings the ledger up to date with the tree and with memory, and says whether anything had to be checked. */
export function updateLedger(ledger: Ledger, tree: Tree, { read, onFound, upTo = Infinity }: Checker): boolean {
  const altered = new Set<string>();
  for (const [path, state] of ledger.files) if (state !== stateOf(tree, path)) altered.add(path);
  const { position, owners } = read((reader) => {
    const position = Math.max(ledger.position, Math.min(upTo, lastPosition(reader)));
    const changed = new Set(ownersChanged(reader, ledger.position, position));
    // It may be gone, and then another must stand for the rest.
    for (const one of ledger.lost.values())
      if (changed.has(one.owner)) for (const path of pathsOf(one)) altered.add(path);
    for (const path of altered) for (const owner of ownersAtPath(reader, path)) changed.add(owner);
    return { position, owners: [...changed].sort() };
  });

  const seen = new Set<string>();
  const lost = new Map<string, StoredAnchor>();
  for (let start = 0; start < owners.length; start += ENTITIES_AT_ONCE) {
    const names = owners.slice(start, start + ENTITIES_AT_ONCE);
    const anchors = read((reader) => names.flatMap((name) => anchorsOf(reader, name)));
    const followed = anchors.filter(({ place }) => place.path).map((anchor) => follow(tree, anchor));
    for (const { anchor, found } of followed) {
      for (const path of pathsOf(anchor)) seen.add(path);
      if (!isAtKnownPlace(anchor, found)) lost.set(pastOf(anchor), anchor);
    }
    onFound(followed.filter(({ found }) => found));
  }

  // Only now, so that a failure above leaves the ledger true.
  for (const [past, anchor] of ledger.lost)
    if (pathsOf(anchor).some((path) => altered.has(path))) ledger.lost.delete(past);
  for (const [past, anchor] of lost) ledger.lost.set(past, anchor);
  for (const path of altered) ledger.files.delete(path);
  for (const path of seen) ledger.files.set(path, stateOf(tree, path));
  ledger.position = position;
  ledger.unsaved += owners.length;
  return owners.length + altered.size > 0;
}
