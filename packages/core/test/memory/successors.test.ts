import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, type Files, git, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

const fn = (name: string, rate = 1.2) => `export function ${name}(items: Item[], coupon?: Coupon) {
  const net = items.reduce((sum, item) => sum + item.price * item.count, 0);
  const off = coupon ? coupon.amount : 0;
  return Math.round((net - off) * ${rate});
}
`;
const other = (name: string) => `export function ${name}(rows: Row[], user?: User) {
  for (const row of rows) if (row.owner !== user.id) throw new Error(row.label);
  return rows.filter(Boolean).length;
}
`;
const def = (name: string, rate = 1.2) => `def ${name}(items, coupon):
    net = sum(item.price * item.count for item in items)
    off = coupon.amount if coupon else 0
    return round((net - off) * ${rate})
`;
const inClass = (name: string, rate?: number) =>
  `export class ${name} {\n${fn('total', rate).replace('export function ', '')}}\n`;
const use = (name: string, file = 'a') => `import { ${name} } from './${file}.js';\nconsole.log(${name}([]));\n`;
const KEPT = other('kept');

async function anchored(files: Files, target: string, folder = '') {
  const root = makeRepo(files);
  const { memory } = await openAt(join(root, folder));
  const { id } = await memory.add({ content: 'Totals are in cents', anchors: [target] });
  const seenBy = async (reader = memory) => {
    const [{ status, path, symbol }] = (await reader.get(id)).anchors;
    return `${status} ${path}${symbol ? `#${symbol}` : ''}`;
  };
  return { root, memory, id, seenBy };
}

describe.each(['uncommitted', 'committed'])('edited before any read, %s', (state) => {
  test.each<[string, Files, string, Files, string]>([
    [
      'a new name that its caller took up',
      { 'a.ts': fn('total'), 'c.ts': use('total') },
      'a.ts#total',
      { 'a.ts': fn('gross', 1.3), 'c.ts': use('gross') },
      'changed a.ts#gross',
    ],
    [
      'a new name in a new file',
      { 'a.ts': KEPT + fn('total'), 'c.ts': use('total') },
      'a.ts#total',
      { 'a.ts': KEPT, 'b.ts': fn('gross', 1.3), 'c.ts': use('gross', 'b') },
      'changed b.ts#gross',
    ],
    [
      'a plain name in a new file',
      { 'a.ts': KEPT + fn('total') },
      'a.ts#total',
      { 'a.ts': KEPT, 'b.ts': fn('total', 1.3) },
      'changed b.ts#total',
    ],
    [
      'a method of a renamed class',
      { 'a.ts': inClass('Cart') },
      'a.ts#Cart.total',
      { 'a.ts': inClass('Basket', 1.3) },
      'changed a.ts#Basket.total',
    ],
    [
      'a Python function',
      { 'a.py': `${def('total')}\nprint(total([], None))\n` },
      'a.py#total',
      { 'a.py': `${def('gross', 1.3)}\nprint(gross([], None))\n` },
      'changed a.py#gross',
    ],
    [
      'not a look-alike that no caller took up',
      { 'a.ts': fn('total') },
      'a.ts#total',
      { 'a.ts': fn('refund', 1.3) },
      'missing a.ts#total',
    ],
    [
      'not other code that its caller took up',
      { 'a.ts': fn('total'), 'c.ts': use('total') },
      'a.ts#total',
      { 'a.ts': other('count'), 'c.ts': use('count') },
      'missing a.ts#total',
    ],
    [
      'not a look-alike that stood beside it',
      { 'a.ts': fn('total'), 'b.ts': fn('gross', 1.3), 'c.ts': use('total') },
      'a.ts#total',
      { 'a.ts': '', 'c.ts': use('gross', 'b') },
      'missing a.ts#total',
    ],
    [
      'not the same method of another class',
      { 'a.ts': inClass('Cart') + inClass('Basket', 1.3) },
      'a.ts#Cart.total',
      { 'a.ts': inClass('Basket', 1.3) },
      'missing a.ts#Cart.total',
    ],
    [
      'not other code of its name',
      { 'a.ts': fn('total') },
      'a.ts#total',
      { 'a.ts': '', 'b.ts': other('total') },
      'missing a.ts#total',
    ],
  ])('%s', async (_, files, target, changes, expected) => {
    const { root, seenBy } = await anchored(files, target);
    writeFiles(root, changes);
    if (state === 'committed') commitAll(root);
    expect(await seenBy()).toBe(expected);
  });
});

test("a file's fate on another branch does not hide its rename on this one", async () => {
  const { root, seenBy } = await anchored({ 'a.ts': fn('total') + KEPT }, 'a.ts');
  git(root, 'checkout', '-qb', 'other');
  writeFiles(root, { 'a.ts': null });
  commitAll(root);
  expect(await seenBy()).toBe('missing a.ts');
  git(root, 'checkout', '-q', 'main');
  writeFiles(root, { 'a.ts': null, 'b.ts': fn('total', 1.3) + KEPT });
  expect(await seenBy()).toBe('changed b.ts');
});

describe('a root that is a subfolder', () => {
  const FILES = { 'one/a.ts': fn('cartTotal'), 'one/kept.ts': KEPT, 'two/a.ts': fn('cartTotal') };

  test('a twin outside it is no move', async () => {
    const { root, seenBy } = await anchored(FILES, 'a.ts#cartTotal', 'one');
    writeFiles(root, { 'one/a.ts': '' });
    expect(await seenBy((await openAt(root)).memory)).toBe('missing one/a.ts#cartTotal');
  });

  test('a move out of it is followed', async () => {
    const { root, seenBy } = await anchored({ ...FILES, 'two/a.ts': '' }, 'a.ts#cartTotal', 'one');
    writeFiles(root, { 'one/a.ts': '', 'two/a.ts': fn('cartTotal') });
    expect(await seenBy((await openAt(root)).memory)).toBe('moved two/a.ts#cartTotal');
  });

  test('confirming from another root does not hide later changes', async () => {
    const { root, id, seenBy } = await anchored(FILES, 'a.ts#cartTotal', 'one');
    await (await openAt(join(root, 'two'))).memory.update(id);
    writeFiles(root, { 'one/a.ts': fn('cartTotal', 1.3) });
    expect(await seenBy()).toBe('changed a.ts#cartTotal');
  });

  test('an audit sees a file outside it go', async () => {
    const { root } = await anchored(FILES, 'a.ts', 'two');
    const { memory } = await openAt(join(root, 'one'));
    expect((await memory.audit()).memories).toEqual([]);
    writeFiles(root, { 'two/a.ts': null });
    expect((await memory.audit()).memories).toMatchObject([{ status: 'missing' }]);
  });
});
