import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commitAll, git, makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const pathsOf = ({ results }) => [...new Set(results.map(({ path }) => path))];
const firstFor = async (project, query) => pathsOf(await project.search(query))[0];

/** The same file twice, so that `a/` comes first by its name alone, unless a clue points at `b/`. */
const twins = (name: string, text: string) => ({ [`a/${name}`]: text, [`b/${name}`]: text });
const TOTAL = 'export function total(items) {\n  return items.length;\n}\n';
const SHOP = {
  'cart.ts': 'export function discount(price) {\n  return price / 2;\n}\n',
  'platform.ts': 'export const environment = { version: 1, node: 2, browser: 3, chrome: 4, linux: 5 };\n',
  'steps.ts': 'export function reproduceSteps(expected, behavior) {\n  return describe(expected, behavior);\n}\n',
};
const TEMPLATE = `The discount is rounded down
<!-- Describe the steps to reproduce, and the expected behavior. -->
### Steps to reproduce
Ask for a discount.
### Expected behavior
_No response_
### Environment
- Platform: Linux
- Browser: Chrome 120.0.1
- Node version: 20.1.0
`;

describe('reading a report', () => {
  test.each([
    ['as it is', TEMPLATE],
    ['after a request', `Please fix this bug:\n\n# ${TEMPLATE}`],
    ['with a BOM and CRLF', `\ufeff${TEMPLATE.replaceAll('\n', '\r\n')}`],
  ])('its template and versions are ignored, %s', async (_, report) => {
    const answer = await (await projectOf(SHOP)).search(report);
    expect([pathsOf(answer), answer.unmatched]).toEqual([['cart.ts'], []]);
  });

  test('no length is refused, and the end of a long log is read', async () => {
    const project = await projectOf(twins('cart.ts', TOTAL));
    const log = Array.from({ length: 30_000 }, (_, at) => `request ${at} served`).join('\n');
    const report = `The total is off\n${log}\n    at total (/srv/b/cart.ts:2:3)`;
    const { results } = await project.startTask(report);
    expect(results[0].id).toBe('b/cart.ts#total');
    expect((await project.expandChunk(results[0].id, { query: report })).symbol).toBe('total');
    expect(await firstFor(project, `total ${'x'.repeat(200_000)}`)).toMatch(/cart/);
  });

  test('any mix of a report’s parts gets an answer whose scores add up', async () => {
    const project = await projectOf(SHOP);
    const parts = [...TEMPLATE.split('\n'), '```', '<!--', 'Error: "', '  File "cart.py", line 0', 'at (:1)', '/', ''];
    const reports = fc.array(fc.oneof(fc.constantFrom(...parts), fc.string({ unit: 'binary' })), { minLength: 2 });
    const property = fc.asyncProperty(reports, async (lines) => {
      fc.pre(lines.join('').trim() !== '');
      for (const { score, parts } of (await project.search(lines.join('\n'), { explain: true })).results) {
        expect(score).toBeGreaterThan(0);
        expect(Object.values(parts.signals).reduce((sum, value) => sum + value)).toBeCloseTo(parts.relevance);
      }
    });
    await fc.assert(property, { seed: seedOf(19), numRuns: 40 });
  });
});

describe('clues', () => {
  test.each([
    ['cart.ts', TOTAL, '    at total (/srv/app/b/cart.js:40:3)\n    at run (/srv/app/a/cart.js:2:3)'],
    ['cart.ts', TOTAL, 'total@http://localhost:3000/b/cart.ts:2:3'],
    [
      'cart.py',
      'def total(items):\n    return 1\n',
      '  File "C:\\env\\site-packages\\a\\cart.py", line 2, in total\n  File "C:\\env\\site-packages\\b\\cart.py", line 2, in total',
    ],
    ['Cart.java', 'class Cart {\n  int total() { return 1; }\n}\n', '\tat b.Cart.total(Cart.java:2)'],
    [
      'cart.go',
      'package cart\n\nfunc other() {}\n\nfunc total() int { return 1 }\n',
      'example.com/shop/b.total({0x1, 0x2})\n\t/home/me/shop/b/cart.go:3 +0x1d',
    ],
    ['cart.rs', 'fn other() {}\n\nfn total() {}\n', '   2: shop::cart::total\n             at ./b/cart.rs:1:5'],
  ])('the innermost frame in %s leads, though no word matches', async (name, text, trace) => {
    const { results } = await (await projectOf(twins(name, text))).search(`Crash on Sundays\n${trace}`);
    expect([results[0].path, results[0].text]).toEqual([`b/${name}`, expect.stringContaining('total')]);
  });

  test('a frame in another package is not taken for a file of the same name', async () => {
    const project = await projectOf(twins('cart.ts', TOTAL));
    const { results } = await project.search('Crash on Sundays\n    at total (/srv/node_modules/other/cart.js:2:3)');
    expect(results).toEqual([]);
  });

  test.each(['See https://example.com/shop/blob/main/b/cart.py#L2', 'It is in b.cart.total'])(
    'a path or a module: %s',
    async (line) => {
      const project = await projectOf(twins('cart.py', 'def total(items):\n    return 1\n'));
      const { results } = await project.search(`The total is off\n${line}`, { explain: true });
      expect([results[0].path, results[0].parts.signals.mention > 0]).toEqual(['b/cart.py', true]);
    },
  );

  test('a message is found around the values in it', async () => {
    const thrower = (message) => `export function check(name) {\n  throw new Error(\`${message}\`);\n}\n`;
    const project = await projectOf({
      'a.ts': thrower(`used twice ago, the coupon \${name} has been already long a while`),
      'b.ts': thrower(`the coupon \${name} has already been used twice a long while ago`),
    });
    const report = 'Cannot pay\nError: the coupon SPRING has already been used twice a long while ago';
    expect(await firstFor(project, report)).toBe('b.ts');
  });

  test('the graph leads from what a snippet calls to the code behind it', async () => {
    const round = 'export function round(price) {\n  return price | 0;\n}\n';
    const project = await projectOf({
      ...twins('money.ts', round),
      'a/use.ts': "import { round } from './money';\nexport const other = () => round(1);\n",
      'b/use.ts': "import { round } from './money';\nexport const checkOut = () => round(1);\n",
    });
    const paths = pathsOf(await project.search('A price loses its cents\n```js\ncheckOut();\n```'));
    expect(paths.filter((path) => path.endsWith('money.ts'))).toEqual(['b/money.ts', 'a/money.ts']);
  });

  test('a URL leads to its handler', async () => {
    const project = await projectOf({
      'app.ts':
        "import express from 'express';\nimport { show } from './show';\nexpress().get('/api/orders/:id', show);\n",
      'show.ts': 'export function show(req, res) {\n  res.json({});\n}\n',
      'empty.ts': 'export const emptyAnswer = {};\n',
    });
    const paths = pathsOf(
      await project.search('Nothing comes back\nI call GET https://shop.test/api/orders/42 twice.'),
    );
    expect(paths.slice(0, 2).sort()).toEqual(['app.ts', 'show.ts']);
  });

  test.each([
    [
      'locales/en.json',
      '{ "cart": { "none": "Your basket is still quite empty" } }',
      'Your basket is still quite empty',
    ],
    ['locales/de.yml', 'de:\n  cart:\n    none: Dein Korb ist noch ganz leer\n', 'Dein Korb ist noch ganz leer'],
    ['po/fr.po', 'msgid "cart.none"\nmsgstr "Votre panier est vide"\n', 'Votre panier est vide'],
    ['messages.properties', '\ufeffcart.none=Nothing in the basket of {0}\r\n', 'Nothing in the basket of Ann'],
  ])('words on the screen lead through %s to the code that shows them', async (path, catalog, words) => {
    const project = await projectOf({
      [path]: catalog,
      'a.ts': "export const view = () => t('cart.full');\n",
      'b.ts': "export const view = () => t('cart.none');\n",
    });
    expect(await firstFor(project, `Shown by mistake\nThe page says "${words}" after I log in.`)).toBe('b.ts');
    expect(pathsOf(await project.search(words))).toContain('b.ts');
  });

  test('a test that reads like the report leads to its subject', async () => {
    const spec = (title) => `import { total } from './cart';\ntest('${title}', () => total([]));\n`;
    const project = await projectOf({
      ...twins('cart.ts', TOTAL),
      'a/cart.test.ts': spec('sums'),
      'b/cart.test.ts': spec('gift vouchers are free of charge'),
    });
    const paths = pathsOf(await project.search('Gift vouchers are charged\nThey show up among the items.'));
    expect(paths.filter((path) => path.endsWith('cart.ts'))).toEqual(['b/cart.ts', 'a/cart.ts']);
  });

  test('a past commit that reads like the task leads to its files, and one after HEAD does not', async () => {
    const root = makeRepo(twins('cart.ts', TOTAL));
    const edit = (folder, subject) => {
      writeFiles(root, { [`${folder}/cart.ts`]: `${TOTAL}\n` });
      commitAll(root, subject);
    };
    edit('a', 'Tidy up');
    edit('b', 'Stop charging for gift vouchers');
    const project = await openAt(root);
    const historyOf = async () => {
      const { results } = await project.search('Gift vouchers are charged\nSee the items.', { explain: true });
      return results.filter(({ parts }) => parts.signals.history > 0).map(({ path }) => path);
    };
    expect(await historyOf()).toEqual(['b/cart.ts']);
    git(root, 'reset', '-q', '--soft', 'HEAD^');
    expect(await historyOf()).toEqual([]);
  });
});

describe('going on with earlier work', () => {
  const FILES = { ...SHOP, 'worker.ts': 'export function continueWork(yesterday) {}\n' };

  test.each(["Continue yesterday's work", 'pick up where we left off', 'Where was I?'])('%s', async (task) => {
    const project = await projectOf(FILES);
    await project.memory.checkpoints.save('Half of the discount is done', ['Tidy steps.ts']);
    const brief = await project.startTask(task);
    expect([brief.query, pathsOf(brief).sort()]).toEqual([task, ['cart.ts', 'steps.ts']]);
    expect(brief.notices).toEqual([expect.stringContaining('Half of the discount is done')]);
  });

  test('a task with a subject of its own keeps it, and a missing checkpoint is said', async () => {
    const project = await projectOf(FILES);
    expect((await project.startTask('Continue')).notices).toEqual([expect.stringContaining('no checkpoint')]);
    await project.memory.checkpoints.save('Half of the discount is done');
    const brief = await project.startTask('continue with the browser environment');
    expect([pathsOf(brief)[0], brief.notices]).toEqual(['platform.ts', []]);
  });
});
