import { basename } from 'node:path';
import type { Risk } from '../../api/types/impact.js';
import type { Elsewhere } from '../../api/types/links.js';
import type { Unknown } from '../../api/types/unknowns.js';
import { formFor, plural } from '../../support/plural.js';
export const RISK_LEVELS = ['low', 'medium', 'high', 'critical'] as const;

export interface RiskFactors {
  /** The dependents that are not tests. */
  dependents: { depth: number; possible: boolean; typeOnly: boolean }[];
  /** The same in linked repositories, one place for each file. */
  elsewhere: Elsewhere[];
  sourceFiles: number;
  tests: number;
  /** False for a change that needs no test, such as one to documentation. */
  changesCode: boolean;
  /** Reasons why the change is to a core file. */
  core: string[];
  /** Where the graph cannot see who uses the target. */
  blind: Unknown[];
  /** The files that still import what is gone. */
  broken: string[];
  /** The files with a line that is now wrong, in that way or another. */
  wrong: string[];
  brokenElsewhere: Elsewhere[];
  /** Tables that the target writes and others touch. */
  sharedTables: string[];
  pastBugs: number;
}

const WEIGHT = {
  /** The most that dependents can add. */
  reach: 72,
  /** Each step away from the target multiplies a dependent's weight by this. */
  decay: 0.4,
  possible: 0.25,
  typeOnly: 0.5,
  /** Dependents count in full once their weight is this share of the project, within the two bounds below. */
  fullShare: 0.2,
  minFull: 25,
  maxFull: 300,
  core: 16,
  untested: 6,
  /** Added on top, in proportion to the reach. */
  untestedReach: 14,
  sharedTable: 6,
  bug: 7,
  maxBugs: 21,
};
const LEVEL_SPAN = 25;

function describeDependents(dependents: RiskFactors['dependents'], isComplete: boolean): string {
  const exact = dependents.filter(({ possible }) => !possible);
  const direct = exact.filter(({ depth }) => depth === 1).length;
  const possible = dependents.length - exact.length;
  if (dependents.length === 0)
    return isComplete ? 'no other source file depends on it' : 'the graph has no dependent, but it cannot see them all';
  if (exact.length === 0) return `${plural(possible, 'source file')} may depend on it`;
  const verb = formFor(exact.length, 'depends', 'depend');
  return `${plural(exact.length, 'source file')} ${verb} on it, ${direct} directly${possible > 0 ? `, and ${possible} more may` : ''}`;
}

const repositoriesOf = (places: readonly Elsewhere[]): string[] => [
  ...new Set(places.map(({ repository }) => repository)),
];

function describeElsewhere(places: readonly Elsewhere[]): string[] {
  return repositoriesOf(places).map((repository) => {
    const own = places.filter((place) => place.repository === repository);
    const exact = own.filter(({ confidence }) => confidence === 'exact').length;
    const where = `in ${basename(repository)}`;
    if (exact === 0) return `${plural(own.length, 'source file')} ${where} may depend on it`;
    const more = own.length > exact ? `, and ${own.length - exact} more may` : '';
    return `${plural(exact, 'source file')} ${where} ${formFor(exact, 'depends', 'depend')} on it${more}`;
  });
}

const describeBroken = (paths: readonly string[]): string =>
  `${plural(paths.length, 'file')} still ${formFor(paths.length, 'imports', 'import')} what is gone: ${paths.slice(0, 3).join(', ')}`;

export function assessRisk({
  dependents,
  elsewhere,
  sourceFiles,
  tests,
  changesCode,
  core,
  blind,
  broken,
  wrong,
  brokenElsewhere,
  sharedTables,
  pastBugs,
}: RiskFactors): Risk {
  let weight = 0;
  const linked = elsewhere.map((place) => ({ ...place, possible: place.confidence === 'possible' }));
  for (const { depth, possible, typeOnly } of [...dependents, ...linked]) {
    weight += WEIGHT.decay ** (depth - 1) * (possible ? WEIGHT.possible : 1) * (typeOnly ? WEIGHT.typeOnly : 1);
  }
  const full = Math.min(Math.max(sourceFiles * WEIGHT.fullShare, WEIGHT.minFull), WEIGHT.maxFull);
  const reach = Math.min(1, Math.log1p(weight) / Math.log1p(full));
  const [doubt] = blind;
  const reasons = [
    ...(wrong.some((path) => !broken.includes(path)) ? ['it leaves code broken'] : []),
    ...(broken.length > 0 ? [describeBroken(broken)] : []),
    ...repositoriesOf(brokenElsewhere).map((repository) => `it leaves code in ${basename(repository)} broken`),
    ...(doubt ? [`${doubt.path}: ${doubt.reason}`] : []),
    ...(dependents.length > 0 || elsewhere.length === 0 ? [describeDependents(dependents, !doubt)] : []),
    ...describeElsewhere(elsewhere),
  ];
  let score = reach * WEIGHT.reach;
  const add = (points: number, ...why: string[]): void => {
    score += points;
    reasons.push(...why);
  };
  if (tests > 0) add(0, `${plural(tests, 'test file')} ${formFor(tests, 'reaches', 'reach')} it`);
  else if (changesCode) add(WEIGHT.untested + reach * WEIGHT.untestedReach, 'no test reaches it');
  if (core.length > 0) add(WEIGHT.core, ...core);
  if (sharedTables.length > 0)
    add(WEIGHT.sharedTable, `it writes tables that other code touches: ${sharedTables.slice(0, 5).join(', ')}`);
  if (pastBugs > 0)
    add(Math.min(pastBugs * WEIGHT.bug, WEIGHT.maxBugs), `${plural(pastBugs, 'past bug')} recorded here`);
  // What cannot be seen is never called low, and what is seen to break is at least high.
  const floor = LEVEL_SPAN * (broken.length + wrong.length + brokenElsewhere.length > 0 ? 2 : doubt ? 1 : 0);
  score = Math.min(100, Math.max(Math.round(score), floor));
  return { level: RISK_LEVELS[Math.floor(score / LEVEL_SPAN)] ?? 'critical', score, reasons };
}
