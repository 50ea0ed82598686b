// The indexed project, with some files as they are in another state of the repository.

import { withChanges } from '../../files/path-index.js';
import { currentSource } from '../../index/current-world.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { WorldSource } from '../../link/world.js';
import type { FileFacts } from '../../model/facts.js';
import type { FileChange } from './compare.js';

export interface Version {
  text?: string;
  facts?: FileFacts;
}

/** By path. Undefined stands for a file that is absent. */
export type Overlay = Map<string, Version | undefined>;

export function earlierVersions(changes: readonly FileChange[]): Overlay {
  const overlay: Overlay = new Map(changes.map(({ path }) => [path, undefined]));
  for (const { status, oldPath, before, oldFacts } of changes)
    if (status !== 'added') overlay.set(oldPath, { text: before, facts: oldFacts });
  return overlay;
}

export function overlaidSource(snapshot: Snapshot, overlay: Overlay): WorldSource {
  const current = currentSource(snapshot);
  const pathsWhere = (isThere: boolean): string[] =>
    [...overlay].flatMap(([path, version]) => (Boolean(version) === isThere ? path : []));
  const paths = withChanges(snapshot.paths, pathsWhere(true), pathsWhere(false));
  const factsAt = (path: string): FileFacts | undefined => overlay.get(path)?.facts;
  return {
    ...current,
    paths,
    surface: (path) => (overlay.has(path) ? factsAt(path) : current.surface(path)),
    definitions: (path) => (overlay.has(path) ? (factsAt(path)?.sites.definitions ?? []) : current.definitions(path)),
    text: (path) => (overlay.has(path) ? overlay.get(path)?.text : current.text(path)),
    providers: (key) => [
      ...current.providers(key).filter(({ path }) => !overlay.has(path)),
      ...[...overlay].flatMap(([path, version]) =>
        (version?.facts?.provides ?? []).filter(([name]) => name === key).map(([, value]) => ({ path, value })),
      ),
    ],
  };
}
