// A project's links, as its checkout sees them.

import { existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Link, LinkOptions } from '../api/types/links.js';
import { findCheckout } from '../files/checkout.js';
import { ifPresent } from '../files/read.js';
import { checkRoot } from '../files/root.js';
import { compareText, pushTo } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { writeAtomically } from '../support/write-file.js';
import { type End, endAt, fileOfRecord, type LinkRecord, RECORD_FORMAT, readRecord, recordFilesOf } from './records.js';

/** A record, from one of its ends. */
interface Seen {
  file: string;
  own: End;
  other: End;
  isMadeHere: boolean;
  sharesDatabase: boolean;
}

export interface FoundLink extends Link {
  /** See `End.home`. */
  home: string;
}

const isFolder = (path: string): boolean => ifPresent(() => statSync(path).isDirectory()) ?? false;

/** A path as it is typed in `root`. */
export const pathFrom = (root: string, path: string): string => relative(root, path).replaceAll(sep, '/') || '.';

function readAll(root: string): { records: Seen[]; damaged: string[] } {
  const { home } = endAt(root);
  const all: ReturnType<typeof readAll> = { records: [], damaged: [] };
  for (const file of recordFilesOf(root)) {
    const record = readRecord(file);
    if (!record) {
      // Another process may have just unlinked it.
      if (existsSync(file)) all.damaged.push(file);
      continue;
    }
    const isMadeHere = record.ends[0].home === home;
    const [own, other] = isMadeHere ? record.ends : [record.ends[1], record.ends[0]];
    if (own.home === home) all.records.push({ file, own, other, isMadeHere, sharesDatabase: record.sharesDatabase });
  }
  return all;
}

/** A worktree is short-lived. When it has gone, the main checkout stands in for it. */
function folderOf({ root, home }: End): string {
  const main = !isFolder(root) && isFolder(home) ? findCheckout(home) : undefined;
  return main && main.top !== main.repository ? home : root;
}

/** Of several records between two repositories: this checkout's own, else the main checkout's. */
function choose(root: string, records: readonly Seen[]): Seen {
  const rankOf = ({ own, other, isMadeHere }: Seen): number => {
    const near = own.root === root ? 0 : own.root === own.home ? 3 : 6;
    // A worktree that links itself to this checkout does not take the place of its main checkout.
    const far = other.root === other.home ? 1 : isMadeHere ? 0 : 2;
    return (isFolder(other.root) ? 0 : 9) + near + far;
  };
  return records.reduce((best, record) => (rankOf(record) < rankOf(best) ? record : best));
}

export function adviceFor(root: string, repository: string): string {
  const path = pathFrom(root, repository);
  return `\`cograph unlink ${/^[\w./@+-]+$/.test(path) ? path : JSON.stringify(path)}\``;
}

function linkOf(root: string, { other, sharesDatabase }: Seen): FoundLink {
  const repository = folderOf(other);
  const problem = `is a linked repository whose folder has gone: put it back, or run ${adviceFor(root, repository)} and link it where it is now`;
  return { repository, home: other.home, sharesDatabase, ...(!isFolder(repository) && { problem }) };
}

const damagedLink = (file: string): FoundLink => ({
  repository: file,
  home: file,
  sharesDatabase: false,
  problem: 'is the record of a link, and cannot be read: delete it, and link the repositories again',
});

export function findLinks(root: string): FoundLink[] {
  const { records, damaged } = readAll(root);
  const byHome = new Map<string, Seen[]>();
  for (const record of records) pushTo(byHome, record.other.home, record);
  return [...[...byHome.values()].map((some) => linkOf(root, choose(root, some))), ...damaged.map(damagedLink)].sort(
    (a, b) => compareText(a.repository, b.repository),
  );
}

const withoutHome = ({ home: _, ...link }: FoundLink): Link => link;

export const listLinks = (root: string): Link[] => findLinks(root).map(withoutHome);

/** The real path, as far as it exists. */
function realPathOf(path: string): string {
  return (
    ifPresent(() => realpathSync.native(path)) ??
    (dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path)))
  );
}

function placesOf(root: string, written: string, cwd = root): string[] {
  if (typeof written !== 'string' || written.trim() === '' || written.includes('\0'))
    throw new CographError('INVALID_INPUT', 'Name the other repository by its folder, such as ../web.');
  return [cwd, root].map((start) => realPathOf(resolve(start, written)));
}

function checkOther(own: End, written: string, cwd?: string): End {
  const folder = placesOf(own.root, written, cwd).find(isFolder);
  if (!folder) throw new CographError('NOT_FOUND', `${written} is not a folder, so it cannot be linked.`);
  const other = endAt(folder);
  const holds = (outer: string, inner: string): boolean => inner.startsWith(join(outer, sep));
  if (other.home === own.home)
    throw new CographError('INVALID_INPUT', `${folder} is this project, or a worktree of it. Name another repository.`);
  if (holds(own.root, folder) || holds(folder, own.root)) {
    const advice = 'Link repositories that stand side by side.';
    throw new CographError('INVALID_INPUT', `One of ${own.root} and ${folder} lies inside the other. ${advice}`);
  }
  checkRoot(folder);
  return other;
}

function write(record: LinkRecord): void {
  writeAtomically(fileOfRecord(record), `${JSON.stringify({ format: RECORD_FORMAT, ...record }, null, 2)}\n`);
}

export function addLink(root: string, written: string, options: LinkOptions, cwd?: string): Link {
  const own = endAt(root);
  const other = checkOther(own, written, cwd);
  const earlier = readAll(root).records.filter((record) => record.other.home === other.home);
  const sharesDatabase = options.sharesDatabase ?? earlier.some((record) => record.sharesDatabase);
  // That two repositories share a database holds for all their checkouts.
  for (const { own: near, other: far, isMadeHere, sharesDatabase: shared } of earlier)
    if (shared !== sharesDatabase) write({ ends: isMadeHere ? [near, far] : [far, near], sharesDatabase });
  write({ ends: [own, other], sharesDatabase });
  // A checkout is linked to one checkout of the other, unless the record is also what joins the two main ones.
  for (const { file, own: from, other: to } of earlier)
    if (from.root === root && to.root !== other.root && (to.root !== to.home || root !== own.home))
      rmSync(file, { force: true });
  return { repository: other.root, sharesDatabase };
}

export function removeLink(root: string, written: string, cwd?: string): Link {
  const places = placesOf(root, written, cwd);
  const { records, damaged } = readAll(root);
  const broken = damaged.find((file) => places.includes(realPathOf(file)));
  if (broken) {
    rmSync(broken, { force: true });
    return withoutHome(damagedLink(broken));
  }
  for (const place of places) {
    const { home } = isFolder(place) ? endAt(place) : { home: place };
    // Naming a worktree that has a link of its own leaves the link between the repositories.
    const ofWorktree = records.filter(({ other }) => other.root === place && other.home !== place);
    const named = ofWorktree.length > 0 ? ofWorktree : records.filter(({ other }) => other.home === home);
    for (const { file } of named) rmSync(file, { force: true });
    if (named[0]) return { repository: place, sharesDatabase: named[0].sharesDatabase };
  }
  const linked = findLinks(root).map(({ repository }) => pathFrom(root, repository));
  const others = linked.length > 0 ? `These are: ${linked.join(', ')}.` : 'Nothing is.';
  throw new CographError('NOT_FOUND', `${written} is not linked to ${root}. ${others}`);
}
