// The command line: its commands, arguments and flags, and the keys of what each command prints with --json.
import { fact, jsonFacts } from './facts.mjs';
import { inSandbox } from './sandbox.mjs';

/** Run in this order, each with --json. `<id>` is the id in the last answer that had one. */
const SAMPLES = [
  'index',
  'link ../till --shared-database',
  'memory add Totals are in cents --anchor src/cart.ts#total --anchor table:orders --tag money',
  'memory confirm <id>',
  'checkpoint save Totals work --task Rounding',
  'checkpoint get',
  'checkpoint list',
  'memory list',
  'memory recall cents',
  'blast src/cart.ts#total --why src/checkout.ts',
  'diff',
  'tests',
  'callers total',
  'routes',
  'unused',
  'table orders',
  'effects src/checkout.ts',
  'graph',
  'view --no-open',
  'search total --explain',
  'task totals in cents',
  'memory add A note about nothing',
  'memory audit',
  'memory delete <id>',
  'memory import other-memory.jsonl',
  'memory sync',
  'memory export',
  'memory export --format csv',
  'memory export memory.csv',
  'memory restore',
  'memory restore --entity Fax',
  'memory restore latest',
  'doctor',
  'instructions',
  'instructions --write --client cursor',
  'register --client cursor',
  'unregister --client cursor',
  'setup --yes --client cursor',
  'start',
  'status',
  'stop',
  'unlink ../till',
];

function usageFacts({ path, args, flags }) {
  const argumentFacts = args.flatMap(({ required, variadic }, at) => {
    const place = `${path}(${at})${required ? '' : '?'}`;
    return [fact(place, 'one word'), ...(variadic ? [fact(place, 'more words')] : [])];
  });
  const flagFacts = flags.flatMap(({ names, takesValue, variadic, mandatory, choices }) => {
    const values = choices?.map((choice) => JSON.stringify(choice)) ?? [takesValue ? 'takes a value' : 'flag'];
    const all = [...values, ...(variadic ? ['more words'] : [])];
    // A flag that must be given is written as an argument, where the comparison looks for what has become required.
    return names.flatMap((name) => all.map((value) => fact(mandatory ? `${path}(${name})` : `${path} ${name}`, value)));
  });
  return [fact(path, 'command'), ...argumentFacts, ...flagFacts];
}

function parseAnswer(sample, { stdout, stderr }) {
  try {
    return JSON.parse(stdout);
  } catch (cause) {
    throw new Error(`\`cograph ${sample}\` printed no JSON.\n${stdout}${stderr}`, { cause });
  }
}

function answerFacts({ run }, commands) {
  const commandOf = (sample) => commands.findLast(({ path }) => `cograph ${sample} `.startsWith(`${path} `));
  const unsampled = commands.filter(
    (command) =>
      command.flags.some(({ names }) => names.includes('--json')) &&
      !SAMPLES.some((sample) => commandOf(sample) === command),
  );
  if (unsampled.length > 0)
    throw new Error(`Add a sample to scripts/surface/cli.mjs for: ${unsampled.map(({ path }) => path).join(', ')}.`);

  let id;
  try {
    // A sample of a command that is not there matches only the program itself, which comes first.
    return SAMPLES.filter((sample) => commandOf(sample) !== commands[0]).flatMap((sample) => {
      const answer = parseAnswer(sample, run('cograph', [...sample.replace('<id>', id).split(' '), '--json']));
      id = answer.id ?? id;
      return jsonFacts(`${commandOf(sample).path} --json ->`, answer);
    });
  } finally {
    run('cograph', ['stop']);
  }
}

function hookFacts({ run }) {
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'sample' });
  return jsonFacts('cograph hook ->', parseAnswer('hook', run('cograph', ['hook'], { input })));
}

export function cliFacts(checkout) {
  return inSandbox(checkout, (sandbox) => {
    const nodeFlags = ['--import', new URL('./list-commands.mjs', import.meta.url).href];
    const commands = parseAnswer('--help', sandbox.run('cograph', ['--help'], { nodeFlags }));
    return [...commands.flatMap(usageFacts), ...answerFacts(sandbox, commands), ...hookFacts(sandbox)];
  });
}
