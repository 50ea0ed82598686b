// The side panel of the project tab.
import type { CoreRole, ImportCycle } from '@cograph/core';
import type { PageData } from '../data.js';
import { button, type Child } from '../dom.js';
import { LOOKS } from '../icons.js';
import { type Group, groupCard } from '../layout/groups.js';
import { memoryRow } from '../memory/parts.js';
import { badge, figures, heading, paragraph, pathWords, row, section, trail } from '../panel.js';
import { count, folderOf, groupBy, nameOf } from '../support.js';
import { type Actions, fileId, memoryId } from '../tab.js';
import { isCore, isInCycle, lookOf, type ProjectFile } from './model.js';

const ROLE_WORDS: Record<CoreRole, string> = {
  declared: 'core in cograph.json',
  central: 'among the most used',
  entry: 'entry point',
  public: 'public surface',
};

export interface ProjectPanels {
  summary(files: ProjectFile[], extent: { isNarrowed: boolean; isFolder: boolean }): Child[];
  file(file: ProjectFile): Child[];
  group(id: string, group: Group<ProjectFile>): Child[];
  cycle(cycle: ImportCycle, files: ProjectFile[]): Child[];
}

export const cycleId = ({ files }: ImportCycle): string => `cycle:${files[0]}`;

const byUse = (files: ProjectFile[]): ProjectFile[] => files.toSorted((a, b) => b.users - a.users);

/** The folder with the most of them first. */
const byFolder = (files: ProjectFile[]): [string, ProjectFile[]][] =>
  [...groupBy(files, ({ path }) => folderOf(path))].sort(([, a], [, b]) => b.length - a.length);

export function projectPanels({ lines, cycles, memories }: PageData, actions: Actions): ProjectPanels {
  const toFile = (path: string) => (): void => actions.select(fileId(path));
  const fileRow = (file: ProjectFile): HTMLElement =>
    row({
      ...lookOf(file),
      ...pathWords(file.path),
      aside: file.users > 0 ? count(file.users, 'user') : '',
      onClick: toFile(file.path),
    });
  const linkRow = (file: ProjectFile, { line, typeOnly }: { line: number; typeOnly?: boolean }): HTMLElement =>
    row({
      ...lookOf(file),
      ...pathWords(file.path),
      aside: `${typeOnly ? 'types · ' : ''}line ${line}`,
      onClick: toFile(file.path),
    });
  const cycleRow = (cycle: ImportCycle): HTMLElement => {
    const title = cycle.loop.map(({ from }) => nameOf(from)).join(' → ');
    const caption = folderOf(cycle.files[0] ?? '');
    return row({
      ...LOOKS.cycle,
      title,
      caption,
      aside: count(cycle.files.length, 'file'),
      onClick: () => actions.select(cycleId(cycle)),
    });
  };
  const cyclesAmong = (files: ProjectFile[]): ImportCycle[] => {
    const met = new Set(files.map(({ cycle }) => cycle));
    return cycles.filter((cycle) => met.has(cycle));
  };

  const folderRow = ([folder, files]: [string, ProjectFile[]]): HTMLElement =>
    row({ ...LOOKS.folder, title: folder || '(the root)', aside: count(files.length, 'file') });
  const neighbours = (files: ProjectFile[]): Child[] => {
    const inside = new Set(files);
    const outside = (others: ProjectFile[]): [string, ProjectFile[]][] =>
      byFolder([...new Set(others)].filter((other) => !inside.has(other)));
    const users = outside(files.flatMap(({ usedBy }) => usedBy.map(({ from }) => from)));
    const used = outside(files.flatMap(({ uses }) => uses.map(({ to }) => to)));
    return [
      section('Folders that use it', users, folderRow),
      section(
        'Files that use it',
        users.flatMap(([, some]) => some),
        fileRow,
      ),
      section('Folders that it uses', used, folderRow),
      section(
        'Files that it uses',
        used.flatMap(([, some]) => some),
        fileRow,
      ),
    ];
  };

  return {
    summary(files, { isNarrowed, isFolder }) {
      const all = section('Files', byUse(files), fileRow);
      return [
        figures([
          [files.length, 'file'],
          [files.filter(isCore).length, 'core file'],
          [cyclesAmong(files).length, 'import cycle'],
        ]),
        isNarrowed && all,
        ...(isFolder ? neighbours(files) : []),
        section('Core files', byUse(files.filter(isCore)), fileRow),
        section('Import cycles', cyclesAmong(files), cycleRow),
        cycles.length === 0 && paragraph('No import cycles.'),
        !isNarrowed && all,
      ];
    },
    file: (file) => [
      heading(
        lookOf(file),
        nameOf(file.path),
        folderOf(file.path),
        file.isTest && badge('test', 'test'),
        ...file.roles.map((role) => badge(ROLE_WORDS[role], 'core')),
        isInCycle(file) && badge('in an import cycle', 'danger'),
      ),
      section('Import cycle', cyclesAmong([file]), cycleRow),
      section(
        'Memories',
        memories.filter(({ anchors }) => anchors.some(({ path }) => path === file.path)),
        (memory) => memoryRow(memory, () => actions.show('memory', memoryId(memory.name))),
      ),
      section('Users, through any barrel', file.usedBy, (use) => linkRow(use.from, use)),
      section('Imported by', file.importers, (link) => linkRow(link.from, link)),
      section('Imports', file.imports, (link) => linkRow(link.to, link)),
      paragraph(`For all that a change here reaches: cograph view ${file.path}`),
    ],
    group: (id, group) => [
      heading(LOOKS.folder, groupCard(id, group).hint, ''),
      button('primary', () => actions.open(id), 'Open in the graph'),
      section('Files', byUse(group.items), fileRow),
      ...neighbours(group.items),
      section('Import cycles', cyclesAmong(group.items), cycleRow),
    ],
    cycle: ({ loop }, files) => [
      heading(LOOKS.cycle, 'Import cycle', `${count(files.length, 'file')} load each other`),
      trail(
        'One loop among them',
        loop.map(({ from, to, line }) => {
          const code = lines[`${from}:${line}`];
          return { ...LOOKS.cycle, path: from, line, words: [`loads ${to}`], code, onClick: toFile(from) };
        }),
      ),
      section('Files', byUse(files), fileRow),
    ],
  };
}
