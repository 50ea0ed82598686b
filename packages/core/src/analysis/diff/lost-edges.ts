// Unchanged code whose names now mean something else, or nothing: it used a deleted file, a removed or redirected export.

import { currentSource, currentWorld } from '../../index/current-world.js';
import type { Snapshot } from '../../index/snapshot.js';
import { linkFile } from '../../link/link-file.js';
import { contentKeys, presenceKeys } from '../../link/lookups.js';
import { createWorld, type World } from '../../link/world.js';
import { Edge, Flag, KIND_MASK, kindSet, type LinkedEdge } from '../../model/edges.js';
import type { FileChange } from './compare.js';
import { earlierVersions, overlaidSource } from './overlay.js';

/** An edge that a file had before the change and has no longer. */
export interface LostEdge extends LinkedEdge {
  fileId: number;
  /** Nothing has taken its place: the import leads nowhere, or to a file without that name. */
  isBroken: boolean;
}

const BINDING = kindSet(
  'imports',
  'calls',
  'references',
  'extends',
  'implements',
  'names',
  'reexports',
  'sets_up',
  'registers',
  'reads_table',
  'writes_table',
);

export const earlierWorld = (snapshot: Snapshot, changes: readonly FileChange[]): World =>
  createWorld(overlaidSource(snapshot, earlierVersions(changes)));

export const keyOf = ({ from, to, bits }: LinkedEdge): string =>
  `${from} ${bits & KIND_MASK} ${'named' in to ? to.name : `${to.path}#${to.symbol}`}`;

export function alteredLookups(snapshot: Snapshot, changes: readonly FileChange[]): number[] {
  const { surface } = currentSource(snapshot);
  return changes.flatMap(({ path, oldPath, status, oldFacts }) => [
    ...(status === 'modified' ? [] : [...presenceKeys(path), ...presenceKeys(oldPath)]),
    ...contentKeys(oldPath, oldFacts, surface(oldPath)),
    ...(oldPath === path ? [] : contentKeys(path, undefined, surface(path))),
  ]);
}

/** Links the files whose lookups the changes alter twice, as things were and as they are, and compares. */
export function findLostEdges(snapshot: Snapshot, changes: readonly FileChange[]): LostEdge[] {
  const edited = new Set(changes.map(({ path }) => path));
  const removed = new Set(
    changes.flatMap(({ path, removedExports }) => removedExports.map((name) => `${path}#${name}`)),
  );
  const [then, now] = [earlierWorld(snapshot, changes), currentWorld(snapshot)];
  return snapshot.facts.filesAsking(new Set(alteredLookups(snapshot, changes))).flatMap((fileId) => {
    const { path } = snapshot.file(fileId);
    const body = snapshot.facts.body(fileId);
    if (!body) return [];
    const linked = linkFile(now, path, body);
    const kept = new Set(linked.edges.map(keyOf));
    const unresolved = new Set(
      linked.unknowns.flatMap(({ code, line }) => (code === 'unresolved_import' ? [line] : [])),
    );
    // A name that a file does not export gets an edge to the file itself.
    const toWholeFiles = new Set(
      linked.edges.flatMap(({ to, line }) => ('path' in to && !to.symbol ? [`${line} ${to.path}`] : [])),
    );
    const isBroken = ({ to, line }: LinkedEdge): boolean =>
      'path' in to &&
      (to.symbol
        ? removed.has(`${to.path}#${to.symbol}`) && toWholeFiles.has(`${line} ${to.path}`)
        : unresolved.has(line));
    const isLost = (edge: LinkedEdge): boolean => {
      const { to, bits } = edge;
      // The "before" of an edited file is its new text linked against the old project. A name that the change added is
      // not found there, and its edge falls back to the whole file. That edge never existed, so it is not lost.
      const isNew =
        !('named' in to) &&
        edited.has(path) &&
        (to.path === path || (to.symbol === '' && (bits & KIND_MASK) !== Edge.imports));
      const isOurs = 'named' in to ? to.named === 'table' : !isNew;
      return BINDING.has(bits) && !(bits & Flag.eager) && isOurs && !kept.has(keyOf(edge));
    };
    return linkFile(then, path, body)
      .edges.filter(isLost)
      .map((edge) => ({ ...edge, fileId, isBroken: isBroken(edge) }));
  });
}

/** Without what it imported, a file fails as it loads. */
export function breaksLoading({ from, bits }: LostEdge): boolean {
  return from === '' && !(bits & Flag.typeOnly) && (bits & KIND_MASK) !== Edge.through;
}
