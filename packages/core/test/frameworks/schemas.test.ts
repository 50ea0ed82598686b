import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const places = (sites) => sites.map(({ path, line, symbol }) => `${path}:${line}${symbol && ` ${symbol}`}`);

describe('tables', () => {
  test('one table is one node, under its declared name, however it is reached', async () => {
    const project = await projectOf({
      'schema.prisma': 'model Account {\n  id Int @id\n  @@map("UserAccounts")\n}',
      'migrations/1.sql':
        '-- CREATE TABLE ghosts (id int);\nCREATE TABLE "public"."UserAccounts" (id int);\nUPDATE useraccounts SET id = 1;',
      'app.ts': `export const a = () => prisma.account.deleteMany();
export const b = () => db.query('SELECT * FROM USERACCOUNTS');
export const c = () => knex('public.useraccounts').insert({});`,
    });
    const { tables } = await project.tables();
    expect(tables.map(({ name }) => name)).toEqual(['UserAccounts']);
    expect(places(tables[0].definitions)).toEqual(['schema.prisma:1 Account']);
    expect(places(tables[0].readers)).toEqual(['app.ts:2 b']);
    expect(places(tables[0].writers.filter((site) => !site.migration))).toEqual(['app.ts:1 a', 'app.ts:3 c']);
    expect(places(tables[0].writers.filter((site) => site.migration))).toEqual([
      'migrations/1.sql:2',
      'migrations/1.sql:3',
    ]);
    for (const name of ['useraccounts', 'Account', '"public"."UserAccounts"', 'table:UserAccounts'])
      expect((await project.tables(name)).tables).toEqual(tables);
    await expect(project.tables('UserAcounts')).rejects.toThrow('Did you mean: UserAccounts?');
    await expect(project.tables(' ')).rejects.toMatchObject({ code: 'INVALID_INPUT' });
  });

  test('schemas keep namesakes apart, and a bare name finds the only one declared', async () => {
    const project = await projectOf({
      'schema.sql': 'CREATE TABLE auth.users (id int); CREATE TABLE users (id int); CREATE TABLE shop.orders (id int);',
      'query.sql': 'SELECT * FROM auth.users;\nSELECT * FROM users;\nSELECT * FROM orders;',
    });
    const reads = (await project.graph()).tables.filter(({ access }) => access === 'read');
    expect(reads.map(({ table }) => table)).toEqual(['auth.users', 'users', 'shop.orders']);
  });

  test('each service uses the Prisma schema nearest to it', async () => {
    const project = await projectOf({
      'a/prisma/schema.prisma': 'model User {\n  @@map("a_users")\n}',
      'b/prisma/schema.prisma': 'model User {\n  @@map("b_users")\n}',
      'b/src/main.ts': 'prisma.user.findMany();',
    });
    expect((await project.graph()).tables.map(({ table }) => table)).toEqual(['b_users']);
  });

  test.each([
    ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['tabs', (text) => text.replaceAll(' ', '\t')],
  ])('files saved with %s read the same', async (_, save) => {
    const files = {
      'a.sql': 'INSERT INTO [dbo].[t] SELECT 1 -- it is\nGO\nTRUNCATE TABLE café\n',
      'schema.prisma': '/* model Old {\n} */\nmodel User {\n  id Int\n  @@map("users")\n}\n',
    };
    const clean = await (await projectOf(files)).tables();
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    expect(clean.tables.map(({ name }) => name)).toEqual(['café', 't', 'users']);
    expect(await (await projectOf(saved)).tables()).toEqual(clean);
  });

  test('after any series of edits the tables equal those of a fresh build', { timeout: 60_000 }, async () => {
    const versions = {
      'schema.prisma': ['model User {\n posts Post[]\n}\nmodel Post {\n}', 'model User {\n @@map("users")\n}'],
      'init.sql': ['CREATE TABLE "Users" (id int);', 'CREATE TABLE app.users (id int);'],
      'schema.ts': [`export const users = pgTable('users', {});`, `export const users = pgTable('people', {});`],
      'names.ts': [`export enum Tables { a = 'users' }`, `export enum Tables { a = 'jobs' }`],
      'spelled.ts': [`knex('Jobs').select();`],
    };
    const app = `import { users } from './schema'; import { Tables } from './names';
      prisma.user.findMany({ include: { posts: true } }); db.select().from(users); knex(Tables.a).del(); run('DELETE FROM users');`;
    const edit = fc.oneof(
      ...Object.entries(versions).map(([path, texts]) =>
        fc.constantFrom(null, ...texts).map((text) => ({ [path]: text })),
      ),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 6, maxLength: 8 }), async (edits) => {
        let files = { 'app.ts': app };
        const project = await projectOf(files);
        for (const change of edits) {
          files = { ...files, ...change };
          writeFiles(project.root, change);
          expect(await project.tables()).toEqual(await (await openAt(makeFolder(files))).tables());
        }
      }),
      { seed: seedOf(5), numRuns: 8 },
    );
  });
});
