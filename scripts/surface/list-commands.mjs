// Preloaded into the CLI with `node --import`. It prints the commands as JSON in place of running one, hidden ones too.
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';

const { Command } = createRequire(realpathSync(process.argv[1]))('commander');

function describe(command, path) {
  const { registeredArguments, options, commands } = command;
  const own = {
    path,
    args: registeredArguments.map(({ required, variadic }) => ({ required, variadic })),
    flags: options.map(({ long, short, required, optional, variadic, mandatory, argChoices }) => ({
      names: [long, short].filter(Boolean),
      takesValue: required || optional,
      variadic,
      mandatory,
      choices: argChoices,
    })),
  };
  const names = (inner) => [inner.name(), ...inner.aliases()];
  return [own, ...commands.flatMap((inner) => names(inner).flatMap((name) => describe(inner, `${path} ${name}`)))];
}

function printCommands() {
  console.log(JSON.stringify(describe(this, this.name())));
}

Object.assign(Command.prototype, { parse: printCommands, parseAsync: printCommands });
