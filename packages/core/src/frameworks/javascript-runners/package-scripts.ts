// How the scripts of a package.json start a runner.
import { nameOf } from '../../files/paths.js';
import type { Package } from '../../languages/typescript/resolve/packages.js';
import { isRecord } from '../../support/collections.js';

export interface ScriptCommand {
  script: string;
  /** As `NAME=value`. */
  variables: string[];
  /** A program that sets variables and starts the rest, as `dotenv -e .env.test --` does. */
  wrapper: string[];
  program: string;
  args: string[];
}

const TOKEN = /&&|\|\||[;|&\n]|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;|&"'\\])+/gs;
const SEPARATOR = /^(&&|\|\||[;|&\n])$/;
const VARIABLE = /^[A-Za-z_]\w*=/;
const PASSES_ON = /^(env|export|cross-env|npx|bunx|pnpm|yarn|exec|c8|nyc|--.*)$/;
const INTERACTIVE = /watch|debug|dev|update|snap|bench|\bui\b/i;

const unquoted = (word: string): string =>
  word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs, (_all, double?: string, single?: string, escaped?: string) =>
    double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(["\\$`])/g, '$1'),
  );

/** No shell runs the command, so a variable keeps only what is written out: `${TZ:-UTC}` gives `UTC`. */
function writtenOut(variable: string): string[] {
  const text = variable.replace(/\$\{\w+:?-([^}]*)\}/g, '$1').replace(/\$\{?NODE_OPTIONS\}? ?/, '');
  return /[$`]/.test(text) ? [] : [text];
}

function commandOf(script: string, words: string[], exported: readonly string[]): ScriptCommand {
  const variables = [...exported];
  const wrapper: string[] = [];
  let rest = words;
  for (let [word = ''] = rest; rest.length > 0; [word = ''] = rest) {
    const length = /^dotenvx?$/.test(word) ? rest.indexOf('--') + 1 : 0;
    if (VARIABLE.test(word)) variables.push(...writtenOut(word));
    else if (length > 0) wrapper.push(...rest.slice(0, length));
    else if (!PASSES_ON.test(word)) break;
    rest = rest.slice(length || 1);
  }
  // `node --experimental-vm-modules node_modules/jest/bin/jest.js`
  const binary = rest[0] === 'node' ? rest.findIndex((word) => /node_modules\/.*(jest|vitest)[.\w]*$/.test(word)) : -1;
  const options = rest.slice(1, Math.max(binary, 0)).filter((word) => !word.startsWith('--inspect'));
  if (options.length > 0) {
    const set = variables.findLast((one) => one.startsWith('NODE_OPTIONS='));
    variables.push(`${set ? `${set} ` : 'NODE_OPTIONS='}${options.join(' ')}`);
  }
  const [program = '', ...args] = rest.slice(Math.max(binary, 0));
  return { script, variables, wrapper, program: nameOf(program).replace(/\.[cm]?js$/, ''), args };
}

function commandsIn(script: string, text: string): ScriptCommand[] {
  const groups: string[][] = [[]];
  for (const [token] of text.matchAll(TOKEN)) {
    if (SEPARATOR.test(token)) groups.push([]);
    else if (!/^\d?[<>]/.test(token)) groups.at(-1)?.push(unquoted(token));
  }
  let exported: string[] = [];
  return groups.map((words) => {
    const command = commandOf(script, words, exported);
    if (words[0] === 'export') exported = command.variables;
    return command;
  });
}

/** Those of `test` come first, then those of the scripts that it names. Scripts for a person at work come last. */
export function scriptCommands({ manifest }: Package): ScriptCommand[] {
  const scripts = Object.entries(isRecord(manifest.scripts) ? manifest.scripts : {});
  const commands = scripts.flatMap(([name, text]) => (typeof text === 'string' ? commandsIn(name, text) : []));
  const named = commands.filter(({ script }) => script === 'test').flatMap(({ program, args }) => [program, ...args]);
  const rank = ({ script }: ScriptCommand): number =>
    [script === 'test', named.includes(script), script === 'test:unit', !INTERACTIVE.test(script), true].indexOf(true);
  return commands.sort((a, b) => rank(a) - rank(b));
}

/** The values of a flag, whether it is written `--config x` or `--config=x`. */
export function flagValues(args: readonly string[], flag: RegExp): string[] {
  return args.flatMap((arg, at) => {
    const [name = '', ...value] = arg.split('=');
    return flag.test(name) ? (value.length > 0 ? value.join('=') : (args[at + 1] ?? [])) : [];
  });
}

/** The flags that match, as they are written, with the values of those that take one. */
export function keptFlags(args: readonly string[], switches: RegExp, valued: RegExp): string[] {
  return args.flatMap((arg, at) => {
    const [name = ''] = arg.split('=');
    if (valued.test(name)) return arg === name ? args.slice(at, at + 2) : arg;
    return switches.test(name) ? arg : [];
  });
}

/** The arguments that are neither flags nor their values. */
export const operandsOf = (args: readonly string[], valued: RegExp): string[] =>
  args.filter((arg, at) => !arg.startsWith('-') && !valued.test(args[at - 1] ?? ''));
