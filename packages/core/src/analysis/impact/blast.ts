// The blast radius of a set of seeds: dependents, tests, risk and unknowns.
import type { AffectedTable } from '../../api/types/data.js';
import type { Impact, ImpactOptions } from '../../api/types/impact.js';
import type { CoreRole } from '../../api/types/overview.js';
import { isCode } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { tableImpact } from '../data/affected-tables.js';
import { chainFinder } from '../reach/chains.js';
import { findRadius, listDependents, type Radius } from '../reach/dependents.js';
import type { Seeds } from '../reach/reach.js';
import { reachedRoutes } from '../routes/reached.js';
import { listTests } from '../tests/plan.js';
import { inOrder, rankTests } from '../tests/rank.js';
import { withRecord } from '../tests/record/select.js';
import { completenessOf } from '../unknowns/completeness.js';
import type { Change } from './change.js';
import { centralThreshold, coreRoles, sourceFiles } from './core-files.js';
import { type Recall, relevantMemories } from './memories.js';
import { outlookOf } from './outlook.js';
import { assessRisk } from './risk.js';

const ROLE_REASONS: Record<CoreRole, string> = {
  declared: 'is listed as core in cograph.json',
  central: 'is among the most used code in the project',
  entry: 'is an entry point',
  public: 'is part of a package’s public surface',
};
const MAX_NAMED_REASONS = 3;

function isShared({ relation, confidence, readers, writers }: AffectedTable): boolean {
  return (
    relation === 'writes' &&
    confidence === 'exact' &&
    [...readers, ...writers].some((site) => !site.own && !site.migration && !site.isTest)
  );
}

function coreReasons(
  snapshot: Snapshot,
  { files, nodes }: Seeds,
  origins: FileEntry[],
  { reach, nodes: reached }: Radius,
): string[] {
  const graph = snapshot.graph();
  const whole = new Set([...files, ...nodes]);
  const direct = [...reach].filter(
    ([id, { depth, possible }]) => depth === 1 && !possible && !snapshot.isTest(snapshot.file(id)),
  ).length;
  const isExported = (node: number): boolean => snapshot.symbols.byId(node)?.exported === 1;
  const reasons: string[] = [];
  for (const file of origins) {
    // Not every symbol of a core file is core. In a much-used file, the symbol must be much used itself; in an entry
    // point, the change must reach an export or the code that runs on import.
    const holds = (role: CoreRole): boolean => {
      if (whole.has(file.id) || role === 'declared') return true;
      return role === 'central'
        ? direct >= centralThreshold(snapshot)
        : reached.some((node) => graph.fileOf(node) === file.id && (node === file.id || isExported(node)));
    };
    const subject = origins.length > 1 ? file.path : 'it';
    reasons.push(
      ...coreRoles(snapshot, file)
        .filter(holds)
        .map((role) => `${subject} ${ROLE_REASONS[role]}`),
    );
    if (reasons.length >= MAX_NAMED_REASONS) break;
  }
  return reasons;
}

export function measureImpact(
  snapshot: Snapshot,
  change: Change,
  { depth, imports = false, why, chains }: Omit<ImpactOptions, 'why'> & { why?: FileEntry },
  recall: Recall,
): Impact {
  const graph = snapshot.graph();
  const radius = findRadius(snapshot, change, imports);
  const { reach, atRunTime } = radius;
  const origins = [...change.origins].map((id) => snapshot.file(id));
  const {
    tests: byGraph,
    routes,
    ...doubts
  } = outlookOf(snapshot, change, { importsOnly: imports, dependents: reach.keys() });
  const selection = imports ? byGraph : withRecord(snapshot, change, byGraph);
  const testList = listTests(snapshot, inOrder(rankTests(snapshot, change, selection, radius))).answer;
  const { tests } = testList;
  const arrivals = [...reach].map(([id, { depth, possible }]) => ({
    id,
    depth,
    possible,
    typeOnly: !atRunTime.has(id),
  }));
  const { memories, pastBugs } = relevantMemories(snapshot, change, radius, recall);
  const { tables, unknowns: tableGaps } = tableImpact(
    snapshot,
    change.origins.size > 0 ? [...change.files, ...change.nodes, ...change.tables] : change.tables,
    change.columns,
  );
  const { linked } = change;
  const isTouchedElsewhere = ({ name, relation, confidence }: AffectedTable): boolean =>
    relation === 'writes' && confidence === 'exact' && Boolean(linked?.touches(name));
  const risk = assessRisk({
    dependents: arrivals.filter(({ id }) => !snapshot.isTest(snapshot.file(id))),
    elsewhere: linked?.files.filter(({ isTest }) => !isTest) ?? [],
    sourceFiles: sourceFiles(snapshot).length,
    tests: tests.length,
    changesCode: change.known.length > 0 || change.paths.some(isCode),
    core: coreReasons(snapshot, change, origins, radius),
    blind: doubts.hiding,
    broken: [...change.broken].map((id) => snapshot.file(id).path).sort(),
    wrong: [...new Set(change.breakage?.map(({ path }) => path))],
    brokenElsewhere: linked?.places.filter(({ broken }) => broken) ?? [],
    sharedTables: tables.filter((table) => isShared(table) || isTouchedElsewhere(table)).map(({ name }) => name),
    pastBugs,
  });
  const seeded = new Set(change.nodes);
  const nearby = radius.nodes.filter(
    (node) => !seeded.has(node) && node !== graph.fileOf(node) && change.origins.has(graph.fileOf(node)),
  );
  const { complete, unknowns } = completenessOf(doubts, { hiding: [], notes: tableGaps });
  const dependents = listDependents(snapshot, radius, depth);
  const chainOf = chainFinder(snapshot, change, reach);
  const explained = chains ? [...new Set([...dependents.map(({ path }) => path), ...tests])] : undefined;
  return {
    complete,
    risk,
    dependents,
    elsewhere: linked?.places.filter((place) => place.broken || place.depth <= (depth ?? place.depth)) ?? [],
    linked: linked?.repositories() ?? [],
    totals: {
      dependents: reach.size,
      direct: arrivals.filter((arrival) => arrival.depth === 1).length,
      possible: arrivals.filter((arrival) => arrival.possible).length,
    },
    nearby: nearby.map((node) => `${snapshot.file(graph.fileOf(node)).path}#${snapshot.nameOf(node)}`).sort(),
    ...testList,
    routes: reachedRoutes(snapshot, change, radius, routes).map((route) => linked?.withClients(route) ?? route),
    tables,
    memories,
    unknowns,
    ...(why && { chain: chainOf(why.id) }),
    ...(explained && {
      chains: explained.map((path) => chainOf(snapshot.byPath.get(path)?.id ?? 0)).filter(({ length }) => length > 0),
    }),
  };
}
