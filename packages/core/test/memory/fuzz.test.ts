import fc from 'fast-check';
import { distance } from 'fastest-levenshtein';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { mentionsIn } from '../../src/memory/anchors/mentions.js';
import { joinList, splitList } from '../../src/memory/exchange/cells.js';
import { normaliseMessage, parseStackTrace } from '../../src/memory/notes/stack-trace.js';
import { secretIn } from '../../src/support/secrets/detect.js';
import { newMemory } from './stores.js';

const soup = (pieces: string[], maxLength = 14) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 8 },
        { arbitrary: fc.string({ unit: 'binary', maxLength: 2 }), weight: 1 },
      ),
      { maxLength },
    )
    .map((parts) => parts.join(''));

test('a boolean query is answered or refused, never a crash', async () => {
  const memory = newMemory();
  await memory.graph.createEntities([{ name: 'abc', tags: ['x'] }]);
  const queries = fc.sample(
    soup(['(', ')', '"', ' ', ' AND ', ' or ', 'NOT ', 'name:', 'tag:', ':', 'abc', '*', '\0', '\ud83d']),
    { seed: seedOf(1), numRuns: 2000 },
  );
  const outcomes = new Set();
  for (const query of [...queries, '('.repeat(4000), 'NOT '.repeat(1000), 'a '.repeat(2000), 'a'.repeat(1e7)]) {
    outcomes.add(
      await memory.search.boolean(query).then(
        ({ total }) => total,
        ({ code }) => code,
      ),
    );
  }
  expect(outcomes).toEqual(new Set([0, 1, 'INVALID_INPUT', 'LIMIT_EXCEEDED']));
});

test('the text indexes never hide a boolean or fuzzy hit', async () => {
  const memory = newMemory();
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'é'), minLength: 1, maxLength: 9 });
  const names = [...new Set(fc.sample(word, { seed: seedOf(2), numRuns: 150 }))];
  await memory.graph.createEntities(names.map((name) => ({ name, entityType: '' })));
  const found = ({ entities }: { entities: { name: string }[] }) => entities.map(({ name }) => name);
  for (const [a, b, c, threshold] of fc.sample(fc.tuple(word, word, word, fc.constantFrom(0.5, 0.7, 0.8)), {
    seed: seedOf(3),
    numRuns: 100,
  })) {
    const expected = names.filter((name) => name.includes(a) || (name.includes(b) && !name.includes(c)));
    expect(found(await memory.search.boolean(`${a} OR ${b} NOT ${c}`))).toEqual(expected);
    const similarity = (name: string) =>
      (Math.max(name.length, a.length) - distance(name, a)) / Math.max(name.length, a.length);
    expect(found(await memory.search.fuzzy(a, { threshold }))).toEqual(
      names.filter((name) => name.includes(a) || similarity(name) >= threshold),
    );
  }
});

const TRACE_PIECES = [
  'at ',
  '\n',
  ' (',
  ')',
  ':1',
  ':2',
  'file://',
  '%e9',
  '%',
  '/a',
  '\\',
  '.ts',
  'File "',
  '", line 3',
  ', in f',
  '❯ ',
  'async ',
];

test('any text is a stack trace', () => {
  const isSound = (text: string) =>
    parseStackTrace(text).frames.every(({ path, line }) => typeof path === 'string' && line >= 0);
  fc.assert(fc.property(soup(TRACE_PIECES, 30), isSound), { seed: seedOf(4), numRuns: 3000 });
});

// A pattern that backtracks would take hours on these, and end the test by its time limit.
test.each([...TRACE_PIECES, 'a', 'a1', ' ', '`', '.', 'a.', '/', '[', 'password=', 'sk-', '://a:', 'eyJ', ';'])(
  'a megabyte of %j is read in one pass',
  async (piece) => {
    const text = piece.repeat(Math.floor(999_000 / piece.length));
    expect(parseStackTrace(`at ${text}`).frames).toEqual([]);
    expect(normaliseMessage(text).length).toBeLessThanOrEqual(2000);
    expect(mentionsIn(text).filter((mention) => mention.length > 310)).toEqual([]);
    expect(secretIn(text) ?? '').toBeTypeOf('string');
    expect(splitList(joinList(['a', `${text}b`]))).toEqual(['a', `${text}b`]);
  },
);

test('a list survives its cell', () => {
  const item = soup(['\\', ';', ' ', 'a']).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(fc.array(item), (items) => void expect(splitList(joinList(items))).toEqual(items)),
    { seed: seedOf(5), numRuns: 1000 },
  );
});

const JUNK = [
  '"',
  ',',
  ';',
  '\n',
  '{',
  '}',
  '[',
  ']',
  '<',
  '>',
  '&',
  '/',
  ':',
  '\\',
  'null',
  '5',
  '""',
  '{}',
  '[]',
  '__proto__',
];

test.each(['json', 'csv', 'graphml'] as const)(
  'a mangled %s export imports or is refused, and the store stays readable',
  async (format) => {
    const [source, memory] = [newMemory(), newMemory()];
    await source.graph.createEntities([
      { name: 'A', observations: ['x', { kind: 'snippet', code: 'y' }], tags: ['t'], importance: 1, parentId: 'B' },
      { name: 'B' },
    ]);
    await source.graph.createRelations([{ from: 'A', to: 'B', relationType: 'r' }]);
    await source.add({ content: 'note', anchors: ['a.ts'] });
    await source.savedSearches.save({ name: 's', query: 'q', tags: ['t'] });
    await source.tags.addAlias({ alias: 'a', canonical: 'b' });
    const clean = await source.export(format);
    const values = [...clean.matchAll(/"[^"]*"|\d+/g)];
    const splice = fc.tuple(fc.nat(clean.length), fc.nat(12), soup(JUNK, 3));
    const swap = fc
      .tuple(fc.constantFrom(...values), fc.constantFrom('null', '5', '""', '{}', '[]', '[null]', 'true'))
      .map(([old, value]) => [old.index, old[0].length, value] as const);
    let imported = 0;
    for (const [index, [start, length, junk]] of fc
      .sample(fc.noBias(fc.oneof(splice, swap)), { seed: seedOf(6), numRuns: 800 })
      .entries()) {
      const data = clean.slice(0, start) + junk + clean.slice(start + length);
      const report = await memory.importText(data, { dryRun: index < 770, strategy: 'replace' });
      expect(
        report.entitiesAdded + report.entitiesUpdated + report.entitiesSkipped + report.errors.length,
        data,
      ).toBeGreaterThan(0);
      imported += report.entitiesAdded;
    }
    expect(imported).toBeGreaterThan(0);
    expect((await memory.list()).total).toBe(JSON.parse(await memory.export('json')).entities.length);
  },
);

test.each([
  ['JSON', `{"entities":[{"name":"a","insights":[{"metadata":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}]}]}`],
  ['XML', `<graphml>${'<a>'.repeat(100_000)}${'</a>'.repeat(100_000)}</graphml>`],
])('deeply nested %s is refused', async (_format, data) => {
  const memory = newMemory();
  expect((await memory.importText(data)).errors).toHaveLength(1);
  expect((await memory.graph.read()).entities.flatMap(({ observations }) => observations)).toEqual([]);
});
