import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { commitAll, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { newPage, openView } from './driver.js';

const SHOP = {
  'cograph.json': '{ "core": ["src/db/save.ts"] }',
  'src/db/save.ts': "export const save = (db) => db.query('INSERT INTO orders (id) VALUES (1)');",
  'src/db/report.ts': "export const report = (db) => db.query('SELECT id FROM orders');",
  'src/orders/checkout.ts': "import { save } from '../db/save';\n\nexport const checkout = (db) => save(db);",
  'src/loop/ping.ts': "import { pong } from './pong';\nexport const ping = () => pong();",
  'src/loop/pong.ts': "import { ping } from './ping';\nexport const pong = () => ping();",
  'test/checkout.test.ts': "import { checkout } from '../src/orders/checkout';\ncheckout({});",
};
const [SAVE, CHECKOUT, TEST] = ['src/db/save.ts', 'src/orders/checkout.ts', 'test/checkout.test.ts'];

test('a target: its risk, cards told apart by colour, and the lines that lead to it', async () => {
  const root = makeFolder(SHOP);
  cographJson(root, 'memory', 'add', 'Never twice', '--anchor', SAVE);
  const view = await openView(root, [SAVE]);
  const { risk } = cographJson(root, 'blast', SAVE);
  for (const words of [`${risk.score} / 100`, ...risk.reasons]) expect(await view.text('Risk')).toContain(words);
  expect(await view.hints()).toEqual(['Never twice', SAVE, CHECKOUT, 'table orders', TEST]);
  expect(new Set((await view.cards()).map(({ fill }) => fill)).size).toBe(5);
  const xs = await Promise.all([SAVE, CHECKOUT, TEST].map(async (hint) => (await view.card(hint)).position.x));
  expect(xs).toEqual(xs.toSorted((a, b) => a - b));

  await view.click(TEST);
  expect(await view.text('Why it is affected')).toMatch(
    /checkout.test.ts:2.*checkout\(\{\}\);.*checkout.ts:3.*=> save\(db\);.*src\/db\/save.ts/s,
  );
  await view.click('table orders');
  expect(await view.text('Readers')).toMatch(/report.ts:1.*SELECT id FROM orders/s);

  await view.press(/^Tests/);
  await view.press(/^Tables/);
  expect(await view.hints()).toEqual(['Never twice', SAVE, CHECKOUT]);
});

test('a diff lists what it breaks, and what nearly always changes with it', async () => {
  const root = makeRepo({ ...SHOP, 'orders.json': '[1]' });
  for (let n = 2; n < 13; n++) {
    writeFiles(root, { [SAVE]: SHOP[SAVE].replace('(1)', `(${n})`), 'orders.json': `[${n}]` });
    commitAll(root);
  }
  writeFiles(root, { [SAVE]: SHOP[SAVE].replace('(db)', '(db, id)') });
  const view = await openView(root, ['--diff']);
  expect(await view.text('Broken')).toMatch(/checkout.ts:3\s+save needs 1 more argument/);
  expect(await view.text('Nearly always changed too')).toMatch(/orders.json\s+with src\/db\/save.ts in \d+ of/);
});

test('a diff, by keyboard alone, in light and dark', async () => {
  const root = makeRepo(SHOP);
  writeFiles(root, { [SAVE]: SHOP[SAVE].replace('(1)', '(2)') });
  const view = await openView(root, ['--diff'], { colorScheme: 'dark' });
  const { keyboard } = view.page;
  const selected = () => view.page.getByRole('status').textContent();
  expect(await view.text('Changed')).toMatch(/src\/db\/save.ts\s+save/);
  for (const [key, hint] of [
    ['ArrowRight', SAVE],
    ['ArrowRight', CHECKOUT],
    ['ArrowRight', TEST],
    ['ArrowLeft', CHECKOUT],
    ['Escape', ''],
  ]) {
    await keyboard.press(key);
    expect(await selected()).toBe(hint);
  }
  await keyboard.type('/CHECKOUT test');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  expect(await selected()).toBe(TEST);

  const brightness = async () => Number(/\d+/.exec((await view.card(CHECKOUT)).fill)[0]);
  await keyboard.press('Escape');
  await keyboard.press('Escape');
  expect(await brightness()).toBeLessThan(80);
  await keyboard.press('t');
  expect(await brightness()).toBeGreaterThan(200);
  await keyboard.press('2');
  expect(await view.text('Core files')).toContain('save.ts');
});

test('the project: folders open into files, and a cycle shows its lines', async () => {
  const view = await openView(makeFolder(SHOP));
  expect(await view.hints()).toEqual(['2 files in src/db', '2 files in src/loop', CHECKOUT]);
  await view.doubleClick('2 files in src/db');
  await expect.poll(view.hints).toEqual(['src/db/report.ts', SAVE, CHECKOUT]);
  expect((await view.card(SAVE)).fill).not.toBe((await view.card('src/db/report.ts')).fill);
  await view.click(SAVE);
  expect(await view.text('Details')).toMatch(/core in cograph.json.*checkout.ts/s);
  await view.press('All');
  await view.press('ping.ts → pong.ts');
  expect(await view.hints()).toEqual(['src/loop/ping.ts', 'src/loop/pong.ts']);
  expect(await view.text('One loop among them')).toMatch(/ping.ts:1.*import \{ pong \}.*pong.ts:1.*import \{ ping \}/s);
});

test('memory: relations, search, and the stale ones', async () => {
  const root = makeFolder(SHOP);
  const { memory } = await openAt(root);
  await memory.graph.createEntities(['Café', 'Billing', 'Unrelated'].map((name) => ({ name, entityType: 'service' })));
  await memory.graph.createRelations([{ from: 'Café', to: 'Billing', relationType: 'pays through' }]);
  await memory.add({ content: 'Runs at night', anchors: ['src/db/report.ts#report'] });
  writeFiles(root, { 'src/db/report.ts': null });
  const view = await openView(root);
  await view.press(/^Memory$/);
  expect(await view.text('Stale or changed')).toMatch(/Runs at night\s+stale/);
  await view.search('cafe');
  expect(await view.hints()).toEqual(['Billing', 'Café']);
  await view.click('Café');
  expect(await view.text('Relations')).toMatch(/Billing\s+→ pays through/);
  await view.search('');
  await view.press('Only stale');
  expect(await view.hints()).toEqual(['Runs at night', 'src/db/report.ts']);
});

// With the page's policy off, so that the escaping alone is on trial.
test.each([{ bypassCSP: true }, {}])(
  'a script tag in a memory, a name or a line is only text (%j)',
  async (options) => {
    const script = '</script><script>window.ran = 1</script><!-- <img src=x onerror="window.ran = 1"> $& \u2028';
    const file = '<img src=x onerror=window.ran=1>.ts';
    const root = makeFolder({
      [file]: 'export const a = () => 1;',
      'b.ts': `import { a } from './${file}';\na('</script><b>');`,
    });
    const { memory } = await openAt(root);
    const { content } = await memory.add({ content: script, anchors: [file], tags: ['<i>tag</i>'] });
    await memory.graph.createEntities(
      ['<script>window.ran=1</script>', '__proto__'].map((name) => ({ name, entityType: '<u>' })),
    );
    await memory.graph.createRelations([
      { from: '<script>window.ran=1</script>', to: '__proto__', relationType: '<s>' },
    ]);
    const view = await openView(root, [file], options);
    expect(await view.page.title()).toContain(file);
    await view.click('b.ts');
    expect(await view.text('Why it is affected')).toContain("a('</script><b>');");
    await view.click(content);
    expect(content).toContain('</script><script>window.ran = 1</script>');
    expect(await view.page.locator('blockquote').textContent()).toBe(content);
    await view.press(/^Memory$/);
    await view.click('__proto__');
    expect(await view.text('Relations')).toMatch(/<script>window.ran=1<\/script>\s+← <s>/);
    expect(
      await view.page.evaluate(() => [
        window.ran,
        document.querySelectorAll('img, i, u, s').length,
        document.scripts.length,
      ]),
    ).toEqual([undefined, 0, 3]);
  },
);

test('2,000 importers are a few stacks, in which any one can be found', async () => {
  const importers = Array.from({ length: 2000 }, (_, at) => [
    `src/part${at % 40}/user${at}.ts`,
    `import { a } from '../a';\nexport const b${at} = () => a();`,
  ]);
  const view = await openView(
    makeFolder({ 'src/a.ts': 'export const a = () => 1;', ...Object.fromEntries(importers) }),
    ['src/a.ts'],
  );
  const hints = await view.hints();
  expect(hints.length).toBeLessThan(20);
  expect(hints.reduce((sum, hint) => sum + (Number.parseInt(hint.replace(',', ''), 10) || 0), 0)).toBe(2000);
  await view.click('50 files in src/part0');
  await view.press('Open in the graph');
  expect(await view.hints()).toContain('src/part0/user0.ts');
  await view.press('All');
  await view.search('user1999');
  await view.click('src/part39/user1999.ts');
  expect(await view.text('Why it is affected')).toContain('export const b1999 = () => a();');
});

test('an empty project and an empty diff say so', async () => {
  const { page, press } = await openView(makeRepo({ 'README.md': '# Words' }), ['--diff']);
  for (const [tab, words] of [
    ['Blast radius', 'No changes'],
    ['Project', 'No source file'],
    ['Memory', 'Nothing is remembered'],
  ]) {
    await press(tab);
    expect(await page.locator('.empty').innerText()).toContain(words);
  }
});

test('Mermaid draws awkward names as they are written', async () => {
  const names = ['__init__.ts', '[id]/(a).ts', '<b>x.ts', '`a` **b** $$c$$.ts', '1. a & "b".ts'];
  const root = makeFolder(Object.fromEntries(names.map((name) => [name, 'export {};'])));
  const page = await newPage();
  await page.addScriptTag({
    content: readFileSync(createRequire(import.meta.url).resolve('mermaid/dist/mermaid.min.js'), 'utf8'),
  });
  const labels = await page.evaluate(
    async (text) => {
      document.body.innerHTML = (await window.mermaid.render('drawing', text)).svg;
      return [...document.querySelectorAll('.node')].map((node) => node.textContent);
    },
    cograph(root, ['graph', '--format', 'mermaid']).stdout,
  );
  // Mermaid drops the space at which it wraps a label, and where it wraps depends on the machine's fonts.
  const unspaced = (texts) => texts.map((text) => text.replaceAll(' ', '')).sort();
  expect(unspaced(labels)).toEqual(unspaced(names));
});
