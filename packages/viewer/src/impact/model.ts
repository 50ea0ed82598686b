// A blast radius or a diff, arranged for looking things up.
import type { Blast, ChangedFile, Dependent, Diff, MemoryItem } from '@cograph/core';
import { count, isInside } from '../support.js';

export type AffectedTable = Blast['tables'][number];

export interface ImpactModel {
  answer: Blast | Diff;
  title: string;
  /** Empty for a blast radius. */
  changed: ChangedFile[];
  dependents: Map<string, Dependent>;
  /** The dependent, then each that passes the change on to it. */
  chainOf(dependent: Dependent): Dependent[];
  /** How many dependents are reached through this one. */
  heirsOf(dependent: Dependent): number;
  memoriesAt(path: string): MemoryItem[];
}

export function impactModel(answer: Blast | Diff): ImpactModel {
  const dependents = new Map(answer.dependents.map((dependent) => [dependent.path, dependent]));
  const chainOf = (dependent: Dependent): Dependent[] => {
    const chain = new Set([dependent]);
    for (const { step } of chain) chain.add(dependents.get(step.toPath) ?? dependent);
    return [...chain];
  };
  const heirs = new Map<Dependent, number>();
  for (const link of answer.dependents.flatMap((dependent) => chainOf(dependent).slice(1)))
    heirs.set(link, (heirs.get(link) ?? 0) + 1);
  return {
    answer,
    title: 'target' in answer ? answer.target : count(answer.changed.length, 'changed file'),
    changed: 'changed' in answer ? answer.changed : [],
    dependents,
    chainOf,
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
