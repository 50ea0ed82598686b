import type { DiffRange } from '@cograph/core';
import type { Command } from 'commander';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { printWarning } from '../../terminal.js';
import { withRangeFlags } from './blast.js';

const MAX_WARNINGS = 3;

export function addTestsCommand(program: Command): void {
  const examples = ['tests', 'tests src/cart.ts#Cart.total', 'tests --base origin/main | xargs -r npx vitest run'];
  const description = 'the test files to run for some targets or for your changes, one path a line';
  withRangeFlags(projectCommand(program, 'tests [target...]', description, examples)).action(
    (targets: string[], flags: ProjectFlags & DiffRange) =>
      withProject(flags, async (project) => {
        const answer = await project.tests(targets, flags);
        printAnswer(flags, answer, ({ tests }) => tests.join('\n'));
        if (flags.json) return;
        for (const [at, { path, line, reason }] of answer.unknowns.slice(0, MAX_WARNINGS).entries())
          printWarning(
            `${at === 0 && !answer.complete ? 'INCOMPLETE, so more tests are listed: ' : ''}${path}:${line} ${reason}`,
          );
        if (answer.unknowns.length > MAX_WARNINGS)
          printWarning(`${answer.unknowns.length - MAX_WARNINGS} more unknowns: add --json`);
      }),
  );
}
