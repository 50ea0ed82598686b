// Memories that are large enough to be checked, imported and synced in parts must give what small ones give.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Memory } from '@cograph/core';
import { describe, expect, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { JsonItems } from '../../src/memory/exchange/json-items.js';
import { type Database, openDatabase } from '../../src/support/sqlite.js';
import { newMemory } from './stores.js';
import { clones, converge, copyChanges, FOLDER, sharedText, textsOf } from './team.js';

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const entitiesOf = (count: number) =>
  times(count, (index) => ({ name: `e${index}`, entityType: 'Thing', observations: [`about ${index}`] }));
const graphOf = (count: number) => ({
  entities: entitiesOf(count),
  relations: times(count / 10, (index) => ({ from: `e${index}`, to: `e${count - 1 - index}`, relationType: 'r' })),
});
const fileWith = (content: string | Uint8Array): string => join(makeFolder({ 'in.json': content }), 'in.json');

/** As a process of 0.1.0 does, which knows nothing of the log of changes. */
function inDatabase<T>(root: string, work: (db: Database) => T): T {
  const db = openDatabase(join(root, '.git', 'cograph', 'memory.sqlite'));
  try {
    return work(db);
  } finally {
    db.close();
  }
}

describe('anchors', () => {
  const body = (index: number) =>
    `export function priceOf${index}(items: number[]) { return items.reduce((sum, item) => sum + item * ${index}, ${index}); }\n`;
  const FILES = Object.fromEntries(times(4, (index) => [`src/f${index}.ts`, body(index)]));

  async function projectWithNotes() {
    const root = makeRepo(FILES);
    const { memory } = await openAt(root);
    await memory.graph.createEntities(
      times(240, (index) => ({ name: `n${index}`, observations: [`priceOf${index % 4} rounds`] })),
    );
    await memory.anchoredAt([{ path: 'src/f0.ts' }]);
    return { root, memory };
  }

  /** How many memories of each status a new process finds at the path. */
  async function statusesAt(root: string, path: string) {
    const project = await openAt(root);
    const counts: Record<string, number> = {};
    for (const { status } of await project.memory.anchoredAt([{ path }])) counts[status] = (counts[status] ?? 0) + 1;
    await project.close();
    return counts;
  }

  test('are followed from what an earlier process checked, whatever the question was about', async () => {
    const { root, memory } = await projectWithNotes();
    expect(inDatabase(root, (db) => db.sql("SELECT 1 FROM bookmarks WHERE name LIKE 'anchors%'").all())).toHaveLength(
      1,
    );
    writeFiles(root, { 'src/f1.ts': body(1).replace('+', '-') });
    expect(await statusesAt(root, 'src/f0.ts')).toEqual({ current: 60 });
    // Only the version that was seen in passing leads to the new name.
    writeFiles(root, { 'src/f1.ts': '', 'lib/g.ts': body(1).replace('+', '-').replace('priceOf1', 'cost') });
    expect(await statusesAt(root, 'lib')).toEqual({ changed: 60 });
    expect(await statusesAt(root, 'src/f1.ts')).toEqual({});

    writeFiles(root, { 'src/f2.ts': '' });
    expect(await statusesAt(root, 'src')).toEqual({ current: 120, missing: 60 });
    expect(await memory.anchoredAt([{ path: 'src/f2.ts' }])).toHaveLength(60);
    // Whichever of them stood for the lost ones goes.
    await memory.graph.deleteEntities(times(60, (index) => `n${index * 4 + 2}`).filter((name) => name !== 'n118'));
    writeFiles(root, { 'src/f3.ts': body(3) + body(2) });
    expect(await memory.anchoredAt([{ path: 'src/f3.ts', symbol: 'priceOf2' }])).toMatchObject([
      { name: 'n118', status: 'moved' },
    ]);
  });

  test('are found in a database that an older release made, and in what it writes afterwards', async () => {
    const { root, memory } = await projectWithNotes();
    memory.close();
    inDatabase(root, (db) =>
      db.exec(`DROP TRIGGER log_insert; DROP TRIGGER log_update; DROP TRIGGER log_delete; DROP TABLE change_log;
        DROP TABLE bookmarks; DROP INDEX records_by_path; DROP INDEX records_removed`),
    );
    expect(await statusesAt(root, 'src/f1.ts')).toEqual({ current: 60 });
    inDatabase(root, (db) =>
      db.exec(`INSERT OR REPLACE INTO records SELECT 'later', kind, key, replace(value, 'src/f1.ts', 'old/gone.ts'), target,
        clock, origin, at, personal FROM records WHERE owner = 'n1'`),
    );
    expect(await statusesAt(root, 'src/f1.ts')).toEqual({ current: 60, moved: 1 });
  });
});

describe('JSON in pieces', () => {
  function readInPieces(text: string, size: number) {
    const json = new JsonItems();
    const whole: Record<string, unknown> = {};
    for (let at = 0; at < text.length; at += size) {
      for (const part of json.read(text.slice(at, at + size)))
        whole[part.name] = 'value' in part ? part.value : [...((whole[part.name] as unknown[]) ?? []), part.item];
    }
    if (!json.isWhole) throw new SyntaxError('Cut off');
    return whole;
  }
  const SAMPLE = JSON.stringify(
    { a: ['x\\"],', { b: [[], {}], 'c:': '\\' }, [1, 2], null], '"': { d: [1] }, e: 'é/' },
    null,
    1,
  );

  test('gives what JSON.parse gives, wherever the pieces end', () => {
    for (let size = 1; size < 20; size++) expect(readInPieces(SAMPLE, size)).toEqual(JSON.parse(SAMPLE));
  });

  test('accepts nothing that JSON.parse refuses', () => {
    const outcome = (read: () => unknown): unknown => {
      try {
        return read();
      } catch (error) {
        return error instanceof SyntaxError ? 'refused' : error;
      }
    };
    for (let at = 0; at <= SAMPLE.length; at++) {
      for (const sign of ['', ...'{}[],:"\\1']) {
        for (const text of [0, 1].map((cut) => SAMPLE.slice(0, at) + sign + SAMPLE.slice(at + cut))) {
          const read = outcome(() => readInPieces(text, 7));
          if (read !== 'refused') expect(read, text).toEqual(outcome(() => JSON.parse(text)));
        }
      }
    }
  });
});

describe('a long import', () => {
  const GRAPH = graphOf(2500);
  const countsOf = async (memory: Memory) => {
    const { entities, relations } = await memory.counts();
    return [entities, relations];
  };

  test('and a streamed export give an equal store, in any Unicode encoding', async () => {
    const memory = newMemory();
    await memory.importText(JSON.stringify(GRAPH));
    await memory.graph.deleteEntities(['e7']);
    await memory.graph.createEntities([{ name: 'é😀', observations: ['"quoted" \\ [text]'], personal: true }]);
    const file = fileWith('');
    await memory.exportFile(file);
    const text = readFileSync(file, 'utf8');
    expect(text).toBe(`${await memory.export('json')}\n`);

    const copy = newMemory();
    const asPowerShellWrites = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await copy.importFile(fileWith(asPowerShellWrites))).toMatchObject({ entitiesAdded: 2500, errors: [] });
    const pieces: string[] = [];
    await copy.exportTo(async (piece) => {
      if (pieces.push(piece) === 2) await copy.graph.deleteEntities(['e2400']);
    });
    expect(pieces.length).toBeGreaterThan(10);
    expect(pieces.join('') === text).toBe(true);
    await expect(memory.exportFile((await memory.health()).path)).rejects.toThrow('holds the memory itself');
  });

  test('of a file that is cut off or broken near its end writes nothing', async () => {
    const memory = newMemory();
    const text = JSON.stringify(GRAPH);
    await expect(memory.importFile(fileWith(text.slice(0, -20)))).rejects.toThrow('cut off');
    await expect(memory.importFile(fileWith(`${text.slice(0, -2)}!]}`))).rejects.toThrow('JSON');
    expect(await memory.importFile(fileWith(text), { dryRun: true })).toMatchObject({
      entitiesAdded: 2500,
      relationsAdded: 250,
    });
    expect(memory.exists()).toBe(false);
    await memory.graph.createEntities([{ name: 'e2499' }]);
    expect((await memory.importFile(fileWith(text), { strategy: 'fail' })).errors).toHaveLength(1);
    expect(await countsOf(memory)).toEqual([1, 0]);
  });

  test.each(['merge', 'fail'] as const)(
    'under %s lets a note in, and a repeat completes one that stopped',
    async (strategy) => {
      const memory = newMemory();
      const file = fileWith(JSON.stringify(GRAPH));
      const stop = new AbortController();
      const stopped = memory.importFile(file, { strategy, signal: stop.signal }).catch((error) => error.message);
      while ((await memory.counts()).entities === 0) await sleep(1);
      stop.abort();
      await memory.add({ content: 'saved meanwhile' });
      expect(await stopped).toContain('repeating it adds the rest');
      expect((await memory.counts()).entities).toBeLessThan(2500);
      expect((await memory.importFile(file, { strategy })).errors).toEqual([]);
      expect(await countsOf(memory)).toEqual([2501, 250]);
    },
  );

  test('that is killed leaves whole entities, and a repeat gives an equal store', async () => {
    const source = newMemory();
    await source.importText(JSON.stringify(graphOf(4000)));
    const [file, path] = [fileWith(await source.export('json')), join(makeFolder(), 'memory.jsonl')];
    const memory = newMemory(path);
    const child = spawn(process.execPath, [CLI, 'memory', 'import', file, '--memory-file-path', path], {
      stdio: 'ignore',
    });
    const exit = once(child, 'exit');
    while (child.exitCode === null && (await memory.counts()).entities === 0) await sleep(5);
    child.kill('SIGKILL');
    await exit;
    expect((await memory.graph.read()).entities.filter(({ observations }) => observations.length !== 1)).toEqual([]);
    await memory.importFile(file);
    expect((await memory.export('json')) === readFileSync(file, 'utf8')).toBe(true);
  });

  test('takes back a description that merges have made longer than any one call may', async () => {
    const [memory, copy] = [newMemory(), newMemory()];
    await memory.graph.createEntities(['a', 'b'].map((name) => ({ name, description: name.repeat(600_000) })));
    await memory.maintenance.merge(['a', 'b']);
    const file = fileWith('');
    await memory.exportFile(file);
    expect((await copy.importFile(file)).errors).toEqual([]);
    expect((await copy.graph.read()).entities[0]?.description).toHaveLength(1_200_001);
  });
});

describe('a sync', () => {
  test('of many entities follows merges and deletions, and mends what it keeps of the folder', async () => {
    const team = await clones(2);
    const [ann, bob] = team;
    await ann.memory.importText(JSON.stringify(graphOf(1200)));
    await converge(team);
    await ann.memory.maintenance.merge(['e1', 'e2']);
    await ann.memory.graph.deleteEntities(['e3']);
    await ann.memory.graph.addObservations(
      times(1100, (index) => ({ entityName: `e${index + 50}`, contents: ['more'] })),
    );
    await bob.memory.graph.addObservations(
      ['e1', 'e2', 'e3'].map((entityName) => ({ entityName, contents: [`late on ${entityName}`] })),
    );
    await bob.memory.graph.deleteEntities(['e60']);
    const home = join(bob.root, '.git', 'cograph');
    const kept = readdirSync(home).filter((name) => name.startsWith('changes-'));
    expect(kept).toHaveLength(1);
    writeFileSync(join(home, kept[0]), 'damaged, and long enough to be read as a database'.repeat(9));
    await converge(team);
    const texts = await textsOf(bob);
    expect([texts.e1 ?? texts.e2, texts.e3, texts.e60, texts.e61]).toEqual([
      ['about 1', 'about 2', 'late on e1', 'late on e2'],
      undefined,
      undefined,
      ['about 61', 'more'],
    ]);
    expect(await ann.memory.sync()).toMatchObject({ received: 0, sent: 0 });
    const [largest] = readdirSync(join(ann.root, FOLDER))
      .map((name) => join(ann.root, FOLDER, name))
      .sort((a, b) => readFileSync(b).length - readFileSync(a).length);
    rmSync(largest);
    expect((await ann.memory.sync()).sent).toBeGreaterThan(3000);
  });

  test("sends an older release's writes, and what waited for another entity", async () => {
    const [ann, bob] = await clones(2);
    await ann.memory.graph.createEntities([
      { name: 'a', observations: ['first'] },
      { name: 'mine', personal: true },
    ]);
    await ann.memory.graph.createRelations([{ from: 'a', to: 'mine', relationType: 'waits' }]);
    await ann.memory.sync();
    expect(sharedText(ann)).not.toContain('waits');
    await ann.memory.graph.createEntities([{ name: 'b' }]);
    await ann.memory.sync();
    inDatabase(ann.root, (db) => db.exec("UPDATE records SET personal = 0 WHERE owner = 'mine'"));
    await ann.memory.sync();
    copyChanges(bob, ann);
    await bob.memory.sync();
    expect((await bob.memory.graph.read()).relations).toMatchObject([{ relationType: 'waits' }]);

    // A file that comes back under another name is no news, and the same problem is reported each time.
    const [name] = readdirSync(join(bob.root, FOLDER));
    renameSync(join(bob.root, FOLDER, name), join(bob.root, FOLDER, 'renamed.jsonl'));
    writeFiles(bob.root, { [`${FOLDER}/bad.jsonl`]: 'nonsense' });
    for (const _ of [1, 2])
      expect(await bob.memory.sync()).toMatchObject({ received: 0, sent: 0, problems: [expect.any(String)] });
  });
});
