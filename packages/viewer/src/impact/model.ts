// A blast radius or a diff, arranged for looking things up.
import type { Blast, ChangedFile, MemoryItem } from '@cograph/core';
import type { PageDependent, PageImpact, PageStep } from '../data.js';
import { count, isInside } from '../support.js';

export type AffectedTable = Blast['tables'][number];

export interface Dependent extends PageDependent {
  /** Not every test that depends on it is: one may use only its types, or an interface without ever loading it. */
  isTestToRun: boolean;
}

export interface Step {
  path: string;
  line: number;
  phrase: string;
  toPath: string;
  toSymbol: string;
}

export interface ImpactModel {
  answer: PageImpact;
  title: string;
  /** Empty for a blast radius. */
  changed: ChangedFile[];
  /** By path, nearest first. */
  dependents: Map<string, Dependent>;
  /** Why a file is affected, as the library found it. Empty if the graph has no way from there. */
  chainOf(path: string): Step[];
  /**
   * The dependent, then each that it hangs from in the picture. That is no explanation: a file hangs by its nearest
   * step, which need not be in the symbol that the file before it uses.
   */
  branchOf(dependent: Dependent): Dependent[];
  /** How many dependents hang from this one. */
  heirsOf(dependent: Dependent): number;
  memoriesAt(path: string): MemoryItem[];
}

export function impactModel(answer: PageImpact): ImpactModel {
  const tests = new Set(answer.tests);
  const all = answer.dependents.map((one): Dependent => ({ ...one, isTestToRun: one.isTest && tests.has(one.path) }));
  const dependents = new Map(all.map((dependent) => [dependent.path, dependent]));
  const stepAt = (position: number): Step => {
    const [path, line, phrase, toPath, toSymbol] = answer.steps[position] as PageStep;
    return { path, line, phrase, toPath, toSymbol };
  };
  const chains = new Map(answer.chains.map((chain) => [stepAt(chain[0] as number).path, chain]));
  const branchOf = (dependent: Dependent): Dependent[] => {
    const branch = new Set([dependent]);
    for (const { toPath } of branch) branch.add(dependents.get(toPath) ?? dependent);
    return [...branch];
  };
  const heirs = new Map<Dependent, number>();
  for (const link of all.flatMap((dependent) => branchOf(dependent).slice(1)))
    heirs.set(link, (heirs.get(link) ?? 0) + 1);
  return {
    answer,
    title: 'target' in answer ? answer.target : count(answer.changed.length, 'changed file'),
    changed: 'changed' in answer ? answer.changed : [],
    dependents,
    chainOf: (path) => chains.get(path)?.map(stepAt) ?? [],
    branchOf,
    heirsOf: (dependent) => heirs.get(dependent) ?? 0,
    memoriesAt: (path) =>
      answer.memories.filter(({ anchors }) =>
        anchors.some((anchor) => anchor.path === path || (anchor.path && isInside(path, anchor.path))),
      ),
  };
}

export function changeWords({ status, symbols, cosmetic, runsOnImport, oldPath }: ChangedFile): string {
  if (oldPath) return `renamed from ${oldPath}`;
  if (status !== 'modified') return status;
  if (cosmetic) return 'comments or formatting only';
  return [...symbols, ...(runsOnImport ? ['code that runs on import'] : [])].join(', ') || status;
}

export function relationWords({ relation, confidence }: AffectedTable): string {
  if (relation === 'is') return 'the target';
  return confidence === 'possible' ? 'may be written' : relation === 'writes' ? 'written' : 'defined';
}
