import { unusedText } from '@cograph/tools/text';
import type { Command } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { terminalText } from '../../text-options.js';

export function addUnusedCommand(program: Command): void {
  const description = 'the files, exports, members, routes and columns that nothing uses';
  projectCommand(program, 'unused [folder]', description, ['unused', 'unused src/billing --all'])
    .option('--all', 'list everything, however long')
    .action(async (folder: string | undefined, flags: ProjectFlags & { all?: boolean }) => {
      const answer = await withProject(flags, (project) => project.unused(folder));
      printAnswer(flags, answer, () => unusedText(answer, terminalText(flags)));
    });
}
