import { allTablesText, effectsText, tableText } from '@cograph/tools/text';
import type { Command } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { terminalText } from '../../text-options.js';

type Flags = ProjectFlags & { all?: boolean };

export function addDataCommands(program: Command): void {
  projectCommand(program, 'table [name]', 'show who reads and writes a database table or column, or list all tables', [
    'table',
    'table users',
    'table users.email',
  ])
    .option('--all', 'list everything, however long')
    .action(async (name: string | undefined, flags: Flags) => {
      const answer = await withProject(flags, (project) => project.tables(name));
      printAnswer(flags, answer, () => (name === undefined ? allTablesText : tableText)(answer, terminalText(flags)));
    });

  projectCommand(
    program,
    'effects <target>',
    'show the side effects of a file or symbol, direct and through what it calls',
    ['effects src/billing.ts', 'effects src/billing.ts#charge'],
  )
    .option('--all', 'list everything, however long')
    .action(async (target: string, flags: Flags) => {
      const answer = await withProject(flags, (project) => project.effects(target));
      printAnswer(flags, answer, () => effectsText(answer, terminalText(flags)));
    });
}
