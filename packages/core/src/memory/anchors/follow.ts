import { posix } from 'node:path';
import type { MemoryStatus } from '../../api/types/notes.js';
import { identifierParts } from '../../search/terms.js';
import { firstDefined } from '../../support/collections.js';
import { type CodeVersion, placeText, type StoredAnchor } from './records.js';
import type { Tree } from './tree.js';

/**
 * A body with fewer names and literals than this, such as `return null`, occurs in many places, so finding it elsewhere
 * proves no move.
 */
const TELLING_TOKENS = 5;

/** Old path to new path. */
export type Renames = (path: string) => string | undefined;

export interface Followed {
  anchor: StoredAnchor;
  status: MemoryStatus;
  /** Where the code is now, unless it is missing or a table. */
  found?: CodeVersion;
}

const ownName = ({ path, symbol }: CodeVersion): string => symbol ?? posix.basename(path);
const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** Whether that place was under the root when `twins` and `uniqueName` were worked out. */
const wasSearched = ({ within = '' }: CodeVersion, now: CodeVersion): boolean => now.path.startsWith(within);

/** Of the known places that still exist, the one whose code looks most as it did. */
function atKnownPlace(tree: Tree, versions: CodeVersion[]): CodeVersion | undefined {
  const places = new Map(versions.map((version) => [placeText(version), version]));
  const present = [...places.values()].flatMap(({ path, symbol }) => tree.at(path, symbol) ?? []);
  const confirmed = versions.filter((version) => version.confirmed);
  const looksLike = (past: CodeVersion[]): CodeVersion | undefined =>
    present.find((now) => past.some(({ fingerprint }) => fingerprint === now.fingerprint));
  const untouched = present.find((now) =>
    confirmed.some((then) => then.fingerprint === now.fingerprint && placeText(then) === placeText(now)),
  );
  return untouched ?? looksLike(confirmed) ?? looksLike(versions) ?? present[0];
}

function byFingerprint(tree: Tree, past: CodeVersion): CodeVersion | undefined {
  const candidates = tree
    .lookalikesOf(past)
    .filter((now) => wasSearched(past, now) && !past.twins?.includes(placeText(now)));
  const namesakes = candidates.filter((now) => ownName(now) === ownName(past));
  const isTelling = (past.tokens ?? 0) >= TELLING_TOKENS;
  const wasAlone = past.symbol ? past.uniqueName : !past.twins;
  if (namesakes.length > 0) return isTelling || wasAlone ? only(namesakes) : undefined;
  // A match under another name counts only if the code was unique before. If it had a copy, this may be the copy.
  return isTelling && !past.twins ? only(candidates) : undefined;
}

function byRename(tree: Tree, past: CodeVersion, renames: Renames): CodeVersion | undefined {
  const path = renames(past.path);
  return path === undefined ? undefined : tree.at(path, past.symbol);
}

/** Moved and edited at once: its old file now takes that name from the one other file that has it. */
function byImport(tree: Tree, { path, symbol, uniqueName }: CodeVersion): CodeVersion | undefined {
  return symbol && uniqueName ? only(tree.named(symbol).filter((now) => tree.imports(path, now.path))) : undefined;
}

/** Moved and edited at once: a name of several words, which no other symbol had then or has now, at about its size. */
function byName(tree: Tree, past: CodeVersion): CodeVersion | undefined {
  const { symbol, uniqueName, tokens = 0 } = past;
  if (!symbol || !uniqueName || tokens < TELLING_TOKENS || identifierParts(symbol).length < 2) return undefined;
  const now = only(tree.named(symbol).filter((namesake) => wasSearched(past, namesake)));
  return now?.tokens && now.tokens <= tokens * 2 && now.tokens >= tokens / 2 ? now : undefined;
}

function statusOf(tree: Tree, found: CodeVersion, versions: CodeVersion[]): MemoryStatus {
  const confirmed = versions.filter((version) => version.confirmed);
  // A memory that was confirmed while its file could not be read has no fingerprint to compare with.
  const accepted = confirmed.flatMap(({ fingerprint }) => fingerprint ?? []);
  const isUnknown = !found.fingerprint || (accepted.length === 0 && confirmed.length > 0);
  if (!isUnknown && !accepted.some((past) => tree.matches(found, past))) return 'changed';
  return confirmed.some((version) => placeText(version) === placeText(found)) ? 'current' : 'moved';
}

/** Finds an anchor's code in the working tree. Without `renames`, only the stronger evidence is tried. */
export function follow(tree: Tree, anchor: StoredAnchor, renames?: Renames): Followed {
  const { path, symbol, table } = anchor.place;
  if (!path) return { anchor, status: table && tree.code.hasTable(table, symbol) ? 'current' : 'missing' };
  // An anchor whose code has never been seen takes the first that appears at its place.
  const versions =
    anchor.versions.length > 0 ? anchor.versions : [{ path, symbol: symbol ?? undefined, confirmed: true }];
  const found =
    atKnownPlace(tree, versions) ??
    firstDefined(versions, (past) => byFingerprint(tree, past)) ??
    (renames &&
      (firstDefined(versions, (past) => byRename(tree, past, renames)) ??
        firstDefined(versions, (past) => byImport(tree, past) ?? byName(tree, past))));
  return found ? { anchor, status: statusOf(tree, found, versions), found } : { anchor, status: 'missing' };
}

/** The last resort for a missing anchor. `successors` has, by place, the symbols that took over from lost ones. */
export function followSuccessor(tree: Tree, lost: Followed, successors: Map<string, CodeVersion>): Followed {
  const { anchor, status } = lost;
  const found = status === 'missing' && firstDefined(anchor.versions, (past) => successors.get(placeText(past)));
  return found ? { anchor, status: statusOf(tree, found, anchor.versions), found } : lost;
}
