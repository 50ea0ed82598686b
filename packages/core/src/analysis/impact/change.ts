// What a change consists of, whether it is planned or made.

import type { Breakage } from '../../api/types/impact.js';
import type { Elsewhere, ReachedRepository } from '../../api/types/links.js';
import type { Place } from '../../api/types/notes.js';
import type { Route } from '../../api/types/routes.js';
import type { Unknown } from '../../api/types/unknowns.js';
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Target } from '../../index/targets.js';
import { type ChangedColumn, columnsOfFields } from '../data/column-users.js';
import { seedData } from '../data/table-users.js';
import type { Opening } from '../openings/opening.js';
import { seedTargetFields } from '../reach/fields.js';
import type { Seeds } from '../reach/reach.js';

/** What linked repositories add to the answer. */
export interface LinkedImpact {
  places: Elsewhere[];
  /** The best place of each file. */
  files: Elsewhere[];
  repositories(): ReachedRepository[];
  /** What may hide a user there. */
  hiding: Unknown[];
  /** Whether one of them is the user that an opening misses. */
  settles(opening: Opening): boolean;
  touches(table: string): boolean;
  withClients<Listed extends Route>(route: Listed): Listed;
}

export interface Change extends Seeds {
  /** The paths that change, deleted ones too. */
  paths: string[];
  /** Tables that are targets themselves. */
  tables: number[];
  /** The columns that change by themselves. */
  columns: ChangedColumn[];
  unknowns: Unknown[];
  /** Places that the graph has no node for, or that are not code: a removed symbol, a table. */
  places: Place[];
  /** The openings that were there before it. */
  closed: Opening[];
  /** The files that still import what it took away. */
  broken: Set<number>;
  /** The lines that it has made wrong, if it is made. */
  breakage?: Breakage[];
  /** A route that was served no longer is. */
  losesRoutes?: boolean;
  linked?: LinkedImpact;
}

export function emptyChange(): Change {
  return {
    files: [],
    nodes: [],
    origins: new Set(),
    known: [],
    paths: [],
    tables: [],
    columns: [],
    fields: new Set(),
    unknowns: [],
    places: [],
    closed: [],
    broken: new Set(),
  };
}

export function changeOf(snapshot: Snapshot, targets: readonly Target[]): Change {
  const change = emptyChange();
  for (const target of targets) {
    if (target.kind === 'table') {
      if (target.column) change.columns.push(target.column);
      else change.tables.push(target.node);
      change.places.push({ table: target.name, symbol: target.column?.name });
      continue;
    }
    const files = target.kind === 'folder' ? target.files : [target.file];
    for (const { id, path } of files) {
      change.origins.add(id);
      if (target.kind !== 'symbol') change.files.push(id);
      if (target.kind !== 'folder' || isCode(path)) change.paths.push(path);
    }
    if (target.kind === 'symbol') change.nodes.push(...snapshot.graph().withMembers(target.symbol.id));
  }
  change.columns.push(
    ...columnsOfFields(
      snapshot,
      targets.flatMap((target) => (target.kind === 'symbol' ? target.symbol : [])),
    ),
  );
  seedData(snapshot, change);
  seedTargetFields(
    snapshot,
    change,
    targets.flatMap((target) => (target.kind === 'symbol' ? [target.symbol] : [])),
  );
  return change;
}
