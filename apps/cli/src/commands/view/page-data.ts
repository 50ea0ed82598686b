// Asks the library for all that the page shows.

import { basename } from 'node:path';
import type { AffectedTable } from '@cograph/core';
import { type Blast, CographError, type Diff, type ImportCycle, type Project, type SourcePlace } from '@cograph/core';
import type { PageData, PageImpact } from '@cograph/viewer';
import { printWarning } from '../../terminal.js';
import { excerpts } from './excerpts.js';
import { pageImpact } from './page-impact.js';
import { withoutSecrets } from './without-secrets.js';

type MemoryData = Pick<PageData, 'memories' | 'relations' | 'memoryNote'>;

const withoutMemory = (memoryNote: string): MemoryData => ({ memories: [], relations: [], memoryNote });

/** The code is still worth showing when memory cannot be read. */
async function memoryData({ memory }: Project): Promise<MemoryData> {
  try {
    const { entities, relations } = await memory.graph.read();
    const types = new Map(entities.map(({ name, entityType }) => [name, entityType]));
    return {
      memories: (await memory.list()).memories.map((item) => ({ ...item, type: types.get(item.name) ?? item.kind })),
      relations: relations.map(({ from, to, relationType }) => ({ from, to, relationType })),
    };
  } catch (error) {
    if (!(error instanceof CographError)) throw error;
    printWarning(`The memory tab is empty. ${error.message}`);
    return withoutMemory(error.message);
  }
}

function placesIn(impact: PageImpact | undefined, cycles: ImportCycle[]): SourcePlace[] {
  return [
    ...(impact && 'broken' in impact ? impact.broken : []),
    ...(impact?.steps ?? []).map(([path, line]) => ({ path, line })),
    ...(impact?.tables ?? []).flatMap(({ definitions, readers, writers }) => [
      ...definitions,
      ...[...readers, ...writers].filter(({ migration }) => !migration),
    ]),
    ...cycles.flatMap(({ loop }) => loop.map(({ from, line }) => ({ path: from, line }))),
  ];
}

/** An answer has only the columns that change, and a table's panel shows the others where none does. */
async function withColumns(project: Project, tables: AffectedTable[]): Promise<AffectedTable[]> {
  const all = tables.length > 0 ? (await project.tables()).tables : [];
  return tables.map((table) =>
    table.columns.length > 0
      ? table
      : { ...table, columns: all.find(({ name }) => name === table.name)?.columns ?? [] },
  );
}

export async function pageData(
  project: Project,
  answer: Blast | Diff | undefined,
  withMemory: boolean,
): Promise<PageData> {
  const impact = answer && pageImpact({ ...answer, tables: await withColumns(project, answer.tables) });
  const { files, links, uses, cycles } = await project.overview();
  const positions = new Map(files.map(({ path }, at) => [path, at]));
  const positionOf = (path: string): number => positions.get(path) as number;
  return withoutSecrets({
    project: basename(project.root),
    writtenAt: new Date().toISOString(),
    impact: impact && { ...impact, memories: withMemory ? impact.memories : [] },
    lines: await excerpts(project, placesIn(impact, cycles)),
    files,
    links: links.map(({ from, to, line, typeOnly }) => [positionOf(from), positionOf(to), line, typeOnly ? 1 : 0]),
    uses: uses.map(({ from, to, line }) => [positionOf(from), positionOf(to), line]),
    cycles,
    ...(withMemory ? await memoryData(project) : withoutMemory('This page was written without memories.')),
  });
}
