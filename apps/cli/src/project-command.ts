import { findRoot, openProject, type Project } from '@cograph/core';
import { type Command, InvalidArgumentError } from 'commander';
import { teamStoreUrl } from './team-store.js';
import { clearProgress, print, printWarning, showProgress } from './terminal.js';

export interface ProjectFlags {
  root?: string;
  json?: boolean;
}

/** Adds a command that reads a project, with the flags that all of those share. */
export function projectCommand(parent: Command, usage: string, description: string, examples: string[]): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--root <dir>', "the project's folder (default: PROJECT_ROOT, else the nearest with .cograph or .git)")
    .option('--json', 'print the whole answer as one JSON object')
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  cograph ${example}`).join('\n')}`);
}

export async function withProject<T>(flags: ProjectFlags, work: (project: Project) => Promise<T>): Promise<T> {
  const root = findRoot({ root: flags.root });
  const project = await openProject({
    root,
    cwd: process.cwd(),
    onProgress: showProgress,
    onWarning: printWarning,
    teamStore: { url: teamStoreUrl() },
  });
  try {
    return await work(project);
  } finally {
    clearProgress();
    await project.close();
  }
}

/** Prints an answer as JSON or as text, whichever was asked for. */
export function printAnswer<T extends object>(flags: ProjectFlags, answer: T, asText: (answer: T) => string): void {
  print(flags.json ? JSON.stringify(answer, null, 2) : asText(answer));
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
  return Number(value);
}
