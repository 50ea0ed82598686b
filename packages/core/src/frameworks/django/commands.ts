// Management commands, which are found by the names of their files.

import type { FrameworkFile, NamedNode } from '../../model/framework-file.js';
import { type Given, UNTRACED } from '../../model/traced.js';
import { placeOf, symbolIn, useWhole } from './values.js';

const COMMAND_FILE = /(?:^|\/)management\/commands\/([^_/][^/]*)\.py$/;
/** The test runner calls these itself. */
const RUN_FOR_TESTS = /^(test|migrate|flush|check|loaddata|createcachetable)$/;
const STARTS_PROCESS = /^(run|call|check_call|check_output|Popen|system|execute_from_command_line)$/;

const commandNode = (name: Given): NamedNode => ({ kind: 'command', name });

function readCommand(file: FrameworkFile): void {
  const name = COMMAND_FILE.exec(file.path)?.[1];
  const command = name && file.symbols.find((symbol) => symbol.name === 'Command');
  if (!name || !command || RUN_FOR_TESTS.test(name)) return;
  file.provide(commandNode(name), placeOf(command), UNTRACED);
  useWhole(file, placeOf(command), symbolIn(file, command.name));
  file.explainSymbol(command.name);
}

export function readCommands(file: FrameworkFile): void {
  readCommand(file);
  for (const call of file.calls) {
    if (call.name === 'call_command')
      file.consume(commandNode(call.argument('command_name', 0)), call, { isCertain: true });
    else if (file.isTest && STARTS_PROCESS.test(call.name)) {
      const words = file.items(call.args[0]).flatMap((item) => file.texts(item).flatMap((text) => text.split(' ')));
      const at = words.findIndex((word) => /(manage\.py|django-admin|^django)$/.test(word));
      if (at >= 0) file.consume(commandNode(words[at + 1]), call);
    }
  }
}
