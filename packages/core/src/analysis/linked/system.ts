// A project and the repositories that links lead to, each at one moment. No index knows of another: what ties them is
// worked out here, when a question is asked.

import { basename } from 'node:path';
import type { Unknown } from '../../api/types/unknowns.js';
import type { Snapshot } from '../../index/snapshot.js';
import { pathFrom } from '../../linked/registry.js';
import type { History } from '../../memory/anchors/history.js';

export interface Repository {
  snapshot: Snapshot;
  /** Goes ahead of its paths where they stand among another repository's. No path of a project starts so. */
  mount: string;
  links: { to: Repository; sharesDatabase: boolean }[];
  /** One for each of its links that cannot be followed. */
  lostLinks: { unknown: Unknown; sharesDatabase: boolean }[];
}

export interface System {
  root: Repository;
  /** The root first. */
  all: Repository[];
  /** Plain data, which is kept for as long as no repository and no link changes. */
  kept: Map<string, unknown>;
  history: History;
  warn(message: string): void;
}

export const mountAt = (position: number): string => `/linked:${position}/`;
export const MOUNT = /\/linked:(\d+)\//;

/** The repository of a path that stands among those of `home`, and the path within it. */
export function locate(system: System, home: Repository, path: string): [Repository, string] {
  const other = path.startsWith('/') ? system.all.find(({ mount }) => path.startsWith(mount)) : undefined;
  return other ? [other, path.slice(other.mount.length)] : [home, path];
}

export const repositoryAt = ({ all }: System, mount: string): Repository =>
  all.find((one) => one.mount === mount) as Repository;

export const nameOf = ({ snapshot }: Repository): string => basename(snapshot.root);

export function isTestAt({ snapshot }: Repository, path: string): boolean {
  const file = snapshot.byPath.get(path);
  return file !== undefined && snapshot.isTest(file);
}

/** A repository's file, as it is reached from the root. */
export const pathFromRoot = ({ root }: System, repository: Repository, path: string): string =>
  repository === root ? path : `${pathFrom(root.snapshot.root, repository.snapshot.root)}/${path}`;

const HOLDS_A_PATH = /^(path|file|owner|id)$/;

/** A copy of statements or drafts, with every reference to a file mounted. */
export const mounted = <Data>({ mount }: Repository, data: Data): Data =>
  JSON.parse(JSON.stringify(data), (key, value: unknown) =>
    typeof value === 'string' && HOLDS_A_PATH.test(key) ? mount + value : value,
  ) as Data;
