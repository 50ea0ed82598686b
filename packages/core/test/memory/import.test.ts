import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Files, makeFolder } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { newMemory, outline } from './stores.js';

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');

async function imported(files: Files, name = Object.keys(files)[0]) {
  const memory = newMemory();
  const path = join(makeFolder(files), name);
  const report = await memory.importFile(path);
  const once = await memory.export('json');
  await memory.importFile(path);
  expect(await memory.export('json'), 'importing twice').toBe(once);
  return { memory, report };
}

const ZOE = { name: 'Zoë', entityType: 'person', observations: ['likes tea', 'C:\\dir'] };
const BOB = { name: 'Bob', entityType: 'person', observations: [] };
const KNOWS = { from: 'Zoë', to: 'Bob', relationType: 'knows' };
const EXPECTED = {
  entities: [
    ['Zoë', 'person', 'likes tea', 'C:\\dir'],
    ['Bob', 'person'],
  ],
  relations: [['Zoë', 'knows', 'Bob']],
};
const JSONL = lines({ type: 'entity', ...ZOE }, { type: 'entity', ...BOB }, { type: 'relation', ...KNOWS });
const CSV = `# ENTITIES
name,entityType,observations,createdAt,lastModified,tags,importance
Zoë,person,"likes tea; C:\\dir",2024-01-01T00:00:00.000Z,,,
Bob,person,,,,,

# RELATIONS
from,to,relationType,createdAt,lastModified
Zoë,Bob,knows,,`;
const GRAPHML = `<?xml version="1.0"?><graphml><graph id="G">
<node id="Zo&#235;"><data key="d0">person</data><data key="observations"><![CDATA[likes tea; C:\\dir]]></data></node>
<node id="Bob"><data key="d0">person</data><data key="d1"/></node>
<edge source="Zo&#xEB;" target="Bob"><data key="e0">knows</data></edge></graph></graphml>`;

test.each<[string, string | Uint8Array]>([
  ['JSON Lines', JSONL],
  ['with a BOM, CRLF and blank lines', `\ufeff${JSONL.replaceAll('\n', '\r\n\r\n')}\r\n`],
  ['as UTF-16', Buffer.from(`\ufeff${JSONL}`, 'utf16le')],
  ['with a name on two lines', `${lines({ type: 'entity', ...ZOE, observations: ['likes tea'] })}\n${JSONL}`],
  ['one object', JSON.stringify({ entities: [ZOE, BOB], relations: [KNOWS] }, null, 2)],
  ['CSV', CSV],
  [
    'CSV from a spreadsheet',
    Buffer.from(
      CSV.replaceAll(',', ';')
        .replace(/^(#.*|)$/gm, '$1;;;;;;')
        .replaceAll('\n', '\r\n'),
      'latin1',
    ),
  ],
  ['CSV with tabs and a title', `My export\n${CSV.replaceAll(',', '\t')}`],
  [
    'CSV with other columns first',
    'Entity Type,Name,Observations\nperson,Zoë,likes tea;C:\\dir\nperson,Bob\n\nto,from,relation_type\nBob,Zoë,knows',
  ],
  ['GraphML', GRAPHML],
])('%s is recognised by content', async (_form, content) => {
  const { memory, report } = await imported({ 'old.txt': content });
  expect([await outline(memory), report.errors]).toEqual([EXPECTED, []]);
});

test('a bad line is named, and the rest loads', async () => {
  const bad = [
    '{"type":"entity","na',
    '{"type":"entity","name":5}',
    '{"type":"entity","name":"Bob","createdAt":"01/02/2024"}',
  ];
  const { memory, report } = await imported({ 'memory.jsonl': [JSONL, ...bad].join('\n') });
  expect(await outline(memory)).toEqual(EXPECTED);
  expect(report.errors).toEqual(
    [/^line 4: not valid JSON/, /^line 5: name/, /^line 6 \(kept.*01\/02\/2024/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test("a spreadsheet's dates are read where they can mean only one day", async () => {
  const rows = ['a,t,18/06/2024', 'b,t,6/18/2024 1:05 PM', 'c,t,02.03.2024 09:30', 'd,t,02/03/2024', ',t,'];
  const { memory, report } = await imported({ 'a.csv': ['name,entityType,createdAt', ...rows].join('\n') });
  const dates = (await memory.graph.read()).entities.map(({ createdAt }) => createdAt.slice(0, 16));
  expect(dates).toEqual(['2024-06-18T00:00', '2024-06-18T13:05', '2024-03-02T09:30', expect.any(String)]);
  expect(report.errors).toEqual([expect.stringMatching(/^line 5.*02\/03\/2024/), 'line 6: name: required.']);
});

test("the enhanced server's fields and side files", async () => {
  const dates = { createdAt: '2024-01-01T00:00:00.000Z', lastModified: '2024-02-01T00:00:00.000Z' };
  const search = {
    name: 's',
    query: 'tea',
    searchType: 'fuzzy',
    createdAt: dates.createdAt,
    useCount: 3,
    lastUsed: dates.lastModified,
  };
  const alias = { alias: 'js', canonical: 'javascript', description: 'short', createdAt: dates.createdAt };
  const { memory, report } = await imported({
    'm.jsonl': lines(
      { type: 'entity', ...ZOE, ...dates, tags: ['a'], importance: 3, parentId: 'Bob' },
      { type: 'entity', ...BOB, parentId: 'Zoë' },
      { type: 'relation', ...KNOWS, to: 'Ghost', ...dates },
    ),
    'm-saved-searches.jsonl': lines(search),
    'm-tag-aliases.jsonl': lines(alias),
  });
  expect(report.errors).toEqual([expect.stringContaining('cycle')]);
  expect(await memory.graph.read()).toMatchObject({
    entities: [{ ...dates, tags: ['a'], importance: 3, parentId: 'Bob' }, { name: 'Bob' }],
    relations: [{ to: 'Ghost', ...dates }],
  });
  expect([await memory.savedSearches.list(), await memory.tags.aliases()]).toEqual([[search], [alias]]);
});

test("AgentMemory's snapshot and log, with the entities that it never logged", async () => {
  const traceback = 'Traceback (most recent call last):\n  File "/old/a.py", line 3, in load\nKeyError: 17';
  const insight = {
    kind: 'error',
    text: 'KeyError: 17',
    code: null,
    source: 'a.py',
    metadata: { traceback },
    created_at: '2024-03-01T10:00:00.123456+00:00',
  };
  const event = (type: string, payload: object) => ({ type, ts: '2024-03-02T00:00:00Z', payload });
  const { memory, report } = await imported(
    {
      'agentmemory.json': JSON.stringify({
        entities: [
          {
            name: 'error:0123456789ab',
            entity_type: 'Error',
            tags: ['old'],
            description: 'old',
            observations: [insight],
          },
        ],
        relations: [{ from_: 'error:0123456789ab', to: 'Guard', relation_type: 'fixed_by', confidence: null }],
      }),
      'agentmemory.log.jsonl': lines(
        event('entity_upserted', {
          name: 'error:0123456789ab',
          entity_type: 'Error',
          tags: ['new'],
          description: null,
        }),
        event('insight_added', { entity_name: 'Implicit', observation: { kind: 'snippet', code: 'x = 1' } }),
        event('relation_created', { from: 'Implicit', to: 'Guard', relation_type: 'uses' }),
      ),
    },
    '.',
  );
  expect(report).toMatchObject({ formats: ['agentmemory'], errors: [] });
  expect(await outline(memory)).toEqual({
    entities: [
      ['error:0123456789ab', 'Error', 'KeyError: 17'],
      ['Implicit', 'Concept', 'x = 1'],
      ['Guard', 'Concept'],
    ],
    relations: [
      ['error:0123456789ab', 'fixed_by', 'Guard'],
      ['Implicit', 'uses', 'Guard'],
    ],
  });
  const [error] = (await memory.graph.read()).entities;
  expect(error).toMatchObject({
    tags: ['new'],
    observations: [{ createdAt: '2024-03-01T10:00:00.123Z', metadata: { traceback } }],
  });
  const again = {
    feature: 'f',
    exceptionType: 'KeyError',
    message: '99',
    traceback: traceback.replace('/old', '/new'),
  };
  expect(await memory.journal.recordError(again)).toMatchObject({
    name: error.name,
    timesSeen: 2,
    fixes: [{ name: 'Guard' }],
  });
});

test("ContextGraph's database, while its server has it open", async () => {
  const { root, memory } = await projectOf({ 'a.ts': 'export function parseToken() {}', '.contextgraph/x': '' });
  const folder = join(root, '.contextgraph');
  const db = openDatabase(join(folder, 'index.sqlite'));
  onTestFinished(() => db.close());
  const id = (digit: number) => `${digit}1111111-2222-4333-8444-555555555555`;
  db.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE memories (id TEXT PRIMARY KEY, content TEXT, tags TEXT, embedding TEXT, created_at INTEGER);
    CREATE TABLE checkpoints (id TEXT PRIMARY KEY, summary TEXT, open_tasks TEXT, created_at INTEGER);
    INSERT INTO memories VALUES ('${id(1)}', 'parseToken is slow', '["Auth"]', '[1]', 1700000000), ('${id(2)}', 'Untagged', NULL, NULL, 1700000001);
    INSERT INTO checkpoints VALUES ('${id(4)}', 'first', '[]', 1700000000), ('${id(3)}', 'second', '["task"]', 1700000000)`);
  const files = readdirSync(folder);
  expect(memory.findImportable()).toEqual([join(folder, 'index.sqlite')]);
  expect(await memory.importFile(folder)).toMatchObject({ entitiesAdded: 4, errors: [] });
  expect((await memory.list()).memories).toMatchObject([
    { id: id(2), tags: [] },
    {
      id: id(1),
      tags: ['Auth'],
      createdAt: '2023-11-14T22:13:20.000Z',
      status: 'current',
      anchors: [{ symbol: 'parseToken' }],
    },
  ]);
  expect(await memory.checkpoints.latest()).toMatchObject({ id: id(3), summary: 'second', openTasks: ['task'] });
  expect(await memory.add({ content: 'Untagged' })).toMatchObject({ id: id(2), created: false });
  expect(readdirSync(folder)).toEqual(files);
});

test('what cannot be imported is refused with its cause', async () => {
  const memory = newMemory();
  const bomb = '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><graphml>&b;</graphml>';
  const folder = makeFolder({
    huge: '',
    binary: Buffer.from([0x50, 0x4b, 0, 0, 0, 0, 0xff, 0xfe]),
    prose: 'Dear diary',
    bomb,
    junk: '{x\n'.repeat(1e5),
    many: '{}\n'.repeat(1_000_001),
  });
  truncateSync(join(folder, 'huge'), 257 * 1024 * 1024);
  const refusals = {
    huge: 'import limit',
    binary: 'not text',
    prose: 'no "# ENTITIES"',
    bomb: 'entity declarations',
    junk: 'More than 1000',
    many: '1000000 entities and relations',
    none: 'no file',
  };
  for (const [name, cause] of Object.entries(refusals))
    await expect(memory.importFile(join(folder, name))).rejects.toThrow(cause);
  expect(memory.exists()).toBe(false);
});

test('a bad observation, tag list or confidence costs only itself', async () => {
  const observations = ['likes tea', null, { text: 'C:\\dir', created_at: 'yesterday' }];
  const { memory, report } = await imported({
    'old.jsonl': lines(
      { type: 'entity', ...ZOE, observations, tags: 'one' },
      { type: 'entity', ...BOB },
      { type: 'relation', ...KNOWS, confidence: 'high' },
    ),
  });
  expect(await outline(memory)).toEqual(EXPECTED);
  expect(report.errors).toEqual(
    [/line 1.*observations\[1]/, /line 1.*created_at/, /line 1.*tags/, /line 3.*confidence/].map((cause) =>
      expect.stringMatching(cause),
    ),
  );
});

test('an archived entity comes back when an import adds to it', async () => {
  const memory = newMemory();
  await memory.importText(JSONL);
  await memory.maintenance.archive({ importanceLessThan: 1 });
  await memory.importText(JSONL.replace('likes tea', 'likes coffee'));
  expect(await memory.maintenance.archived()).toEqual(['Bob']);
});
