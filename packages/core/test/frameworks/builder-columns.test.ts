// Prisma, Drizzle, Knex and Kysely, down to the column.
import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

/** Each line of `app.ts` ends with the columns that it reads, and with a `=` those that it writes. */
async function expectColumns(code: string, others = {}) {
  const project = await projectOf({ 'app.ts': code.replace(/ \/\/ .*/g, ''), ...others });
  const found = (await project.tables()).tables.flatMap(({ name: table, columns = [] }) =>
    columns.flatMap(({ name, readers, writers }) => [
      ...readers.map((site) => ({ ...site, what: `${table}.${name}` })),
      ...writers.map((site) => ({ ...site, what: `${table}.${name}=` })),
    ]),
  );
  const annotated = code.split('\n').map((row, at) => {
    const here = found.filter(({ path, line }) => path === 'app.ts' && line === at + 1).map(({ what }) => what);
    return row.replace(/ \/\/ .*/, '') + (here.length > 0 ? ` // ${[...new Set(here)].sort().join(' ')}` : '');
  });
  expect(annotated.join('\n')).toBe(code);
  return project;
}

const listed = ({ dependents }) =>
  dependents.map(({ path, confidence }) => `${path}${confidence === 'possible' ? '?' : ''}`).sort();

async function diffOf(files, edits) {
  const root = makeRepo(files);
  const project = await openAt(root);
  writeFiles(root, edits);
  return listed(await project.diff());
}

const writersOf = async (project, table: string) =>
  (await project.tables(table)).tables[0].writers.map(({ symbol, cascade }) => `${symbol}${cascade ? ' cascade' : ''}`);

const SCHEMA = `generator client {
  provider = "prisma-client-js"
}
enum Plan {
  FREE
  PAID
}
model Account {
  id       Int    @id
  plan     Plan
  nickName String @map("nick_name")
  age      Int
  posts    Post[]
  notes    Note[]
  @@unique([nickName, age])
  @@map("accounts")
}
model Post {
  id       Int     @id
  title    String
  authorId Int
  author   Account @relation(fields: [authorId], references: [id], onDelete: Cascade)
  tags     Tag[]
}
model Note {
  id      Int      @id
  ownerId Int?
  owner   Account? @relation(fields: [ownerId], references: [id])
}
model Tag {
  id    Int    @id
  posts Post[]
}
`;

describe('Prisma', () => {
  const FILES = {
    'package.json': '{ "dependencies": { "@prisma/client": "6" } }',
    'prisma/schema.prisma': SCHEMA,
    'filter.ts': "export const f = () => prisma.account.count({ where: { nickName: 'a' } });",
    'other.ts': 'export const f = () => prisma.account.findMany({ select: { age: true } });',
    'whole.ts': 'export const f = () => prisma.account.findMany();',
    'row.ts':
      'export const f = async () => (await prisma.post.findFirst({ include: { author: true } })).author.nickName;',
    'typed.ts': "import type { Account } from '@prisma/client';\nexport const f = (one: Account) => one.nickName;",
    'plans.ts': "export const f = () => prisma.account.count({ where: { plan: 'FREE' } });",
  };

  test('a call names its columns, in nested arguments too', async () => {
    await expectColumns(
      `prisma.account.findMany({ where: { OR: [{ nickName: { contains: q } }] }, orderBy: { age: 'asc' } }); // accounts.age accounts.nick_name
      prisma.account.findUnique({ where: { nickName_age: { nickName, age } } }); // accounts.age accounts.nick_name
      prisma.post.findMany({ select: { title: true, // Post.title
        author: { select: { plan: true } } } }); // accounts.plan
      prisma.account.count({ where: { posts: { some: { title } } } }); // Post.title
      prisma.account.update({ where: { id }, data: { age: { increment: 1 }, posts: { create: { title } } } }); // Post.title= accounts.age= accounts.id
      prisma.post.create({ data: { author: { connect: { id } } } }); // Post.authorId= accounts.id
      prisma.post.createMany({ data: rows.map((title) => ({ title })) }); // Post.title=
      prisma.account.groupBy({ by: ['plan'], _sum: { age: true } }); // accounts.age accounts.plan
      function f() { const where = {}; if (a) where.age = 1; return prisma.account.count({ where }); } // accounts.age`,
      { 'schema.prisma': SCHEMA },
    );
  });

  test('deletes cascade, and lists on both sides have a table between them', async () => {
    const project = await projectOf({
      'schema.prisma': SCHEMA,
      'app.ts': `export const purge = () => prisma.account.deleteMany();
export const label = () => prisma.post.update({ data: { tags: { connect: { id } } } });`,
    });
    const [note] = (await project.tables('Note')).tables;
    expect(note.columns.find(({ name }) => name === 'ownerId').writers).toMatchObject([{ symbol: 'purge' }]);
    expect(await writersOf(project, '_PostToTag')).toEqual(['purge cascade', 'label']);
    expect(await writersOf(project, 'Tag')).toEqual([]);
  });

  test('the schema outranks what a migration once said of a key', async () => {
    const project = await projectOf({
      'schema.prisma': SCHEMA.replace('Cascade', 'Restrict'),
      'migrations/1.sql': 'ALTER TABLE "Post" ADD FOREIGN KEY ("authorId") REFERENCES accounts (id) ON DELETE CASCADE;',
      'app.ts': 'export const purge = () => prisma.account.deleteMany();',
    });
    expect(await writersOf(project, 'Post')).not.toContain('purge cascade');
  });

  test('a field reaches its own users', async () => {
    const project = await projectOf(FILES);
    expect(listed(await project.blast('Account.nickName'))).toEqual(['filter.ts', 'row.ts', 'typed.ts', 'whole.ts?']);
    expect(listed(await project.blast('Post.author'))).toEqual(['row.ts']);
    expect(listed(await project.blast('prisma/schema.prisma#Plan'))).toContain('plans.ts');
  });

  test.each([
    ['renamed, in its index too', SCHEMA.replaceAll('nickName', 'alias')],
    ['given another type', SCHEMA.replace('nickName String', 'nickName Int')],
  ])('so does the diff of a field that is %s', async (_, schema) => {
    const paths = await diffOf(FILES, { 'prisma/schema.prisma': schema });
    expect(paths.map((path) => path.replace('?', ''))).toEqual(['filter.ts', 'row.ts', 'typed.ts', 'whole.ts']);
  });

  test('a model that is gone reaches those who imported it', async () => {
    const tags = "import type { Tag } from '@prisma/client';\nexport const f = (tag: Tag) => tag;";
    const schema = SCHEMA.replace(/model Tag {[^}]*}/, '').replace(/ +tags .*/, '');
    const paths = await diffOf({ ...FILES, 'tags.ts': tags }, { 'prisma/schema.prisma': schema });
    expect(paths).toContain('tags.ts');
    expect(paths).not.toContain('other.ts');
  });

  test('a relation that is renamed reaches those who name it', async () => {
    const paths = await diffOf(FILES, { 'prisma/schema.prisma': SCHEMA.replace('author   Account', 'writer Account') });
    expect(paths).toContain('row.ts');
  });

  test.each([
    ['@prisma/client', ''],
    ['./barrel', ''],
    ['./generated/prisma/client.js', 'output = "../src/generated/prisma"'],
    ['@/generated/prisma', 'output = "../src/generated/prisma"'],
  ])('what is imported from %s is a use of the schema', async (specifier, output) => {
    const from = (names: string) => `import { ${names} } from '${specifier}';\n`;
    const project = await projectOf({
      'package.json': FILES['package.json'],
      'prisma/schema.prisma': SCHEMA.replace('}', `${output}\n}`),
      'src/barrel.ts': "export * from '@prisma/client';",
      'src/a.ts': `${from('Plan')}export const a = () => Plan.PAID;`,
      'src/b.ts': `${from('$Enums')}export const b = (plan: $Enums.Plan) => plan;`,
      'src/c.ts': `${from('Prisma')}export const c = (where: Prisma.TagWhereInput) => where;`,
      'src/d.ts': `${from('Prisma, PrismaClient')}export const d = () => [new PrismaClient(), Prisma.join([])];`,
    });
    const users = async (name: string) =>
      listed(await project.blast(`prisma/schema.prisma#${name}`)).filter((path) => /src\/\w\./.test(path));
    expect(await users('Plan')).toEqual(['src/a.ts', 'src/b.ts']);
    const { callers } = await project.callers('prisma/schema.prisma#Plan');
    expect(callers.map(({ path }) => path)).toEqual(expect.arrayContaining(['src/a.ts', 'src/b.ts']));
    expect(await users('Tag')).toEqual(['src/c.ts']);
  });

  test('a schema may be several files', async () => {
    const [settings, ...blocks] = SCHEMA.split(/(?<=\n})\n/);
    const files = Object.fromEntries(blocks.map((block, at) => [`prisma/models/${at}.prisma`, block]));
    const project = await projectOf({ ...FILES, ...files, 'prisma/schema.prisma': settings });
    const [accounts] = (await project.tables('accounts')).tables;
    expect(accounts.columns.map(({ name }) => name)).toEqual(['age', 'id', 'nick_name', 'plan']);
    expect(listed(await project.blast('Account.nickName'))).toEqual(['filter.ts', 'row.ts', 'typed.ts', 'whole.ts?']);
  });
});

describe('Drizzle', () => {
  const TABLES = `import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { stamps } from './stamps';
export const users = pgTable('users', {
  id: integer('id').primaryKey(),
  nickName: text('nick_name').notNull(),
  age: integer(),
  ...stamps,
}, (t) => [index('by_nick').on(t.nickName)]);
export const posts = pgTable('posts', {
  authorId: integer('author_id').references(() => users.id, { onDelete: 'cascade' }),
});`;
  const using = (code: string) => `import { eq } from 'drizzle-orm'; import { users } from './schema'; ${code}`;
  const FILES = {
    'package.json': '{ "dependencies": { "drizzle-orm": "1" } }',
    'schema.ts': TABLES,
    'stamps.ts': "import { date } from 'drizzle-orm/pg-core';\nexport const stamps = { madeAt: date('made_at') };",
    'filter.ts': using("export const f = () => eq(users.nickName, 'a');"),
    'set.ts': using("export const f = () => db.update(users).set({ nickName: 'a' });"),
    'other.ts': using('export const f = () => db.select({ age: users.age }).from(users);'),
    'whole.ts': using('export const f = () => db.select().from(users);'),
    'purge.ts': using('export const purge = () => db.delete(users).where(eq(users.id, 1));'),
  };

  test('columns are named by members and keys', async () => {
    const project = await expectColumns(
      using(`import { alias } from 'drizzle-orm/pg-core';
      const a = () => db.select({ n: users.nickName }).from(users).orderBy(users.madeAt); // users.made_at users.nick_name
      const b = () => db.insert(users).values({ id }).onConflictDoUpdate({ set: { age } }); // users.age= users.id=
      const c = () => db.query.users.findMany({ columns: { age: true }, where: (u, { eq }) => eq(u.id, 1) }); // users.age users.id
      const d = () => { const boss = alias(users, 'boss'); return eq(boss.age, 1); }; // users.age`),
      FILES,
    );
    expect(await writersOf(project, 'posts')).toEqual(['purge cascade']);
  });

  test('the diff of a column reaches its own users', async () => {
    const paths = await diffOf(FILES, { 'schema.ts': TABLES.replace("'nick_name'", "'alias'") });
    expect(paths).toEqual(['filter.ts', 'set.ts', 'whole.ts?']);
  });
});

describe('Knex and Kysely', () => {
  const SQL = {
    'schema.sql':
      'CREATE TABLE users (id int, nick text, age int); CREATE TABLE posts (id int, author int, title text);',
  };

  test('clauses name columns', async () => {
    await expectColumns(
      `knex('users').select('nick as n').where({ age: 1 }).orderBy('n'); // users.age users.nick
      knex('users as u').join('posts', 'posts.author', 'u.id').select('title'); // posts.author posts.title users.id
      knex('users').where((q) => q.whereNull('age').orWhere('nick', 'id')).update({ nick }); // users.age users.nick users.nick=
      db.selectFrom('users').select(['id']).where((eb) => eb.or([eb('age', '>', 1)])); // users.age users.id
      db.selectFrom('posts').where('author', 'in', db.selectFrom('users').select('id')); // posts.author users.id
      db.insertInto('posts').values({ title }).returning('id'); // posts.id posts.title=
      function f() { let q = db.selectFrom('users'); if (a) q = q.where('age', '=', 1); return q; } // users.age`,
      SQL,
    );
  });

  const USERS = {
    ...SQL,
    'nick.ts': "export const f = async () => await knex('users').select('nick');",
    'age.ts': "export const f = () => db.selectFrom('users').select('age').execute();",
    'whole.ts': "export const f = async () => await knex('users').where('id', 1);",
  };

  test.each([
    "knex.schema.alterTable('users', (t) => { t.renameColumn('nick', 'alias'); })",
    "knex.schema.table('users', (t) => t.text('nick').alter())",
    "db.schema.alterTable('users').dropColumn('nick').execute()",
    "pgm.dropColumns('users', ['nick'])",
    "queryInterface.changeColumn('users', 'nick', { type })",
  ])('the migration %s reaches the users of its column', async (code) => {
    const paths = await diffOf(USERS, { 'migrations/2.ts': `export const up = () => ${code};` });
    expect(paths.filter((path) => path.includes('.ts')).map((path) => path.replace('?', ''))).toEqual([
      'nick.ts',
      'whole.ts',
    ]);
  });

  test.each([
    "db.schema.createIndex('i').on('users').column('nick').execute()",
    "pgm.createIndex('users', 'nick')",
    "queryInterface.addIndex('users', { name: 'i', fields: ['nick'] })",
  ])('the index of %s spares the users of other columns', async (code) => {
    expect(await diffOf(USERS, { 'migrations/2.ts': `export const up = () => ${code};` })).not.toContain('age.ts');
  });

  test('a migration whose columns cannot be read reaches the whole table', async () => {
    const migration = "export const up = () => knex.schema.table('users', (t) => { t.text('nick'); addMore(t); });";
    expect(await diffOf(USERS, { 'migrations/2.ts': migration })).toContain('age.ts');
  });

  test("a migration's foreign key cascades", async () => {
    const project = await projectOf({
      'migrations/1.ts':
        "knex.schema.createTable('posts', (t) => { t.integer('author').references('users.id').onDelete('CASCADE'); });",
      'app.ts': "export const purge = () => knex('users').where({ id }).del();",
    });
    expect(await writersOf(project, 'posts')).toContain('purge cascade');
  });
});

test("a table's name is found at the callers of a wrapper", async () => {
  const project = await projectOf({
    'store.ts': `export const insert = (table, rows) => knex(table).insert(rows);
export class Store { clear({ table }) { return run(\`DELETE FROM \${table} WHERE old = 1\`); } }`,
    'app.ts': `import { insert, Store } from './store';
export const track = () => insert('events', []);
export const tidy = (store: Store) => store.clear({ table: 'events' });`,
  });
  expect(await writersOf(project, 'events')).toEqual(['track', 'tidy']);
  expect((await project.tables()).complete).toBe(true);
});
