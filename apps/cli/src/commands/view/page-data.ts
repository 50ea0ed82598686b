// Asks the library for all that the page shows.
import { basename } from 'node:path';
import { type Blast, CographError, type Diff, type ImportCycle, type Project } from '@cograph/core';
import { maskSecrets } from '@cograph/core/internal';
import type { PageData } from '@cograph/viewer';
import { printWarning } from '../../terminal.js';
import { withoutSecrets } from './without-secrets.js';

const MAX_LINE_LENGTH = 200;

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

async function linesFor(
  project: Project,
  impact: PageData['impact'],
  cycles: ImportCycle[],
): Promise<PageData['lines']> {
  const places = [
    ...(impact?.dependents ?? []).map(({ path, step }) => ({ path, line: step.line })),
    ...(impact?.tables ?? []).flatMap(({ readers, writers }) => [...readers, ...writers]),
    ...cycles.flatMap(({ loop }) => loop.map(({ from, line }) => ({ path: from, line }))),
  ];
  const texts = await project.sourceLines(places);
  const entries = places.flatMap(({ path, line }, at) => {
    // Masked before it is cut, since half a key would not be recognised.
    const text = maskSecrets(texts[at]?.trim() ?? '');
    if (!text) return [];
    return [[`${path}:${line}`, text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text]];
  });
  return Object.fromEntries(entries);
}

export async function pageData(
  project: Project,
  impact: Blast | Diff | undefined,
  withMemory: boolean,
): Promise<PageData> {
  const { files, links, cycles } = await project.overview();
  const positions = new Map(files.map(({ path }, at) => [path, at]));
  const positionOf = (path: string): number => positions.get(path) as number;
  return withoutSecrets({
    project: basename(project.root),
    writtenAt: new Date().toISOString(),
    impact: impact && { ...impact, memories: withMemory ? impact.memories : [] },
    lines: await linesFor(project, impact, cycles),
    files,
    links: links.map(({ from, to, line, typeOnly }) => [positionOf(from), positionOf(to), line, typeOnly ? 1 : 0]),
    cycles,
    ...(withMemory ? await memoryData(project) : withoutMemory('This page was written without memories.')),
  });
}
