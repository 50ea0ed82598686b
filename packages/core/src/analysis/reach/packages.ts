// Packages that nothing ties together, such as two applications in one repository, each with its own manifest. A name in
// one of them means its own declarations, if it has any.

import { folderOf, nameOf } from '../../files/paths.js';
import { MANIFESTS } from '../../frameworks/registry.js';
import { altersGraph } from '../../index/delta.js';
import { type Derived, keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { getOrCreate } from '../../support/collections.js';

export interface Package {
  folder: string;
  /** The package that its folder lies in. The root counts as one, with or without a manifest. */
  outer?: Package;
}

export interface Packages {
  of(file: number): Package;
  /** Neither lies in the other, and no edges lead from one to the other, in either direction or by way of a third. */
  areStrangers(file: number, other: number): boolean;
  /** Another object whenever `areStrangers` may have other answers. */
  readonly version: object;
}

const isWithin = (inner: Package | undefined, outer: Package): boolean =>
  inner !== undefined && (inner === outer || isWithin(inner.outer, outer));

class PackageTies implements Packages {
  private readonly byFolder = new Map<string, Package>([['', { folder: '' }]]);
  private readonly byFile = new Map<number, Package>();
  /** For each file with links out of its package: that package, and the others. Worked out when it is first needed. */
  private crossings: Map<number, Package[]> | undefined;
  /** For each package, one that stands for all that are tied to it. */
  private groups: Map<Package, Package> | undefined;

  version: object = {};

  constructor(private snapshot: Snapshot) {}

  of(file: number): Package {
    let own = this.byFile.get(file);
    if (!own) {
      own = this.at(folderOf(this.snapshot.file(file).path));
      this.byFile.set(file, own);
    }
    return own;
  }

  areStrangers(file: number, other: number): boolean {
    const [one, two] = [this.of(file), this.of(other)];
    if (isWithin(one, two) || isWithin(two, one)) return false;
    this.groups ??= this.group();
    return (this.groups.get(one) ?? one) !== (this.groups.get(two) ?? two);
  }

  follow(snapshot: Snapshot, files: Iterable<number>): void {
    this.snapshot = snapshot;
    const { crossings } = this;
    for (const file of crossings ? files : []) {
      const [before = [], after] = [crossings?.get(file), this.crossingsOf(file)];
      if (before.length !== after.length || before.some((one) => !after.includes(one))) {
        this.groups = undefined;
        this.version = {};
      }
      if (after.length > 0) crossings?.set(file, after);
      else crossings?.delete(file);
    }
  }

  private at(folder: string): Package {
    return getOrCreate(this.byFolder, folder, () => {
      const outer = this.at(folderOf(folder));
      const isOwn = MANIFESTS.some((name) => this.snapshot.byPath.has(`${folder}/${name}`));
      return isOwn ? { folder, outer } : outer;
    });
  }

  private crossingsOf(file: number): Package[] {
    const links = this.snapshot.fileGraph();
    const { outgoing } = links;
    const found: Package[] = [];
    const own = outgoing.count(file) > 0 ? this.of(file) : undefined;
    for (let at = outgoing.first(file), end = outgoing.end(file); at < end; at++) {
      const other = this.of(links.to(outgoing.edge(at)));
      if (other !== own && !found.includes(other)) found.push(other);
    }
    return own && found.length > 0 ? [own, ...found] : found;
  }

  private group(): Map<Package, Package> {
    this.crossings ??= new Map(
      [...this.snapshot.byId.keys()]
        .map((file) => [file, this.crossingsOf(file)] as const)
        .filter(([, tied]) => tied.length > 0),
    );
    const next = new Map<Package, Package>();
    const leaderOf = (one: Package): Package => {
      let leader = one;
      for (let further = next.get(leader); further; further = next.get(leader)) leader = further;
      if (leader !== one) next.set(one, leader);
      return leader;
    };
    for (const tied of this.crossings.values()) {
      const [leader, ...others] = new Set(tied.map(leaderOf));
      for (const other of others) next.set(other, leader as Package);
    }
    return new Map([...next.keys()].map((one) => [one, leaderOf(one)]));
  }
}

const PACKAGES: Derived<PackageTies> = {
  build: (snapshot) => new PackageTies(snapshot),
  update(packages, { added, gone, removed, reclassified, relinked }, snapshot) {
    const paths = [...gone, ...[...added].flatMap((id) => snapshot.byId.get(id)?.path ?? [])];
    if (paths.some((path) => MANIFESTS.includes(nameOf(path)))) return undefined;
    packages.follow(snapshot, new Set([...removed, ...reclassified, ...relinked]));
    return packages;
  },
};

export const packagesOf = (snapshot: Snapshot): Packages => snapshot.get(PACKAGES);

/** Of the declarations that a name in a file may mean, those that are no strangers to it. Without any, it is all. */
export function nearOnes(snapshot: Snapshot, file: number, nodes: readonly number[]): readonly number[] {
  const [graph, packages] = [snapshot.graph(), packagesOf(snapshot)];
  const near = nodes.filter((node) => !packages.areStrangers(file, graph.fileOf(node)));
  return near.length > 0 && near.length < nodes.length ? near : nodes;
}

const NAMESAKES = keptUnless(altersGraph, () => new Map<Package, Map<number, readonly number[]>>());

/** The methods that a call in this file by a bare name may mean. */
export function methodsMeant(snapshot: Snapshot, file: number, name: number): readonly number[] {
  const known = getOrCreate(snapshot.get(NAMESAKES), packagesOf(snapshot).of(file), () => new Map());
  return getOrCreate(known, name, () => nearOnes(snapshot, file, snapshot.graph().overriders(name)));
}

/** Whether a method of the file `home` is among those. */
export const mayMean = (snapshot: Snapshot, file: number, name: number, home: number): boolean =>
  !packagesOf(snapshot).areStrangers(file, home) ||
  methodsMeant(snapshot, file, name) === snapshot.graph().overriders(name);
