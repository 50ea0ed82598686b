import { type DataPage, effectsText, tablesText } from '@cograph/tools/text';
import type { Command } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';

type Flags = ProjectFlags & { all?: boolean };

const pageFor = ({ all }: Flags): DataPage => ({
  budget: all ? Infinity : undefined,
  more: () => 'Add --all for the rest.',
});

export function addDataCommands(program: Command): void {
  projectCommand(program, 'table [name]', 'show who reads and writes a database table, or list all tables', [
    'table',
    'table users',
  ])
    .option('--all', 'list every entry, however many')
    .action(async (name: string | undefined, flags: Flags) => {
      const answer = await withProject(flags, (project) => project.tables(name));
      printAnswer(flags, answer, () => tablesText(answer, name !== undefined, pageFor(flags)));
    });

  projectCommand(
    program,
    'effects <target>',
    'show the side effects of a file or symbol, direct and through what it calls',
    ['effects src/billing.ts', 'effects src/billing.ts#charge'],
  )
    .option('--all', 'list every entry, however many')
    .action(async (target: string, flags: Flags) => {
      const answer = await withProject(flags, (project) => project.effects(target));
      printAnswer(flags, answer, () => effectsText(answer, pageFor(flags)));
    });
}
