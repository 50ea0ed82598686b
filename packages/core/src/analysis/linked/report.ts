// What each of the root's links carries, for a person who wants to know whether it works.

import type { LinkTraffic } from '../../api/types/links.js';
import { findTable } from '../../index/table-targets.js';
import { NodeKind } from '../../model/edges.js';
import { type PackageImport, packageImports } from './imports.js';
import type { Repository } from './system.js';
import { versionNotices } from './versions.js';
import type { View } from './view.js';
import { wiringTies } from './wiring-ties.js';

const importsOf = (view: View, user: Repository, owner: Repository): PackageImport[] =>
  packageImports(view, user).filter(({ publisher }) => publisher === owner.mount);

function trafficOf(view: View, user: Repository, owner: Repository): LinkTraffic {
  const ties = wiringTies(view, owner).filter((tie) => tie.user === user.mount);
  const linesBy = (way: string): number =>
    new Set(ties.flatMap(({ by, path, line }) => (by === way ? `${path}:${line}` : []))).size;
  return {
    packages: [...new Set(importsOf(view, user, owner).map((one) => one.package.name))].sort(),
    requests: linesBy('route'),
    jobs: linesBy('queue'),
  };
}

export interface Carried {
  uses: LinkTraffic;
  usedBy: LinkTraffic;
  tables: number;
  notices: string[];
}

/** By the other repository's root. */
export function reportLinks(view: View): Map<string, Carried> {
  const { root } = view.system;
  const tables = [...root.snapshot.namedNodes(NodeKind.table).keys()];
  return new Map(
    root.links.map(({ to }) => [
      to.snapshot.root,
      {
        uses: trafficOf(view, root, to),
        usedBy: trafficOf(view, to, root),
        tables: tables.filter((name) => findTable(to.snapshot, name)).length,
        notices: [
          ...versionNotices(view, root, importsOf(view, root, to)),
          ...versionNotices(view, to, importsOf(view, to, root)),
        ],
      },
    ]),
  );
}
