// Times memory tools at scale, over stdio through the SDK's client, beside the official memory server.
// Usage: npm run bench -- memory/speed [entities = 100000]
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const SIZE = Number(process.argv[2] ?? 100_000);
const RUNS = 15;
const OURS = fileURLToPath(new URL('../../apps/context-mcp/dist/main.js', import.meta.url));
const OFFICIAL = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-memory/dist/index.js');

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const pick = (items) => items[Math.floor(random() * items.length)];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const madeUpWord = (syllables) => times(syllables, () => pick('bcdfghklmnprstvwz') + pick('aeiou')).join('');

// Word frequencies fall off as they do in prose. Each name has one word that is its own.
const vocabulary = times(20_000, () => madeUpWord(2 + Math.floor(random() * 3)));
const word = () => vocabulary[Math.floor(vocabulary.length ** random()) - 1];
const entities = times(SIZE, () => ({
  name: `${word()} ${madeUpWord(5)}`,
  entityType: pick(['person', 'project', 'service', 'concept']),
  observations: times(2, () => times(6, word).join(' ')),
}));
for (let index = 1000; index < SIZE; index += 1000)
  entities[index] = { ...entities[index - 1], name: `${entities[index - 1].name}s` };
const relations = times(SIZE / 2, () => ({
  from: pick(entities).name,
  to: pick(entities).name,
  relationType: 'knows',
}));
const lines = [
  ...entities.map((one) => ({ type: 'entity', ...one })),
  ...relations.map((one) => ({ type: 'relation', ...one })),
];

const folder = mkdtempSync(join(tmpdir(), 'cograph-memory-'));
const ownWord = () => pick(entities).name.split(' ')[1];
const misspelt = (text) => text.slice(0, 4) + text.slice(5);

async function start(name, args) {
  const path = join(folder, `${name}.jsonl`);
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n'));
  const client = new Client({ name: 'bench', version: '0' });
  const env = { ...process.env, MEMORY_FILE_PATH: path, XDG_STATE_HOME: folder };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));
  return client;
}

/** The time of the first call, and the median of the rest. A call that finds nothing would prove nothing. */
async function measure(client, name, makeArguments, runs = RUNS) {
  const took = [];
  for (let run = 0; run <= runs; run++) {
    const began = performance.now();
    const result = await client.callTool({ name, arguments: makeArguments() }, undefined, { timeout: 600_000 });
    took.push(performance.now() - began);
    const { text } = result.content[0];
    if (result.isError || text.length < 45) throw new Error(`${name} answered: ${text}`);
  }
  const [first, ...rest] = took;
  return { first, median: rest.sort((a, b) => a - b)[runs >> 1] ?? first };
}

const rounded = (value) => (value === undefined ? '' : Number(value.toFixed(1)));
const CALLS = [
  [
    'create_entities',
    () => ({ entities: [{ name: madeUpWord(8), entityType: 'person', observations: [times(6, word).join(' ')] }] }),
  ],
  ['search_nodes', () => ({ query: ownWord() })],
  ['search_nodes_ranked', () => ({ query: `${ownWord()} ${ownWord()}` })],
  ['boolean_search', () => ({ query: `(${ownWord()} OR name:${ownWord()}) AND NOT type:place` })],
  ['fuzzy_search', () => ({ query: misspelt(ownWord()) })],
  ['fuzzy_search', () => ({ query: pick(entities).observations[0].replaceAll(' ', '') }), 'fuzzy_search, a sentence'],
];

const ours = await start('ours', [OURS, '--compat', 'enhanced']);
const official = await start('official', [OFFICIAL]);
try {
  const { first } = await measure(ours, 'open_nodes', () => ({ names: [entities[0].name] }), 0);
  const megabytes = statSync(join(folder, 'ours.cograph.sqlite')).size / 1e6;
  console.log(
    `${SIZE} entities taken in once, in ${rounded(first / 1000)} s. The database has ${rounded(megabytes)} MB.`,
  );
  const table = {};
  for (const [index, [name, makeArguments, label = name]] of CALLS.entries()) {
    const mine = await measure(ours, name, makeArguments);
    const theirs = index < 2 ? (await measure(official, name, makeArguments, 5)).median : undefined;
    const ratio = theirs && theirs / mine.median;
    table[label] = {
      'median ms': rounded(mine.median),
      'first ms': rounded(mine.first),
      'official ms': rounded(theirs),
      ratio: rounded(ratio),
    };
  }
  table.find_duplicates = { 'first ms': rounded((await measure(ours, 'find_duplicates', () => ({}), 0)).first) };
  console.table(table);
} finally {
  await Promise.all([ours.close(), official.close()]);
  rmSync(folder, { recursive: true, force: true });
}
