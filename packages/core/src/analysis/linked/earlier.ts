// What a diff has taken from other repositories: the ties that there were before it, and are no longer.

import { isCode } from '../../frameworks/registry.js';
import { findTable } from '../../index/table-targets.js';
import { surfaceOf } from '../../link/lookups.js';
import { Edge, Flag, KIND_MASK } from '../../model/edges.js';
import type { FileFacts } from '../../model/facts.js';
import { plainName } from '../../model/tables.js';
import { symbolKey } from '../../model/traced.js';
import type { FileChange } from '../diff/compare.js';
import { earlierVersions, overlaidSource } from '../diff/overlay.js';
import { earlierStatements } from '../diff/rewiring.js';
import type { Tie } from './tie.js';
import { packageTiesInto } from './users.js';
import { type View, viewOf } from './view.js';
import { wiringTies } from './wiring-ties.js';

export interface Losses {
  ties: Tie[];
  /** The tables that the root defined, and no longer knows of. */
  tables: string[];
}

const surfaceText = (facts: FileFacts | undefined): string => (facts ? JSON.stringify(surfaceOf(facts)) : '');

const altersSurface = ({ path, status, oldFacts, newFacts }: FileChange): boolean =>
  status !== 'modified' || (isCode(path) ? surfaceText(oldFacts) !== surfaceText(newFacts) : oldFacts !== undefined);

const keyOf = (tie: Tie): string =>
  [tie.user, symbolKey(tie), tie.line, tie.bits & KIND_MASK, symbolKey(tie.to), tie.label].join('\0');

function onlyIn(before: readonly Tie[], after: readonly Tie[]): Tie[] {
  const kept = new Set(after.map(keyOf));
  return before.filter(
    (tie) => !kept.has(keyOf(tie)) && !(tie.bits & Flag.eager) && (tie.bits & KIND_MASK) !== Edge.through,
  );
}

function findLosses(view: View, all: readonly FileChange[]): Losses {
  const { root } = view.system;
  const { snapshot } = root;
  const files = all.filter(({ path, cosmetic, unlisted }) => !cosmetic && !unlisted && !path.startsWith('../'));
  if (files.length === 0) return { ties: [], tables: [] };
  const earlier = earlierStatements(snapshot, files, new Map(view.statementsOf(root)));
  const statements = earlier && [...earlier];
  const before = viewOf(view.system, { source: overlaidSource(snapshot, earlierVersions(files)), statements });
  const defined = [
    ...(statements ?? []).flatMap(([, own]) => own.flatMap((one) => (one.kind === 'model' ? (one.table ?? []) : []))),
    ...files.flatMap(({ structure }) => structure.flatMap(({ table }) => ('name' in table ? table.name : []))),
  ];
  return {
    ties: [
      ...(files.some(altersSurface) ? onlyIn(packageTiesInto(before, root), packageTiesInto(view, root)) : []),
      ...(statements ? onlyIn(wiringTies(before, root), wiringTies(view, root)) : []),
    ],
    tables: defined.filter((name) => !findTable(snapshot, plainName(name))),
  };
}

/** Both the breakage and the impact of a diff ask. */
const LOSSES = new WeakMap<View, Losses>();

export function lossesOf(view: View, files: readonly FileChange[]): Losses {
  const losses = LOSSES.get(view) ?? findLosses(view, files);
  LOSSES.set(view, losses);
  return losses;
}
