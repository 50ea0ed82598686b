// The page says what the CLI says.
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { makeShop } from '#test/shop.js';
import { openView } from './driver.js';

/** The nearest step out of request.ts is in `param`, which the validator never calls. */
const WEB = {
  'url.ts': 'export const decode = () => 1;\nexport const parse = () => decode();',
  'query.ts': "import { parse } from './url';\nexport const query = () => parse();",
  'request.ts': [
    "import { decode } from './url';",
    "import { query } from './query';",
    'export const param = () => decode();',
    'export const queries = () => query();',
  ].join('\n'),
  'validator.ts': "import { queries } from './request';\nexport const validate = () => queries();",
  'test/validator.test.ts': "import { validate } from '../validator';\nvalidate();",
};

const litWires = ({ page }) =>
  page.getByRole('application').evaluate((element) =>
    element._cyreg.cy
      .edges()
      .filter((edge) => edge.numericStyle('z-index') === 2)
      .map((edge) => `${edge.source().data('hint')} > ${edge.target().data('hint')}`),
  );

test('why a file is affected is the chain that --why prints, in the panel and in the picture', async () => {
  const root = makeFolder(WEB);
  const view = await openView(root, ['url.ts#decode']);
  await view.search('validator.ts');
  await view.click('validator.ts');
  const printed = cograph(root, ['blast', 'url.ts#decode', '--why', 'validator.ts']).stdout;
  const steps = [...printed.matchAll(/^ {2}(\S+:\d+) {2}(.*)$/gm)].map(([, place, phrase]) => `${place}\\s+${phrase}`);
  expect(steps).toHaveLength(4);
  expect(await view.text('Why it is affected')).toMatch(new RegExp(steps.join('.*'), 's'));
  expect(await view.text('Why it is affected')).not.toContain('param');
  expect(await litWires(view)).toEqual([
    'validator.ts > request.ts',
    'request.ts > query.ts',
    'query.ts > url.ts#decode',
  ]);
});

test('a test beyond the depth limit has its chain, and only one without a chain is said to have none', async () => {
  const root = makeFolder({ ...WEB, 'test/any.test.ts': 'await import(process.env.NAME);' });
  const view = await openView(root, ['url.ts#decode', '--depth', '1']);
  await view.pick('Tests to run', 'validator.test.ts');
  expect(await view.text('Details')).toMatch(/beyond the depth limit.*calls validate.*parse calls decode/s);
  await view.press('Summary');
  await view.pick('Tests to run', 'any.test.ts');
  expect(await view.text('Details')).toContain('no chain from it');
});

test('an incomplete answer says so above whatever is selected', async () => {
  const root = makeRepo({ ...WEB, 'job.rb': 'puts 1' });
  writeFiles(root, { 'job.rb': 'puts 2' });
  const view = await openView(root, ['--diff']);
  const [{ path, line, reason }] = cographJson(root, 'diff').unknowns;
  await view.click('job.rb');
  expect(await view.text('Incomplete')).toContain(`${path}:${line} ${reason}`);
  expect(await (await openView(root, ['url.ts'])).text('Risk')).not.toContain('incomplete');
});

test('each figure and chip has a list of its name and length', async () => {
  const root = makeFolder({
    ...WEB,
    'test/kinds.test.ts': "import type { decode } from '../url';\nexport type Decode = typeof decode;",
    'test/url.test.ts': "import { decode } from '../url';\ndecode();",
    'kinds.ts': "import type { decode } from './url';\nexport type Decode = typeof decode;",
  });
  const view = await openView(root, ['url.ts#decode']);
  const { totals, tests } = cographJson(root, 'blast', 'url.ts#decode');
  const chips = (await view.page.locator('.chip').allInnerTexts()).map((text) => text.split('\n'));
  expect(Object.fromEntries(chips)).toEqual({
    Indirect: `${totals.dependents - totals.direct}`,
    'Types only': '2',
    'Tests not selected': '1',
    'Tests to run': `${tests.length}`,
  });
  for (const [name, amount] of [...chips, ['Direct', `${totals.direct}`]]) expect(await view.amount(name)).toBe(amount);
  expect(await view.page.locator('.figures b').allInnerTexts()).toEqual(
    [totals.dependents, totals.direct, tests.length, 0].map(String),
  );
  await view.search('validator');
  expect(await view.amount('Tests to run')).toBe('1 of 2');
});

test('a table’s own card shows its writers and readers, with the migrations apart', async () => {
  const root = makeFolder({
    'migrations/001.sql': 'CREATE TABLE orders (id int);\nALTER TABLE orders ADD total int;',
    'migrations/002.sql': 'INSERT INTO orders (id) SELECT id FROM orders;',
    'save.ts': "export const save = (db) =>\n  db.query(\n    'INSERT INTO orders (id) VALUES (1)',\n  );",
    'report.ts': "export const report = (db) => db.query('SELECT id FROM orders');",
  });
  expect(cograph(root, ['table', 'orders']).stdout).toContain('1 write, 1 read, 2 migrations');
  const view = await openView(root, ['table:orders']);
  await view.click('table:orders');
  expect(await Promise.all(['Writers', 'Readers', 'Migrations, last first'].map(view.amount))).toEqual(['1', '1', '2']);
  expect(await view.text('Writers')).toMatch(/save.ts.*INSERT INTO orders/s);
  expect(await view.text('Migrations, last first')).toMatch(/002.sql.*001.sql/s);
});

const MODELS = {
  'models/star.ts': 'export const star = () => 1;',
  'models/index.ts': "export * from './star';",
  'routes/stars.ts': "import { star } from '../models';\nexport const get = () => star();",
  'routes/pins.ts': "import { star } from '../models';\nexport const pin = () => star();",
  'jobs/clean.ts': "import { star } from '../models/star';\nexport const clean = () => star();",
};

test('a folder names the folders that use it, and a file its users through a barrel', async () => {
  const view = await openView(makeFolder(MODELS));
  await view.click('2 files in models');
  expect(await view.text('Folders that use it')).toMatch(/routes\s+2 files\s+jobs\s+1 file/);
  expect(await view.amount('Files that use it')).toBe('3');
  await view.pick('Files', /star.ts.*3 users/);
  expect(await view.text('Users, through any barrel')).toMatch(/3.*clean.ts.*pins.ts.*stars.ts/s);
});

test('a search looks outside the opened folder, and ending it returns there', async () => {
  const view = await openView(makeFolder(MODELS));
  await view.click('2 files in models');
  await view.press('Open in the graph');
  const opened = await view.hints();
  await view.search('clean');
  expect(await view.hints()).toEqual(['jobs/clean.ts']);
  await view.page.keyboard.press('Escape');
  expect(await view.hints()).toEqual(opened);
});

test('an import over several lines shows the module that it names', async () => {
  const names = [...'abcdefghij'];
  const view = await openView(
    makeFolder({
      'one.ts': `import {\n${names.map((name) => `  ${name},\n`).join('')}} from './two';\nexport const one = [${names}];`,
      'two.ts': `import { one } from './one';\n${names.map((name) => `export const ${name} = () => one;`).join('\n')}`,
    }),
  );
  await view.press('one.ts → two.ts');
  expect(await view.page.locator('.trail code').allInnerTexts()).toEqual([
    "import {\n  a,\n  b,\n  c,\n  …\n} from './two';",
    "import { one } from './one';",
  ]);
});

test('the routes that a change reaches are listed, and lead to their handlers', async () => {
  const view = await openView(makeShop(), ['applyDiscount']);
  expect(await view.text('Routes')).toMatch(/POST \/orders.*src\/api\/routes.ts:11.*1 client/s);
  await view.pick('Routes', 'POST /orders');
  expect(await view.text('Routes served here')).toContain('POST /orders');
});
