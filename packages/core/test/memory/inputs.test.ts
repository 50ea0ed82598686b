import { join } from 'node:path';
import { openMemory } from '@cograph/core';
import { expect, test, vi } from 'vitest';
import { cograph } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { openDatabase } from '../../src/support/sqlite.js';
import { contents, newMemory, outline } from './stores.js';

const GRAPH = '{"entities": [{"name": "a", "entityType": "t", "observations": ["x"]}]}';
const LINE = '{"type": "entity", "name": "a", "entityType": "t", "observations": ["x"]}';
const FENCE = '```';

test.each([
  '{}',
  '[]',
  '',
  ' \r\n',
  'null',
  '""',
  '{ }\n{}\n',
  '{"entities": {}, "relations": null}',
  '// nothing yet\n{}',
])('a memory file that holds %j is an empty memory', async (text) => {
  const path = join(makeFolder({ 'memory.json': text }), 'memory.json');
  const memory = newMemory(path);
  await memory.add({ content: 'works' });
  expect(await memory.importFile(path)).toMatchObject({ entitiesAdded: 0, errors: [] });
  expect(await contents(memory)).toEqual(['works']);
});

test('a memory file that cannot be read is named, with what to do', async () => {
  const memory = newMemory(join(makeFolder({ 'memory.json': '{"notes": ["x"]}' }), 'memory.json'));
  await expect(memory.list()).rejects.toThrow(/memory\.json cannot be taken in.*move it away/);
});

test.each([
  `// exported\n${GRAPH}`,
  `/* exported\n   today */ ${GRAPH}`,
  `# Entities\n${LINE}\n# the end`,
  `<!-- exported -->\n${GRAPH}`,
  '{\n  // by hand\n  "entities": [{"name": "a", "entityType": "t", "observations": ["x"],},]\n}',
  `${FENCE}json\n${GRAPH}\n${FENCE}`,
  `# Memory\r\n\r\nHere it is, as asked:\r\n\r\n~~~\r\n${LINE}\r\n~~~\r\nThen run:\r\n${FENCE}sh\r\nls\r\n${FENCE}`,
  `${FENCE}csv\nname,entityType,observations\na,t,x\n${FENCE}`,
])('%j is read through its wrapping', async (text) => {
  const memory = newMemory();
  expect((await memory.importText(text)).errors).toEqual([]);
  expect((await outline(memory)).entities).toEqual([['a', 't', 'x']]);
});

test('broken JSON behind a comment is reported as JSON, and JSON in a cell stays in it', async () => {
  const memory = newMemory();
  expect((await memory.importText(`// exported\n${GRAPH.slice(0, -2)}`)).errors).toEqual([
    expect.stringMatching(/^JSON/),
  ]);
  const cell = `see\n${FENCE}\n${LINE}\n${FENCE}`;
  await memory.importText(`name,entityType,observations\nb,t,"${cell.replaceAll('"', '""')}"`);
  expect((await outline(memory)).entities).toEqual([['b', 't', cell]]);
});

test.each(['', ' ', '\u200b'])('no call makes an entity named %j', async (name) => {
  const { memory } = await projectOf({});
  const { graph, journal, maintenance } = memory;
  await graph.createEntities([{ name: 'a' }, { name: 'b' }]);
  const before = await outline(memory);
  for (const call of [
    () => graph.createEntities([{ name: 'c' }, { name }]),
    () => graph.upsertEntity({ name }),
    () => graph.addInsights([{ entityName: name, contents: ['x'] }]),
    () => graph.createRelations([{ from: 'a', to: name, relationType: 'r' }], { createEnds: true }),
    () => maintenance.merge(['a', 'b'], name),
    () => journal.startSession({ feature: name }),
    () => journal.recordError({ feature: name, message: 'x' }),
    () => journal.recordFix({ errorEntity: name }),
  ]) {
    await expect(call()).rejects.toThrow('must not be empty');
  }
  const { errors } = await memory.importText(
    JSON.stringify({ entities: [{ name }, { name: 'a' }], relations: [{ from: 'a', to: name }] }),
  );
  expect(errors).toEqual(['entities[0]: name: must not be empty.', 'relations[0]: relation.to: must not be empty.']);
  expect(await outline(memory)).toEqual(before);
});

test('a memory that stands in for another server takes an empty name as that does, with a warning', async () => {
  const onWarning = vi.fn();
  const memory = openMemory({ path: makeFolder(), onWarning });
  expect(await memory.graph.createEntities([{ name: '' }])).toHaveLength(1);
  memory.close();
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('empty name')]]);
});

test('a nameless entity in our own export is kept, reported, and can be merged away', async () => {
  const { memory } = await projectOf({});
  const entities = [
    { name: 'a', entityType: 't' },
    { name: '', observations: ['x'] },
  ];
  const { errors } = await memory.importText(JSON.stringify({ format: 'cograph-memory', version: 1, entities }));
  expect(errors).toEqual([expect.stringContaining('It was kept')]);
  await memory.maintenance.merge(['a', '']);
  expect((await outline(memory)).entities).toEqual([['a', 't', 'x']]);
});

test('only our own JSON holds personal memories, and an import never makes one shared', async () => {
  const memory = newMemory();
  await memory.graph.createEntities([
    { name: 'hunch', observations: ['hush'], personal: true },
    { name: 'open', parentId: 'hunch' },
  ]);
  await memory.graph.createRelations([{ from: 'open', to: 'hunch', relationType: 'r' }]);
  await memory.checkpoints.save('hush');
  for (const format of ['csv', 'graphml', 'gexf', 'dot', 'markdown', 'mermaid', 'notebook', 'json']) {
    const { document, personalLeftOut, notice } = await memory.exportWithReport(format, { plain: true });
    expect(document).toContain('open');
    expect(document).not.toMatch(/hunch|hush|checkpoint/);
    expect([personalLeftOut, notice]).toEqual([2, expect.stringMatching(/^2 personal/)]);
  }
  const filtered = await memory.export('json', { filter: { entityType: 'Concept' } });
  const [empty, withNamesake] = [newMemory(), newMemory()];
  await empty.importText(filtered);
  expect((await empty.get('hunch')).personal).toBe(true);
  await withNamesake.graph.createEntities([{ name: 'hunch' }]);
  expect((await withNamesake.importText(filtered)).errors).toEqual([expect.stringContaining('is personal')]);
  expect(await withNamesake.export('json')).not.toContain('hush');
});

test('recall tells languages apart by their signs, also in a store indexed without them', async () => {
  const notes = {
    C: 'The driver is plain C, for the sake of old boards',
    'C++': 'The engine needs C++17 for its long build on every platform',
    'C#': 'Use C#.',
    'F#': 'Pricing is in F#',
    '.NET': 'The portal runs on ASP.NET',
    net: 'Totals are net of tax, says example.net',
    'Objective-C': 'The app is Objective-C',
  };
  const memory = newMemory();
  for (const content of Object.values(notes)) await memory.add({ content });
  const { path } = await memory.health();
  const db = openDatabase(path);
  db.exec("UPDATE settings SET value = '1.1' WHERE name = 'catalog'; DELETE FROM catalog_terms");
  db.close();
  for (const [topic, content] of [...Object.entries(notes), ['cpp', notes['C++']], ['c#', notes['C#']]]) {
    expect((await memory.recall(topic)).memories, topic).toMatchObject([{ content }]);
  }
});

test("a compiler's error is anchored where it says, and recognised again on another line", async () => {
  const { memory, root } = await projectOf({
    'src/cart.ts': 'export const other = 1;\nexport function total() {\n  return 1;\n}',
    'src/main.rs': 'fn unused() {}\nfn main() {\n  let a: i32 = "x";\n}',
    'cmd/serve.go': 'package main\nfunc serve() {\n  x := y\n}',
    'src/Shop.java': 'class Shop {\n  int sum() {\n    return z;\n  }\n}',
    'src/io.c': 'int a = ;',
    'src/io.h': '',
  });
  const outputs = [
    ["src/cart.ts(3,10): error TS2322: Type 'string' is not assignable.", 'src/cart.ts', 'total'],
    ['\x1b[96msrc\\cart.ts\x1b[0m:\x1b[93m3\x1b[0m:10 - \x1b[91merror\x1b[0m TS2304: No name.', 'src/cart.ts', 'total'],
    [
      'warning: unused\n --> src/main.rs:1:4\nerror[E0308]: mismatched types\n --> src/main.rs:3:15',
      'src/main.rs',
      'main',
    ],
    ['# example/cmd\n./serve.go:3:8: undefined: y', 'cmd/serve.go', 'serve'],
    ['src/Shop.java:3: error: cannot find symbol\n    return z;', 'src/Shop.java', 'Shop.sum'],
    ['[ERROR] /ci/app/src/Shop.java:[3,12] missing return', 'src/Shop.java', 'Shop.sum'],
    [
      'In file included from src/io.h:1:\n../src/io.c:1:9: error: expected expression\nsrc/io.h:1:1: note: here',
      'src/io.c',
      null,
    ],
    [`${join(root, 'src', 'io.c')}:1:9: fatal error: no file`, 'src/io.c', null],
  ];
  for (const [index, [output, path, symbol]] of outputs.entries()) {
    for (const report of [{ message: output }, { message: `failure ${'abcdefgh'[index]}`, traceback: output }]) {
      const { anchors } = await memory.journal.recordError({ feature: 'build', ...report });
      expect(
        anchors.filter((anchor) => anchor.path === path),
        output,
      ).toMatchObject([{ symbol }]);
      if (report.traceback) expect(anchors, output).toHaveLength(1);
    }
  }
  const again = await memory.journal.recordError({ feature: 'other', message: outputs[0][0].replace('(3,', '(2,') });
  expect(again.timesSeen).toBe(2);
  expect((await memory.get(again.name)).content).toContain('TS2322: ');
});

test('the commands that list take --all, and an export says what it left out', async () => {
  const cwd = makeFolder();
  const memory = newMemory(join(cwd, 'memory.jsonl'));
  for (const word of ['a', 'b', 'c', 'd', 'e', 'f']) await memory.add({ content: `topic ${word.repeat(300)}` });
  await memory.add({ content: 'mine', personal: true });
  const run = (line: string) => cograph(cwd, [...line.split(' '), '--memory-file-path', 'memory.jsonl']);
  expect(run('memory list --all').stdout).toContain('a'.repeat(300));
  expect(run('memory recall topic --all').stdout.trim().split('\n')).toHaveLength(6);
  for (const line of ['memory audit', 'memory restore', 'checkpoint list']) expect(run(`${line} --all`).status).toBe(0);
  const { stdout, stderr } = run('memory export /dev/stdout --format csv');
  expect([stdout.includes('mine'), stdout.startsWith('# ENTITIES'), stderr]).toEqual([
    false,
    true,
    expect.stringContaining('1 personal'),
  ]);
});
