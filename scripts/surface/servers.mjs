// The two servers as a client sees them: flags, HTTP routes, toolsets, each tool's arguments, and its answer's keys.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { fact, jsonFacts, schemaFacts } from './facts.mjs';
import { SAMPLE_CALLS } from './sample-calls.mjs';
import { inSandbox } from './sandbox.mjs';

const SERVERS = ['cograph-blast-mcp', 'cograph-context-mcp'];

async function withClient(transport, work) {
  const client = new Client({ name: 'surface', version: '0' });
  await client.connect(transport);
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

function overStdio({ cwd, env, script }, program, flags, work) {
  const args = [script(program), ...flags];
  return withClient(new StdioClientTransport({ command: process.execPath, args, cwd, env, stderr: 'ignore' }), work);
}

/** From --help, where a flag's line starts `  --name <value>`, and a value that is one of few reads `<a|b>`. */
function flagsOf({ run }, program) {
  return [...run(program, ['--help']).stdout.matchAll(/^ +(--[\w-]+)(?: <(\S+)>)?/gm)].map(([, name, value]) => ({
    name,
    values: /^\w+(\|\w+)+$/.test(value) ? value.split('|') : undefined,
    takesValue: value !== undefined,
  }));
}

/** A server names its toolsets when it is asked for one that it lacks. */
function toolsetsOf({ run }, program) {
  const { stderr } = run(program, ['--toolsets', 'no-such-toolset']);
  const names = /Choose from: (.+)\./.exec(stderr)?.[1];
  if (!names) throw new Error(`${program} did not name its toolsets:\n${stderr}`);
  return names.split(', ');
}

async function listingFacts(place, client) {
  const { tools } = await client.listTools();
  const { resources = [] } = client.getServerCapabilities().resources ? await client.listResources() : {};
  return [
    fact(`${place} is named`, client.getServerVersion().name),
    ...tools.map(({ name }) => fact(`${place} lists`, name)),
    ...resources.map(({ uri }) => fact(`${place} lists`, uri)),
  ];
}

/** Most tools answer in prose, which promises no keys. */
function jsonIn(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

async function toolFacts(prefix, client) {
  const { tools } = await client.listTools();
  const unsampled = tools.filter((tool) => !SAMPLE_CALLS.some(([name]) => name === tool.name));
  if (unsampled.length > 0)
    throw new Error(`Add a call to scripts/surface/sample-calls.mjs for: ${unsampled.map(({ name }) => name)}.`);
  const facts = tools.flatMap(({ name, inputSchema, outputSchema }) => [
    ...schemaFacts(`${prefix} ${name}(arguments)`, inputSchema),
    ...(outputSchema ? schemaFacts(`${prefix} ${name} structured ->`, outputSchema) : []),
  ]);
  const answers = {};
  for (const [name, given] of SAMPLE_CALLS.filter(([name]) => tools.some((tool) => tool.name === name))) {
    const result = await client.callTool({ name, arguments: typeof given === 'function' ? given(answers) : given });
    answers[name] = result.content[0].text;
    if (result.isError) throw new Error(`The sample call of ${name} failed: ${answers[name]}`);
    const json = jsonIn(answers[name]);
    if (json !== undefined) facts.push(...jsonFacts(`${prefix} ${name} text ->`, json));
  }
  return facts;
}

async function httpFacts({ cwd, env, script }, program) {
  const args = [script(program), '--http', '--port', '0'];
  const server = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  try {
    for await (const line of createInterface(server.stderr)) {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (!address) continue;
      await withClient(new StreamableHTTPClientTransport(new URL('/mcp', address)), (client) => client.ping());
      const health = await (await fetch(new URL('/health', address))).json();
      return [fact(`${program} /mcp`, 'Streamable HTTP'), ...jsonFacts(`${program} GET /health ->`, health)];
    }
    throw new Error(`${program} --http ended without naming its address.`);
  } finally {
    server.kill();
    await exited;
  }
}

async function factsOf(checkout, program) {
  const facts = [];
  const flags = await inSandbox(checkout, async (sandbox) => {
    const selections = [[], ['--read-only'], ...toolsetsOf(sandbox, program).map((name) => ['--toolsets', name])];
    for (const selection of selections) {
      const place = [program, ...selection].join(' ');
      facts.push(...(await overStdio(sandbox, program, selection, (client) => listingFacts(place, client))));
    }
    facts.push(
      ...(await overStdio(sandbox, program, ['--toolsets', 'all,lean'], (client) => toolFacts('tool', client))),
    );
    facts.push(...(await httpFacts(sandbox, program)));
    return flagsOf(sandbox, program);
  });
  for (const { name, values, takesValue } of flags) {
    const accepted = values?.map((value) => JSON.stringify(value)) ?? [takesValue ? 'takes a value' : 'flag'];
    facts.push(...accepted.map((value) => fact(`${program} ${name}`, value)));
  }
  // Standing in for another server, a tool has that server's arguments and keys.
  for (const other of flags.find(({ name }) => name === '--compat')?.values ?? []) {
    const both = async (client) => [
      ...(await listingFacts(`${program} --compat ${other}`, client)),
      ...(await toolFacts(`${other} tool`, client)),
    ];
    facts.push(...(await inSandbox(checkout, (sandbox) => overStdio(sandbox, program, ['--compat', other], both))));
  }
  return facts;
}

export async function serverFacts(checkout) {
  return (await Promise.all(SERVERS.map((program) => factsOf(checkout, program)))).flat();
}
