import type { Command } from 'commander';
import { addCheckpointCommands } from './checkpoint.js';
import { addNoteCommands } from './notes.js';
import { addTransferCommands } from './transfer.js';

export function addMemoryCommands(program: Command): void {
  const memory = program.command('memory').description('Save, find, check and share what was learned');
  addNoteCommands(memory);
  addTransferCommands(memory);
  addCheckpointCommands(program.command('checkpoint').description('Note where work stands, and resume it'));
}
