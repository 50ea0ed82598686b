// Each step of a chain is a line of the source, and ends at the symbol where the next begins.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const brief = (chain) =>
  chain.map(({ path, line, symbol, kind, toSymbol }) => `${path}:${line} ${symbol} ${kind} ${toSymbol}`);

const WEB = {
  'url.ts': `export const decode = (text) => text;
const readQuery = (url) => decode(url);
export const queryOf = (url) => readQuery(url);
export const unrelated = () => 1;`,
  'request.ts': `import { decode, queryOf } from './url';
export class Request {
  param() { return decode('a'); }
  queries() { return queryOf('b'); }
  plain() { return 1; }
}`,
  'validator.ts': `import type { Request } from './request';
export const validate = (request: Request) => request.queries();`,
  'other.ts': "import { unrelated } from './url';\nexport const other = () => unrelated();",
  'top.ts': "import { other } from './other';\nexport const top = () => other();",
};

test('a chain follows the symbol that is used, through the steps inside a file', async () => {
  const project = await projectOf(WEB);
  const { chain } = await project.blast('decode', { why: 'validator.ts' });
  expect(brief(chain)).toEqual([
    'validator.ts:2 validate calls Request.queries',
    'request.ts:4 Request.queries calls queryOf',
    'url.ts:3 queryOf calls readQuery',
    'url.ts:2 readQuery calls decode',
  ]);
  expect((await project.blast('decode', { why: 'top.ts' })).chain).toEqual([]);
  expect(await project.blast('decode')).not.toHaveProperty('chain');
  await expect(project.blast('decode', { why: 'nowhere.ts' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(project.blast('decode', { why: 'top' })).rejects.toThrow('why takes a file');
});

test('in a diff a chain ends in the changed file that it really reaches', async () => {
  const files = {
    'a.ts': 'export const a = () => 1;',
    'b.ts': 'export const b = () => 1;',
    'both.ts':
      "import { a } from './a'; import { b } from './b';\nexport const viaA = () => a();\nexport const viaB = () => b();",
    'user.ts': "import { viaB } from './both';\nexport const use = () => viaB();",
  };
  const root = makeRepo(files);
  writeFiles(root, { 'a.ts': 'export const a = () => 2;', 'b.ts': 'export const b = () => 2;' });
  const { chain } = await (await openAt(root)).diff({ why: 'user.ts' });
  expect(brief(chain)).toEqual(['user.ts:2 use calls viaB', 'both.ts:3 viaB calls b']);
});

test('a chain ends at a table, or at code that is gone', async () => {
  const root = makeRepo({
    'gone.ts': 'export const gone = () => 1;',
    'store.ts':
      "import { gone } from './gone';\nexport const all = (db) => db.query('SELECT * FROM orders');\nexport const old = () => gone();",
    'page.ts':
      "import { all, old } from './store';\nexport const page = () => all();\nexport const legacy = () => old();",
  });
  const project = await openAt(root);
  expect(brief((await project.blast('table:orders', { why: 'page.ts' })).chain)).toEqual([
    'page.ts:2 page calls all',
    'store.ts:2 all reads_table orders',
  ]);
  rmSync(join(root, 'gone.ts'));
  const { chain } = await project.diff({ why: 'page.ts' });
  expect(chain.map(({ path, kind, toPath }) => `${path} ${kind} ${toPath}`)).toEqual([
    'page.ts imports store.ts',
    'store.ts used gone.ts',
  ]);
});

test('where a file’s dependent only shares a file with a user, the chain says so', async () => {
  const project = await projectOf({
    'base.ts': 'export const base = () => 1;',
    'mixed.ts': "import { base } from './base';\nexport const near = () => base();\nexport const apart = () => 2;",
    'far.ts': "import { apart } from './mixed';\nexport const far = () => apart();",
  });
  expect(brief((await project.blast('base.ts', { why: 'far.ts' })).chain)).toEqual([
    'far.ts:2 far calls apart',
    'mixed.ts:3 apart shares_file near',
    'mixed.ts:2 near calls base',
  ]);
});

test('a test beyond the depth limit still has its chain', async () => {
  const project = await projectOf({ ...WEB, 'top.test.ts': "import { top } from './top';\ntest('a', () => top());" });
  const { chains } = await project.blast('unrelated', { depth: 1, chains: true });
  expect(chains.map((chain) => chain.map(({ path }) => path))).toEqual([
    ['other.ts'],
    ['top.test.ts', 'top.ts', 'other.ts'],
  ]);
});

const FILE_COUNT = 5;
const PER_FILE = 3;
const FORMS = [
  (name, uses) => `export function ${name}() { ${uses.map((used) => `${used}();`).join(' ')} }`,
  (name, uses) => `export const ${name} = [${uses.join(', ')}];`,
  (name, uses) => `export const ${name} = wrap(${uses.map((used) => `${used}()`).join(', ')});`,
  (name, uses) => `export class ${name} { constructor() { ${uses.map((used) => `${used}();`).join(' ')} } }`,
];
const symbolCount = FILE_COUNT * PER_FILE;
const anyProject = fc.array(
  fc.record({ form: fc.nat(FORMS.length - 1), uses: fc.uniqueArray(fc.nat(symbolCount - 1), { maxLength: 2 }) }),
  { minLength: symbolCount, maxLength: symbolCount },
);

function filesOf(symbols) {
  const fileOf = (symbol) => Math.floor(symbol / PER_FILE);
  const entries = Array.from({ length: FILE_COUNT }, (_, file) => {
    const own = symbols.slice(file * PER_FILE, (file + 1) * PER_FILE);
    const foreign = new Set(own.flatMap(({ uses }) => uses).filter((used) => fileOf(used) !== file));
    const imports = [...foreign].map((used) => `import { s${used} } from './f${fileOf(used)}';`);
    const code = own.map(({ form, uses }, at) =>
      FORMS[form](
        `s${file * PER_FILE + at}`,
        uses.map((used) => `s${used}`),
      ),
    );
    return [`f${file}.ts`, [...imports, ...code].join('\n')];
  });
  return Object.fromEntries(entries);
}

test('in any project, every dependent has an unbroken chain of real lines to the target', async () => {
  const project = await projectOf({ 'f0.ts': '' });
  await fc.assert(
    fc.asyncProperty(anyProject, fc.constantFrom('f0.ts', 'f0.ts#s0', 'f1.ts#s4'), async (symbols, target) => {
      const files = filesOf(symbols);
      writeFiles(project.root, files);
      const { dependents, chains } = await project.blast(target, { chains: true });
      expect(chains.map(([{ path }]) => path)).toEqual(dependents.map(({ path }) => path));
      for (const chain of chains) {
        const ends = chain.map(({ toPath, toSymbol }) => `${toPath}#${toSymbol}`);
        expect(chain.slice(1).map(({ path, symbol }) => `${path}#${symbol}`)).toEqual(ends.slice(0, -1));
        expect(ends.at(-1).startsWith(target)).toBe(true);
        for (const { path, line, symbol, kind, toPath, toSymbol } of chain) {
          const text = files[path].split('\n')[line - 1];
          const named = kind === 'shares_file' ? symbol : toSymbol || toPath.replace('.ts', '');
          expect(text).toContain(named.split('.')[0]);
          expect(text).toContain(symbol.split('.')[0]);
        }
      }
    }),
    { seed: seedOf(15), numRuns: 60 },
  );
});
