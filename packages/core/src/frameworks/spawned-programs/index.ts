// Code that starts one of the project's own programs depends on it, as the tests of a command line do.

import { nameOf } from '../../files/paths.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, type SymbolRef, type Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { entriesOfModule, entriesOfName, entriesOfPath } from './entries.js';

const PACKAGES = /^((node:)?child_process|execa|cross-spawn|nano-spawn|tinyexec|subprocess|pexpect)([:.]|$)/;
const STANDARD = /^(os\.(system|popen)|asyncio\.create_subprocess_\w+)$/;
/** Words that come before the program that is meant. */
const LAUNCHER =
  /^(\0|(node|tsx|ts-node|bunx?|deno|npx|p?npm|yarn|python[\d.]*|py|uvx?|poetry|pipenv|coverage|env|(ba)?sh)(\.exe)?|run|exec|\w+=.*)$/;
const BUILDS_PATH = /^(join|joinpath|resolve|normalize|abspath|realpath|fileURLToPath|fspath|Path|which)$/;
const MAX_DEPTH = 6;

function startsProcess(file: FrameworkFile, { target, value }: Call): boolean {
  const isSpawner = (callee: Traced): boolean => {
    const { module = '', steps = [] } = file.origin(callee) ?? {};
    const name = [module, ...steps.map((step) => step.name)].join('.');
    return PACKAGES.test(module) || STANDARD.test(name);
  };
  if (isSpawner(target)) return true;
  // As after `promisify(execFile)`.
  const made = file.settle(value.callee);
  return made.kind === 'call' && made.args.some(isSpawner);
}

/** The strings in an argument. A path that is put together keeps the parts that are known. */
function stringsOf(file: FrameworkFile, value: Traced, depth = 0): string[] {
  if (depth > MAX_DEPTH) return [HOLE];
  const inner = (part: Traced): string[] => stringsOf(file, part, depth + 1);
  const first = (part: Traced): string => inner(part)[0] ?? HOLE;
  return file.options(value).flatMap((option) => {
    if (option.kind === 'list') return option.parts.flatMap(inner);
    if (option.kind === 'object' || option.kind === 'function') return [];
    if (option.kind === 'join') {
      if (option.parts.some((part) => file.settle(part).kind === 'list')) return option.parts.flatMap(inner);
      if (file.texts(option).some((text) => text.includes(HOLE))) return [option.parts.map(first).join('')];
    }
    if (option.kind !== 'call') return file.texts(option);
    const { callee } = option;
    if (callee.kind === 'member' && callee.holder.kind === 'text' && callee.name === 'split')
      return [callee.holder.value];
    const name = file.origin(option)?.steps.at(-1)?.name ?? '';
    if (name === 'split') return option.args.slice(0, 1).map(first);
    if (name === 'which') return option.args.map(first);
    return BUILDS_PATH.test(name) ? [[HOLE, ...option.args.map(first)].join('/')] : [HOLE];
  });
}

/** Files that the program is only given, as in `git add src/cli.js`, do not count. */
function entriesOf(file: FrameworkFile, words: readonly string[]): SymbolRef[] {
  const entries: SymbolRef[] = [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1] ?? '';
    if (word.startsWith('-') || LAUNCHER.test(nameOf(word))) continue;
    const byPath = before === '-m' ? entriesOfModule(file, word) : entriesOfPath(file, word);
    entries.push(...(byPath.length > 0 ? byPath : entriesOfName(file, nameOf(word))));
    // It may be the value of a launcher's flag.
    if (before === '-m' ? word !== 'coverage' : !before.startsWith('-')) break;
  }
  return entries;
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (!startsProcess(file, call)) continue;
    const [command, ...rest] = [call.argument('args', 0), ...call.args.slice(1)].flatMap((value) =>
      stringsOf(file, value),
    );
    // The first may be a path with spaces in it, or a whole line for a shell.
    const lines = (command ?? '').split(/&&|[;|]/).map((line) => line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []);
    const readings = [[command ?? ''], ...lines.map((words) => words.map((word) => word.replace(/["']/g, '')))];
    for (const entry of readings.flatMap((words) => entriesOf(file, [...words, ...rest])))
      if (entry.path !== file.path || entry.symbol) file.use(call, entry, { isPossible: true });
  }
}

export const spawnedPrograms: Framework = {
  name: 'Spawned programs',
  languages: ['TypeScript', 'Python'],
  read(file) {
    const imports = (pattern: RegExp): boolean => file.imports.some(({ specifier }) => pattern.test(specifier));
    if (imports(PACKAGES) || file.calls.some(({ name }) => /^(system|popen|create_subprocess_\w+)$/.test(name)))
      read(file);
  },
  imports: new RegExp(`${PACKAGES.source}|^(os|asyncio)(:|$)`),
};
