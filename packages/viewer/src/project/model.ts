// The project's files, each with its links.
import type { ImportCycle, OverviewFile } from '@cograph/core';
import type { PageData } from '../data.js';
import { LOOKS, type Look } from '../icons.js';

/** One file names the declarations of another, perhaps through a barrel. */
export interface Use {
  from: ProjectFile;
  to: ProjectFile;
  line: number;
}

export interface Link extends Use {
  typeOnly: boolean;
}

export interface ProjectFile extends OverviewFile {
  imports: Link[];
  importers: Link[];
  uses: Use[];
  /** As many as `users`. */
  usedBy: Use[];
  cycle?: ImportCycle;
}

export function projectFiles({ files, links, uses, cycles }: PageData): ProjectFile[] {
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.files.map((path) => [path, cycle] as const)));
  const all = files.map(
    (file): ProjectFile => ({
      ...file,
      imports: [],
      importers: [],
      uses: [],
      usedBy: [],
      cycle: cycleOf.get(file.path),
    }),
  );
  for (const [from, to, line, typeOnly] of links) {
    const link = { from: all[from] as ProjectFile, to: all[to] as ProjectFile, line, typeOnly: typeOnly === 1 };
    link.from.imports.push(link);
    link.to.importers.push(link);
  }
  for (const [from, to, line] of uses) {
    const use = { from: all[from] as ProjectFile, to: all[to] as ProjectFile, line };
    use.from.uses.push(use);
    use.to.usedBy.push(use);
  }
  return all;
}

export const isCore = ({ roles }: ProjectFile): boolean => roles.length > 0;
export const isInCycle = ({ cycle }: ProjectFile): boolean => cycle !== undefined;
export const closesCycle = ({ from, to, typeOnly }: Link): boolean =>
  !typeOnly && isInCycle(from) && from.cycle === to.cycle;

export const lookOf = (file: ProjectFile): Look => (file.isTest ? LOOKS.test : isCore(file) ? LOOKS.core : LOOKS.file);
