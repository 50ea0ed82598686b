import { CographError, embeddingSettings, type GraphStream, type Project } from '@cograph/core';
import { callersText, graphDiagram, indexText } from '@cograph/tools/text';
import type { Command } from 'commander';
import { printLists } from '../../print-lists.js';
import { type ProjectFlags, printAnswer, projectCommand, withProject } from '../../project-command.js';
import { print, printWarning } from '../../terminal.js';
import { terminalText } from '../../text-options.js';
import { type Format, formatOption } from './blast.js';

interface GraphFlags extends ProjectFlags {
  precise?: boolean;
  all?: boolean;
}

const PRECISE = 'settle possible calls with TypeScript’s type checker (takes seconds)';

/** The index is whole without a model's vectors, so a backend that is down is only a warning. */
async function embedIfPossible(project: Project): Promise<void> {
  if (embeddingSettings().backend === 'local') return;
  try {
    await project.embed();
  } catch (error) {
    if (!(error instanceof CographError) || error.code !== 'BACKEND_UNAVAILABLE') throw error;
    printWarning(error.message);
  }
}

export function addIndexCommand(program: Command): void {
  projectCommand(program, 'index [path]', 'bring the index up to date (every other command does so too)', [
    'index',
    'index ../shop',
  ])
    .option('--all', 'list every skipped file')
    .action((path: string | undefined, flags: GraphFlags) =>
      withProject({ root: path ?? flags.root }, async (project) => {
        printAnswer(flags, await project.index(), (summary) => indexText(summary, terminalText(flags)));
        await embedIfPossible(project);
      }),
    );
}

export function addCallersCommand(program: Command): void {
  projectCommand(program, 'callers <target>', 'the lines that call or refer to a symbol', [
    'callers applyDiscount',
    'callers src/cart.ts#Cart.total --precise',
  ])
    .option('--precise', PRECISE)
    .option('--all', 'list everything, however long')
    .action((target: string, flags: GraphFlags) =>
      withProject(flags, async (project) => {
        const answer = await project.callers(target, { ...flags, source: true });
        printAnswer(flags, answer, () => callersText(answer, { ...terminalText(flags), precise: flags.precise }));
      }),
    );
}

function graphText({ files, imports, calls, tables }: GraphStream): string {
  const count = <Item>(items: Iterable<Item>, counts = (_: Item): boolean => true): number => {
    let total = 0;
    for (const item of items) total += Number(counts(item));
    return total;
  };
  const possible = count(calls, ({ confidence }) => confidence === 'possible');
  return [
    `${count(files)} files, ${count(imports)} imports, ${count(calls) - possible} exact and ${possible} possible calls, ${count(tables)} table accesses`,
    'Add --json for all of it, or --format mermaid or dot for a drawing.',
  ].join('\n');
}

export function addGraphCommand(program: Command): void {
  projectCommand(program, 'graph', 'every file, import, call and table access', [
    'graph --json',
    'graph --precise --json',
    'graph --format dot | dot -Tsvg > graph.svg',
  ])
    .option('--precise', PRECISE)
    .addOption(formatOption())
    .option('--all', 'draw every file in Mermaid, however many')
    .action(({ format = 'text', ...flags }: GraphFlags & { format?: Format }) =>
      withProject(flags, async (project) => {
        if (format !== 'text') return print(graphDiagram(await project.graph(flags), format, flags));
        const graph = flags.precise ? await project.graph(flags) : await project.streamGraph();
        return flags.json ? printLists(graph) : print(graphText(graph));
      }),
    );
}
