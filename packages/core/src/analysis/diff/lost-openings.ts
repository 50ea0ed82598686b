// Openings that a change has closed: a route that was deleted, a decorator that went, a class that a setting still names.
// The graph of the working tree has no trace of them, yet their callers are still there.

import { isTestPath, languageOf } from '../../frameworks/registry.js';
import { roleOfExport } from '../../frameworks/roles.js';
import { currentWorld } from '../../index/current-world.js';
import type { Snapshot } from '../../index/snapshot.js';
import { linkFile } from '../../link/link-file.js';
import type { World } from '../../link/world.js';
import { Edge, KIND_MASK, type LinkedEdge } from '../../model/edges.js';
import { type FileFacts, shortName } from '../../model/facts.js';
import { receiverNamed } from '../../model/handovers.js';
import { handoverOpening } from '../openings/handed.js';
import { mentionOpenings } from '../openings/mentioned.js';
import type { Opening } from '../openings/opening.js';
import { exportOpening, isUnimported } from '../openings/unreached.js';
import { isAside } from '../openings/usage.js';
import type { FileChange } from './compare.js';
import { earlierWorld, type LostEdge } from './lost-edges.js';

function handovers(edges: readonly LinkedEdge[]): Map<string, LinkedEdge & { to: { name: string } }> {
  return new Map(
    edges.flatMap(({ from, to, bits, line }) =>
      (bits & KIND_MASK) === Edge.hands_to && 'named' in to ? [[`${from} ${to.name}`, { from, to, bits, line }]] : [],
    ),
  );
}

function lostHandovers(
  snapshot: Snapshot,
  [then, now]: [World, World],
  { path, oldPath }: FileChange,
  old: FileFacts,
): Opening[] {
  const body = snapshot.facts.body(snapshot.byPath.get(path)?.id);
  const kept = handovers(body ? linkFile(now, path, body).edges : []);
  return [...handovers(linkFile(then, oldPath, old).edges)]
    .filter(([key]) => !kept.has(key))
    .map(([, { from, to, line }]) =>
      handoverOpening(receiverNamed(to.name), { path: oldPath, line, paths: [path] }, () => from, true),
    );
}

function lostExports(snapshot: Snapshot, change: FileChange, old: FileFacts, lost: readonly LostEdge[]): Opening[] {
  const { path, oldPath, removedExports } = change;
  const file = snapshot.byPath.get(path);
  const wasImported = lost.some(({ to }) => 'path' in to && to.path === oldPath);
  const mayBeLoaded = file ? isUnimported(snapshot, file.id) : languageOf(path)?.semantics.modules.loadsByName;
  return old.exports.flatMap(([name, value]) => {
    const symbol = value[0] === 'symbol' ? old.symbols.find((one) => one.name === value[1]) : undefined;
    const isGone = removedExports.includes(name) || path !== oldPath;
    if (!symbol || !isGone || symbol.kind === 'interface' || symbol.kind === 'type') return [];
    return roleOfExport(oldPath, name) || (mayBeLoaded && !wasImported)
      ? [exportOpening({ ...symbol, path: oldPath }, name)]
      : [];
  });
}

function staleMentions(snapshot: Snapshot, { path, oldPath }: FileChange, old: FileFacts): Opening[] {
  const file = path === oldPath ? snapshot.byPath.get(path) : undefined;
  const kept = new Set((file ? snapshot.symbols.inFile(file.id) : []).map(({ name }) => name));
  return old.symbols
    .filter(({ name }) => !kept.has(name))
    .flatMap((symbol) => {
      const named = {
        ...symbol,
        path: oldPath,
        isNeverNamed: () => false,
        isPublic: () => false,
        isUsedIn: () => false,
      };
      return mentionOpenings(snapshot, named, snapshot.mentions.named(shortName(symbol)));
    });
}

export function findLostOpenings(
  snapshot: Snapshot,
  changes: readonly FileChange[],
  lost: readonly LostEdge[],
): Opening[] {
  const worlds: [World, World] = [earlierWorld(snapshot, changes), currentWorld(snapshot)];
  const paths = changes.map(({ oldPath }) => oldPath);
  return changes.flatMap((change) => {
    const { oldFacts: old, oldPath } = change;
    if (!old || old.isTest || isTestPath(oldPath)) return [];
    const before = [...lostHandovers(snapshot, worlds, change, old), ...lostExports(snapshot, change, old, lost)];
    return [
      ...before.map((opening) => ({ ...opening, finding: () => `(before the change) ${opening.finding()}` })),
      ...staleMentions(snapshot, change, old).filter(({ path }) => !isAside(snapshot, path, paths)),
    ];
  });
}
