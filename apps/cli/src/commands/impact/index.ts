import type { Command } from 'commander';
import { addBlastCommand, addDiffCommand } from './blast.js';
import { addDataCommands } from './data.js';
import { addCallersCommand, addGraphCommand, addIndexCommand } from './graph.js';
import { addRoutesCommand } from './routes.js';
import { addTestsCommand } from './tests.js';
import { addUnusedCommand } from './unused.js';

export function addImpactCommands(program: Command): void {
  for (const add of [
    addBlastCommand,
    addDiffCommand,
    addTestsCommand,
    addCallersCommand,
    addRoutesCommand,
    addDataCommands,
    addUnusedCommand,
    addGraphCommand,
    addIndexCommand,
  ])
    add(program);
}
