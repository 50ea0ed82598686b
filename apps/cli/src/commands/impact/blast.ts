import { type DiffRange, type ImpactOptions, RISK_LEVELS, type RiskLevel } from '@cograph/core';
import { blastText, type DiagramFormat, diffMarkdown, diffText, impactDiagram } from '@cograph/tools/text';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type ProjectFlags, positiveInteger, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { terminalText } from '../../text-options.js';

type Gate = RiskLevel | 'broken';

interface ImpactFlags extends ProjectFlags, ImpactOptions, DiffRange {
  all?: boolean;
  failOn?: Gate[];
}

const FAIL_ON_EXIT_CODE = 3;

export function withRangeFlags(command: Command): Command {
  return command
    .option('--base <ref>', 'compare with the merge base of this ref and HEAD; a..b compares two commits')
    .option('--staged', 'take the staged changes, not the working tree');
}

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'how to write the answer (default: text)')
    .choices(['text', ...more, 'mermaid', 'dot'])
    .conflicts('json');
}

export type Format = 'text' | DiagramFormat;

/** It takes several, with commas between them or by being given again. */
function failOnOption(gates: readonly Gate[], description: string): Option {
  return new Option('--fail-on <level>', description).choices(gates).argParser((value, earlier: Gate[] = []) => {
    const named = value.split(',').map((word) => gates.find((gate) => gate === word.trim()));
    if (named.includes(undefined)) throw new InvalidArgumentError(`Allowed choices are ${gates.join(', ')}.`);
    return [...earlier, ...(named as Gate[])];
  });
}

function withImpactFlags(command: Command): Command {
  return command
    .option('--depth <n>', 'list dependents only this far; the risk and the tests stay the same', positiveInteger)
    .option('--why <file>', 'show the lines that lead from this file to the change')
    .option('--all', 'list everything, however long');
}

const textOptions = (flags: ImpactFlags): Parameters<typeof blastText>[1] => ({
  ...terminalText(flags),
  why: flags.why,
});

function gate({ failOn = [] }: ImpactFlags, level: RiskLevel, isBroken = false): void {
  const trips = (one: Gate): boolean =>
    one === 'broken' ? isBroken : RISK_LEVELS.indexOf(level) >= RISK_LEVELS.indexOf(one);
  if (failOn.some(trips)) process.exitCode = FAIL_ON_EXIT_CODE;
}

export function addBlastCommand(program: Command): void {
  const examples = [
    'blast src/cart.ts',
    'blast src/cart.ts#Cart.total',
    'blast applyDiscount --depth 1',
    'blast applyDiscount --why src/checkout.ts',
    'blast table:orders',
    'blast column:orders.total',
    'blast "route:GET /api/users/{id}"',
  ];
  withImpactFlags(
    projectCommand(program, 'blast <target>', 'what depends on a file, folder, symbol, table or route', examples),
  )
    .addOption(failOnOption(RISK_LEVELS, 'exit with 3 if the risk is at least this'))
    .option('--imports', 'the plain closure of import statements, without seeing through barrels')
    .addOption(formatOption())
    .action((target: string, { format = 'text', ...flags }: ImpactFlags & { format?: Format }) =>
      withProject(flags, async (project) => {
        const blast = await project.blast(target, flags);
        gate(flags, blast.risk.level);
        printAnswer(flags, blast, () =>
          format === 'text' ? blastText(blast, textOptions(flags)) : impactDiagram(blast, format, flags),
        );
      }),
    );
}

export function addDiffCommand(program: Command): void {
  const examples = [
    'diff',
    'diff --staged',
    'diff --base origin/main --fail-on broken,critical',
    'diff --base origin/main --format markdown',
  ];
  withImpactFlags(
    withRangeFlags(projectCommand(program, 'diff', 'what your changes reach, symbol by symbol', examples)),
  )
    .addOption(
      failOnOption(
        [...RISK_LEVELS, 'broken'],
        'exit with 3 if the risk is at least this, or if a line is broken; broken,critical asks for either',
      ),
    )
    .addOption(formatOption('markdown'))
    .action(({ format = 'text', ...flags }: ImpactFlags & { format?: Format | 'markdown' }) =>
      withProject(flags, async (project) => {
        const diff = await project.diff({ ...flags, chains: format === 'markdown' });
        const isBroken = diff.broken.length > 0 || diff.elsewhere.some(({ broken }) => broken);
        if (diff.changed.some(({ cosmetic }) => !cosmetic)) gate(flags, diff.risk.level, isBroken);
        printAnswer(flags, diff, () => {
          if (format === 'text') return diffText(diff, textOptions(flags));
          return format === 'markdown' ? diffMarkdown(diff) : impactDiagram(diff, format, flags);
        });
      }),
    );
}
