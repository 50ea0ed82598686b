import type { Command } from 'commander';
import { positiveInteger, printAnswer } from '../../project-command.js';
import { ALL_HELP, collect, loadText, type MemoryFlags, memoryCommand, withMemory } from './shared.js';

export function addCheckpointCommands(checkpoint: Command): void {
  memoryCommand(checkpoint, 'save <summary...>', 'Note where work stands', [
    'checkpoint save "Refresh tokens work" --task "Expire old sessions"',
  ])
    .option('--task <task>', 'an open task (repeatable)', collect)
    .action(async (words: string[], flags: MemoryFlags & { task?: string[] }) => {
      const saved = await withMemory(flags, ({ checkpoints }) => checkpoints.save(words.join(' '), flags.task));
      printAnswer(flags, saved, (await loadText()).savedCheckpointText);
    });

  memoryCommand(checkpoint, 'get', 'Show the last checkpoint', ['checkpoint get']).action(
    async (flags: MemoryFlags) => {
      const latest = await withMemory(flags, ({ checkpoints }) => checkpoints.latest());
      const { checkpointText } = await loadText();
      printAnswer(flags, { checkpoint: latest ?? null }, () => checkpointText(latest));
    },
  );

  memoryCommand(checkpoint, 'list', 'List checkpoints, newest first', ['checkpoint list --limit 3'])
    .option('--limit <n>', 'show at most this many', positiveInteger)
    .option('--all', ALL_HELP)
    .action(async (flags: MemoryFlags & { limit?: number }) => {
      const checkpoints = await withMemory(flags, (memory) =>
        memory.checkpoints.list(flags.all ? undefined : flags.limit),
      );
      const { checkpointText } = await loadText();
      printAnswer(
        flags,
        { checkpoints },
        () => checkpoints.map(checkpointText).join('\n\n') || checkpointText(undefined),
      );
    });
}
