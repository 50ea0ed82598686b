// What a project keeps between answers (adjacency, core files, search statistics, anchors) follows each Delta.
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';

/** Each file's versions. They differ in one way each: lines, a body, an edge, a symbol's kind, a table, or being there. */
const VERSIONS = {
  'src/price.ts': [
    'export function price() { return 1; }\nexport class Tax {}',
    '\n\nexport function price() { return 1; }\nexport class Tax {}',
    'export function price() { return discount(2); }\nexport interface Tax {}',
    "import { total } from './cart';\nexport function price() { return total(); }",
    "export function price(db) { return db.query('SELECT cents FROM prices'); }",
  ],
  'src/cart.ts': [
    "import { price, Tax } from './price';\nexport function total(tax: Tax) { return price(); }",
    "import { price } from './price';\n\nexport function total() { return price() + price(); }",
    "export function total(db) { db.query('UPDATE prices SET cents = 1'); }",
    'export function total( {',
    null,
  ],
  'src/cart.test.ts': ["import { total } from './cart';\ntest('a', () => total());", "import './price';", null],
  'src/main.ts': ["import { total } from './cart';\ntotal();", "export * from './price';", null],
  'package.json': ['{}', '{"main": "src/main.ts"}', '{"exports": "./src/price.ts"}'],
  'schema.sql': ['CREATE TABLE prices (cents int);', null],
};

const edit = fc.oneof(
  ...Object.entries(VERSIONS).map(([path, texts]) => fc.constantFrom(...texts).map((text) => ({ [path]: text }))),
);

const QUESTIONS = [
  (project) => project.blast('src/price.ts#price'),
  (project) => project.tests(['src/price.ts']),
  (project) => project.callers('src/price.ts#price'),
  (project) => project.tables(),
  (project) => project.overview(),
  (project) => project.search('price discount total'),
  (project) => project.memory.anchoredAt([{ path: 'src/price.ts' }, { path: 'src/cart.ts' }]),
];

test('after any edits, a project that stayed open answers as one that is opened now', async () => {
  const root = makeFolder(Object.fromEntries(Object.entries(VERSIONS).map(([path, [first]]) => [path, first])));
  const open = await openProject({ root });
  await open.memory.add({ content: 'In cents', anchors: ['src/price.ts#price', 'src/cart.ts#total'] });
  // A question that is passed over has several updates to catch up on.
  const step = fc.tuple(edit, fc.subarray(QUESTIONS, { minLength: 3 }));
  for (const [files, questions] of fc.sample(step, { seed: seedOf(14), numRuns: 50 })) {
    writeFiles(root, files);
    const fresh = await openProject({ root });
    for (const [at, ask] of questions.entries()) {
      // Either may be the one that makes the update.
      const [first, second] = at % 2 === questions.length % 2 ? [open, fresh] : [fresh, open];
      expect(await ask(first), JSON.stringify(files)).toEqual(await ask(second));
    }
    await fresh.close();
  }
  await open.close();
});
