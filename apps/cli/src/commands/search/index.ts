import { buffer } from 'node:stream/consumers';
import { CographError, type Density, type SearchOptions } from '@cograph/core';
import { DENSITIES, decodeText } from '@cograph/core/internal';
import { type SearchTextOptions, searchText, taskText } from '@cograph/tools/text';
import { type Command, Option } from 'commander';
import { type ProjectFlags, positiveInteger, printAnswer, projectCommand, withProject } from '../../project-command.js';

interface SearchFlags extends ProjectFlags {
  limit?: number;
  file?: string;
  path?: string;
  exclude?: string[];
  density?: Density;
  budget?: number;
  explain?: boolean;
}

/** Room enough to name each result when the user asks for many. */
const TOKENS_PER_RESULT = 200;

function withSearchFlags(command: Command, defaultLimit: number): Command {
  return command
    .option('--limit <n>', `how many results (default: ${defaultLimit})`, positiveInteger)
    .option('--file <path>', 'the file being worked on: code near it in the graph ranks higher')
    .option('--path <path>', 'search only this file or folder')
    .option('--exclude <id>', 'leave out this chunk (repeatable)', (id: string, ids: string[] = []) => [...ids, id])
    .addOption(new Option('--density <level>', 'how much code to print (default: balanced)').choices(DENSITIES))
    .option('--budget <tokens>', 'print as much as fits in this many tokens', positiveInteger)
    .option('--explain', 'show each score in parts');
}

function searchOptions({ limit, file, path, exclude, explain }: SearchFlags): SearchOptions {
  return { limit, currentFile: file, path, exclude, explain };
}

function textOptions({ density, budget, limit = 0 }: SearchFlags): SearchTextOptions {
  const forMany = limit > 10 && !density ? limit * TOKENS_PER_RESULT : undefined;
  return { density, tokenBudget: budget ?? forMany, reader: 'terminal' };
}

/** A report may be longer than a command line can be, and may start with a dash. */
async function queryOf(words: string[]): Promise<string> {
  if (words.join(' ') !== '-') return words.join(' ');
  const text = decodeText(await buffer(process.stdin));
  if (text === undefined) throw new CographError('INVALID_INPUT', 'The standard input is not text.');
  return text;
}

export function addSearchCommands(program: Command): void {
  const search = projectCommand(program, 'search <query...>', 'find code by what it does, or by an identifier', [
    'search how do we handle token expiry',
    'search retry --file src/api/client.ts --explain',
    'search - < bug-report.md',
  ]);
  withSearchFlags(search, 10).action(async (words: string[], flags: SearchFlags) => {
    const query = await queryOf(words);
    const answer = await withProject(flags, (project) => project.search(query, searchOptions(flags)));
    printAnswer(flags, answer, () => searchText(answer, textOptions(flags)));
  });

  const task = projectCommand(program, 'task <task...>', 'the code, memories and open tasks for a piece of work', [
    'task add a retry to the payment webhook',
    'task fix the login redirect --budget 4000',
  ]);
  withSearchFlags(task, 8).action(async (words: string[], flags: SearchFlags) => {
    const query = await queryOf(words);
    const brief = await withProject(flags, (project) => project.startTask(query, searchOptions(flags)));
    printAnswer(flags, brief, () => taskText(brief, textOptions(flags)));
  });
}
