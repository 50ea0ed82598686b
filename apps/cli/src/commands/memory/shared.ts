import { type Memory, openMemory } from '@cograph/core';
import type { Command } from 'commander';
import { type ProjectFlags, projectCommand, withProject } from '../../project-command.js';
import { printWarning } from '../../terminal.js';

export interface MemoryFlags extends ProjectFlags {
  memoryFilePath?: string;
  all?: boolean;
}

/** Every command that prints a list takes `--all`, though some print the whole list without it. */
export const ALL_HELP = 'list everything, however long';

export function memoryCommand(parent: Command, usage: string, description: string, examples: string[]): Command {
  return projectCommand(parent, usage, description, examples).option(
    '--memory-file-path <path>',
    "use the memory that a server keeps beside this file or folder, not the project's",
  );
}

export async function withMemory<T>(flags: MemoryFlags, work: (memory: Memory) => Promise<T>): Promise<T> {
  if (flags.memoryFilePath === undefined) return withProject(flags, (project) => work(project.memory));
  const memory = openMemory({ path: flags.memoryFilePath, onWarning: printWarning });
  try {
    return await work(memory);
  } finally {
    memory.close();
  }
}

/** For a flag that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const loadText = (): Promise<typeof import('@cograph/tools/text')> => import('@cograph/tools/text');
