import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { commitAll, type Files, git, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

const fn = (name: string, start = 0) =>
  `export function ${name}(items: number[]) {\n  return items.reduce((sum, item) => sum + item, ${start});\n}\n`;
const FILLER = Array.from({ length: 12 }, (_, index) => `export const filler${index} = 'line number ${index}';\n`).join(
  '',
);

async function anchored(files: Files, ...anchors: string[]) {
  const root = makeRepo(files);
  const { memory } = await openAt(root);
  const { id } = await memory.add({ content: 'Totals are in cents', anchors });
  /** Changes the tree, then tells the worst anchor's status and place. */
  const after = async (changes: Files = {}) => {
    writeFiles(root, changes);
    const [{ status, path, symbol }] = (await memory.get(id)).anchors;
    return `${status} ${path}${symbol ? `#${symbol}` : ''}`;
  };
  return { root, memory, id, after };
}

test('an anchor follows a move, then an edit, then another move', async () => {
  const { memory, id, after } = await anchored({ 'a.ts': fn('total') }, 'total');
  expect(await after({ 'a.ts': `// Why\n\n${fn('total').replace(/\n/g, ' /* c */ ')}` })).toBe('current a.ts#total');
  expect(await after({ 'a.ts': '', 'b.ts': fn('sum2') })).toBe('moved b.ts#sum2');
  expect(await after({ 'b.ts': fn('sum2', 1) })).toBe('changed b.ts#sum2');
  expect(await after({ 'b.ts': null, 'c.ts': fn('third', 1) })).toBe('changed c.ts#third');
  expect(await memory.anchoredAt([{ path: 'c.ts' }])).toMatchObject([{ id }]);
  expect(await memory.anchoredAt([{ path: 'a.ts' }, { path: 'c.ts', symbol: 'other' }])).toEqual([]);
  expect((await memory.update(id)).status).toBe('current');
  expect(await after({ 'c.ts': null })).toBe('missing c.ts#third');
  expect(await after({ 'a.ts': fn('total') })).toBe('current a.ts#total');
});

test('an anchor that holds the hash of a text, from before its language was read, keeps its status', async () => {
  const text = 'fun total(items: List<Int>) = items.sum()\n';
  const earlier = await anchored({ 'cart.txt': text }, 'cart.txt');
  expect(await earlier.after({ 'cart.txt': null, 'cart.kt': text })).toBe('moved cart.kt');
  expect(await earlier.after({ 'cart.kt': text.replace('sum', 'max') })).toBe('changed cart.kt');
});

test('switching branch and back harms nothing', async () => {
  const { root, after } = await anchored({ 'a.ts': fn('total') }, 'a.ts#total');
  git(root, 'checkout', '-qb', 'other');
  expect(await after({ 'a.ts': fn('total', 5) })).toBe('changed a.ts#total');
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  expect(await after()).toBe('current a.ts#total');
});

test('a trivial body, a twin and a plain namesake prove no move', async () => {
  const trivial = await anchored({ 'a.ts': 'export const isReady = () => true;' }, 'isReady');
  expect(await trivial.after({ 'a.ts': '', 'b.ts': 'export const isOpen = () => true;' })).toBe('missing a.ts#isReady');
  const twins = await anchored({ 'a.ts': fn('total'), 'b.ts': fn('total'), 'c.ts': fn('other') }, 'a.ts#total');
  expect(await twins.after({ 'a.ts': '' })).toBe('missing a.ts#total');
  expect(await twins.after({ 'c.ts': fn('renamed') })).toBe('missing a.ts#total');
  const namesake = await anchored({ 'a.ts': fn('total') }, 'total');
  const unrelated = 'export function total(rows: Row[]) { return rows.filter((row) => row.paid && !row.void).length; }';
  expect(await namesake.after({ 'a.ts': '', 'b.ts': unrelated })).toBe('missing a.ts#total');
});

test('a telling name follows a move with an edit', async () => {
  const { after } = await anchored({ 'a.ts': fn('cartTotal') }, 'cartTotal');
  expect(await after({ 'a.ts': '', 'b.ts': fn('cartTotal', 9) })).toBe('changed b.ts#cartTotal');
});

test('a plain name is followed when its old file takes it from the new one', async () => {
  const { after } = await anchored({ 'index.ts': fn('total') }, 'total');
  expect(await after({ 'index.ts': "export * from './sum.js';", 'sum.ts': fn('total', 9) })).toBe(
    'changed sum.ts#total',
  );
});

test('a table is an anchor for as long as the project has it', async () => {
  const { root, memory, id } = await anchored(
    { 'a.ts': "export const all = (db) => db.query('SELECT * FROM orders');" },
    'table:orders',
  );
  expect(await memory.anchoredAt([{ table: 'orders' }])).toMatchObject([
    { id, status: 'current', anchors: [{ table: 'orders', path: null }] },
  ]);
  expect(await memory.anchoredAt([{ path: 'a.ts' }, { table: 'users' }])).toEqual([]);
  writeFiles(root, { 'a.ts': '' });
  expect((await memory.get(id)).status).toBe('missing');
});

test.each(['untracked', 'committed'])(
  "git's rename detection follows a file that was edited too (%s)",
  async (state) => {
    const { root, memory, after } = await anchored({ 'a.ts': fn('total') + FILLER }, 'a.ts#total');
    const file = await memory.add({ content: 'About the file', anchors: ['a.ts'] });
    writeFiles(root, { 'a.ts': null, 'lib/b é.ts': fn('total', 1) + FILLER });
    if (state === 'committed') {
      commitAll(root);
      renameSync(join(root, 'lib/b é.ts'), join(root, 'lib/c.ts'));
      commitAll(root);
    }
    const before = git(root, 'status', '--porcelain');
    const path = state === 'committed' ? 'lib/c.ts' : 'lib/b é.ts';
    expect(await after()).toBe(`changed ${path}#total`);
    expect((await memory.get(file.id)).anchors).toMatchObject([
      { path, status: 'changed', reason: expect.stringContaining('a.ts') },
    ]);
    expect(git(root, 'status', '--porcelain')).toBe(before);
  },
);

test('files and folders are anchors too, and the worst status counts', async () => {
  const { memory, id, after } = await anchored(
    { 'a.ts': fn('total'), 'docs/why.md': FILLER, 'lib/x.ts': '' },
    'a.ts',
    'docs/why.md',
    'lib',
  );
  expect(await memory.anchoredAt([{ path: 'lib/x.ts' }])).toMatchObject([{ id, status: 'current' }]);
  expect(await after({ 'docs/why.md': null, 'why.md': FILLER })).toBe('moved why.md');
  expect(await after({ 'a.ts': fn('total', 1) })).toBe('changed a.ts');
  expect(await after({ lib: null })).toBe('missing lib');
  expect((await memory.audit()).memories).toMatchObject([
    { id, status: 'missing', reason: 'it is not in the working tree' },
  ]);
  expect(await memory.update(id)).toMatchObject({ status: 'current', dropped: ['lib'] });
  expect((await memory.audit()).memories).toEqual([]);
});

test('text anchors to a path, or to a code-like name that means one symbol', async () => {
  const { memory } = await anchored({
    'src/auth/token.ts': `${fn('parseToken') + fn('save', 1) + fn('twiceOver', 2)}export class Repo { find() {} }`,
    'src/index.ts': fn('twiceOver', 3),
    'lib/index.ts': 'export const MAX_TRIES = 3;',
  });
  const placesOf = async (content: string) =>
    (await memory.add({ content })).anchors.map(({ path, symbol }) => symbol ?? path);
  expect(await placesOf('We save a Repo and/or find it, e.g. with Node.js, twiceOver, in index.ts')).toEqual([]);
  expect(await placesOf('Call `save`, Repo.find or MAX_TRIES.')).toEqual(['save', 'Repo.find', 'MAX_TRIES']);
  expect(await placesOf('parseToken in token.ts is slow')).toEqual(['parseToken']);
  expect(await placesOf('见parseToken函数')).toEqual(['parseToken']);
  expect(await placesOf('See (src\\index.ts:12), then ./lib/index.ts#MAX_TRIES.')).toEqual([
    'src/index.ts',
    'MAX_TRIES',
  ]);

  const { id } = await memory.add({ content: 'save() is safe' });
  expect((await memory.update(id, { content: 'parseToken is safe' })).anchors).toMatchObject([
    { symbol: 'parseToken' },
  ]);
  await memory.graph.createEntities([{ name: 'Auth notes', observations: ['src/index.ts boots it'] }]);
  expect((await memory.get('Auth notes')).anchors).toMatchObject([{ path: 'src/index.ts' }]);
});

test('an anchor that means nothing is refused, but a session keeps a path that is yet to come', async () => {
  const { root, memory } = await anchored({ 'cart.ts': fn('total') });
  await expect(memory.add({ content: 'x', anchors: ['crat.ts'] })).rejects.toThrow('Did you mean: cart.ts');
  await expect(memory.add({ content: 'x', anchors: ['../outside.ts'] })).rejects.toMatchObject({
    code: 'OUTSIDE_ROOT',
  });
  const session = await memory.journal.recordSession({ topic: 'Plan', relatedPaths: ['new.ts', '../outside.ts'] });
  expect(session).toMatchObject({
    warnings: { length: 2 },
    memories: [{ anchors: [{ path: 'new.ts', status: 'missing' }] }],
  });
  writeFiles(root, { 'new.ts': fn('fresh', 4) });
  expect((await memory.get(session.id)).status).toBe('current');
  writeFiles(root, { 'new.ts': fn('fresh', 5) });
  expect((await memory.get(session.id)).status).toBe('changed');
});

test('recall ranks a stale learning lower, but never a bug', async () => {
  const { root, memory } = await anchored({ 'a.ts': fn('one', 1), 'b.ts': fn('two', 2) });
  await memory.add({ content: 'Rounding differs there', anchors: ['b.ts'] });
  await memory.add({ content: 'Rounding differs here', anchors: ['a.ts'] });
  await memory.add({ content: 'Rounding differs again', anchors: ['a.ts'], kind: 'bug' });
  const scores = async () =>
    Object.fromEntries(
      (await memory.recall('rounding')).memories.map(({ content, score }) => [content.slice(17), score]),
    );
  const before = await scores();
  writeFiles(root, { 'a.ts': null });
  expect(await scores()).toEqual({ ...before, here: before.here / 2 });
  expect((await memory.recall('rounding')).memories.at(-1)).toMatchObject({
    content: 'Rounding differs here',
    status: 'missing',
  });
});

test('audit names unanchored learnings that match no code', async () => {
  const { memory } = await anchored({ 'a.ts': `// Totals are kept in cents.\n${fn('cartTotal')}` });
  await memory.add({ content: 'Kubernetes pods restart nightly' });
  expect(await memory.audit()).toMatchObject({
    checked: 2,
    memories: [{ content: 'Kubernetes pods restart nightly', status: 'unanchored' }],
  });
});

test('text is saved though the index cannot be had, and anchored once it can', async () => {
  const root = makeRepo({ 'a.ts': fn('cartTotal'), 'cograph.json': '{ broken' });
  const onWarning = vi.fn();
  const { memory } = await openAt(root, { onWarning });
  const { id, status } = await memory.add({ content: 'cartTotal is in cents' });
  expect([status, onWarning.mock.calls.length]).toEqual(['unanchored', 1]);
  writeFiles(root, { 'cograph.json': null });
  expect((await memory.get(id)).status).toBe('current');
});
