#!/usr/bin/env node
import { tuneV8 } from '@cograph/mcp/internal';
import { Command } from 'commander';
import { addImpactCommands } from './commands/impact/index.js';
import { addMemoryCommands } from './commands/memory/index.js';
import { addSearchCommands } from './commands/search/index.js';
import { addSetupCommands } from './commands/setup/index.js';
import { addViewCommands } from './commands/view/index.js';
import { exitQuietlyOnClosedPipe, printError } from './terminal.js';

const program = new Command('cograph')
  .description('One local graph of a project: what depends on what, where the code is, and what was learned about it.')
  .version('0.1.0')
  .showHelpAfterError('(add --help for usage)');

addImpactCommands(program);
addViewCommands(program);
addSearchCommands(program);
addMemoryCommands(program);
addSetupCommands(program);

exitQuietlyOnClosedPipe();
tuneV8({ isBrief: true });
try {
  if (process.argv.length > 2) await program.parseAsync();
  else program.outputHelp();
} catch (error) {
  printError(error);
  process.exitCode = 1;
}
