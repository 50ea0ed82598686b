import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git, makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { SAMPLE_ERROR } from '../releases/sample-memory.mjs';
import { readWhole, releasedVersions, releaseFolder, STORED_FORMS } from '../releases/stored-memory.mjs';

const readingOf = (version, form) =>
  JSON.parse(readFileSync(join(releaseFolder(version), 'readings', `${form}.json`), 'utf8'));

async function open(version, form) {
  const root = makeFolder();
  cpSync(join(releaseFolder(version), 'source'), root, { recursive: true });
  git(root, 'init', '-q');
  const project = await openAt(root);
  await STORED_FORMS[form](releaseFolder(version), project);
  return project;
}

const anchorLines = ({ memories }) =>
  memories.flatMap(({ anchors }) =>
    anchors.map(({ path, symbol, table, status }) => `${table ?? path}${symbol ? `#${symbol}` : ''} is ${status}`),
  );

describe.each(releasedVersions())('what %s stored', (version) => {
  test.each(Object.keys(STORED_FORMS))('%s: opens whole, with every anchor as that release saw it', async (form) => {
    const { memory } = await open(version, form);
    const [then, now] = [readingOf(version, form), await readWhole(memory)];
    // The anchors go first, since a short line says at once whose fingerprint has changed.
    expect(anchorLines(now)).toEqual(anchorLines(then));
    // A record may gain keys. It may not lose one, and no list may gain or lose an item.
    expect(now).toMatchObject(then);

    // These are stored too, but show only when used.
    expect(await memory.journal.recordError(SAMPLE_ERROR)).toMatchObject({
      timesSeen: 3,
      fixes: [{ description: 'Check the size first' }],
    });
    expect(await memory.add({ content: 'A draft, rewritten' })).toMatchObject({ created: false });
    expect(await memory.maintenance.unarchive(['Fax gateway'])).toEqual(['Fax gateway']);
    expect((await memory.graph.open(['Fax gateway'])).entities).toMatchObject([
      { observations: [{ text: 'Nobody uses it' }] },
    ]);
  });
});

test('the readings hold every status, and every target as current', () => {
  const targets = readFileSync(join(releaseFolder('0.1.0'), 'targets.txt'), 'utf8');
  for (const form of Object.keys(STORED_FORMS)) {
    expect(anchorLines(readingOf('0.1.0', form))).toEqual(
      expect.arrayContaining([
        ...targets.match(/.+/g).map((target) => `${target.replace('table:', '')} is current`),
        'web/stock.ts#reorderLevel is changed',
        'web/stock.ts#shelfLabel is moved',
        'web/stock.ts#countByHand is missing',
        'web/stock.ts#safetyStock is current',
      ]),
    );
  }
});

test.each(Object.keys(STORED_FORMS))('%s: a fingerprint that differs is noticed in each language', async (form) => {
  const { root, memory } = await open('0.1.0', form);
  const edits = [
    ['web/cart.ts#Cart.total', '1.19', '1.07'],
    ['web/Basket.vue#addApple', '0.5', '0.6'],
    ['billing/invoice.py#late_fee', '0.02', '0.03'],
    ['depot/parcel.go#NewParcel', '1.02', '1.03'],
    ['accounts/src/main/java/shop/Account.java#Account', '1000', '2000'],
    ['pricing/src/lib.rs#Price.label', '{{net}}', '{{gross}}'],
    ['till/Till.cs', '150m', '200m'],
    ['till/Till.cs#Till.Close', '=> _float', '=> -_float'],
  ];
  for (const [target, before, after] of edits) {
    const [path] = target.split('#');
    writeFiles(root, { [path]: readFileSync(join(root, path), 'utf8').replace(before, after) });
  }
  expect(anchorLines(await readWhole(memory))).toEqual(
    expect.arrayContaining(edits.map(([target]) => `${target} is changed`)),
  );
});
