import { routesText } from '@cograph/tools/text';
import type { Command } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { terminalText } from '../../text-options.js';

export function addRoutesCommand(program: Command): void {
  const examples = ['routes', 'routes users', 'routes GET /api/users/42', 'routes UserController'];
  projectCommand(program, 'routes [filter...]', 'the HTTP routes, with their handlers and clients', examples)
    .option('--all', 'list everything, however long')
    .action(async (words: string[], flags: ProjectFlags & { all?: boolean }) => {
      const filter = words.join(' ');
      const answer = await withProject(flags, (project) => project.routes(filter));
      printAnswer(flags, answer, () => routesText(answer, { ...terminalText(flags), filter }));
    });
}
