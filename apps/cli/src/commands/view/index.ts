import type { DiffRange, ImpactOptions } from '@cograph/core';
import type { Command } from 'commander';
import { type ProjectFlags, positiveInteger, projectCommand } from '../../project-command.js';
import { withRangeFlags } from '../impact/blast.js';

export interface ViewFlags extends ProjectFlags, DiffRange, ImpactOptions {
  diff?: boolean;
  out?: string;
  open: boolean;
  memory: boolean;
}

export function addViewCommands(program: Command): void {
  const examples = [
    'view',
    'view src/cart.ts#Cart.total',
    'view --diff',
    'view --base main --out radius.html --no-open',
  ];
  const description = 'open a page that shows a blast radius, the project and its memory';
  withRangeFlags(
    projectCommand(program, 'view [target]', description, examples).option('--diff', 'show what your changes reach'),
  )
    .option('--depth <n>', 'show dependents only this far; the risk and the tests stay the same', positiveInteger)
    .option('--out <file>', 'where to write the page (default: .cograph/view.html in the root)')
    .option('--no-open', 'write the page without opening it')
    .option('--no-memory', 'leave memories out, for a page that you will pass on')
    .action(async (target: string | undefined, flags: ViewFlags) => (await import('./view.js')).view(target, flags));
}
