import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

/** Each line of `app.ts` ends with what it does: `// read users, write posts`, or `// ?` for an unknown. */
async function expectAsCommented(code: string, others = {}) {
  const project = await projectOf({ 'app.ts': code.replace(/ \/\/ .*/g, ''), ...others });
  const found = [
    ...(await project.graph()).tables.map(({ path, line, access, table }) => ({
      path,
      line,
      what: `${access} ${table}`,
    })),
    ...(await project.tables()).unknowns.map(({ path, line }) => ({ path, line, what: '?' })),
  ];
  const annotated = code.split('\n').map((row, at) => {
    const here = found.filter(({ path, line }) => path === 'app.ts' && line === at + 1).map(({ what }) => what);
    return row.replace(/ \/\/ .*/, '') + (here.length > 0 ? ` // ${here.sort().join(', ')}` : '');
  });
  expect(annotated.join('\n')).toBe(code);
}

const SCHEMA = `
model User {
  id    Int    @id
  role  Role
  posts Post[]
  @@map("users")
}
// model Ghost { id Int }
model Post {
  id     Int   @id @map("post_id")
  author User? @relation(fields: [id], references: [id])
  tags   PostTag[]
}
model PostTag {
  id Int @id
  @@map(name: "post_tags")
  @@schema("blog")
}
enum Role {
  ADMIN
}`;

describe('table accesses', () => {
  test('SQL in strings', () =>
    expectAsCommented(
      `import { LOG_TABLE } from './names';
      const AUDIT = 'audit';
      db.query('select name from users'); // read users
      const message = 'select files from disk';
      pool.query(\`
        SELECT \${columns(
        )} FROM orders o // read orders
        JOIN "LineItems" l ON l.id = o.id\\n WHERE 1\`); // read LineItems
      run('SELECT a ' +
        'FROM ' + AUDIT + ' WHERE b = ' + id); // read audit
      run(['DELETE', 'FROM sessions', // write sessions
        'WHERE 1'].join('\\n'));
      run('-- why\\nUPDATE users SET a = 1'); // write users
      sql\`exists (select 1 from bans)\`; // read bans
      run(\`INSERT INTO \${LOG_TABLE} VALUES (1)\`); // write logs
      function any(table) { run(\`SELECT * FROM \${table}\`); }
      any('pins'); // read pins
      any(input); // ?
      query += ' left join teams on 1'; // read teams
      class Repo { table = 'repos'; all() { return run(\`SELECT * FROM \${this.table}\`); } } // read repos
      it('SELECT * FROM users works', () => expect(q).toBe('SELECT * FROM users'));
      type Query = 'SELECT * FROM users';`,
      { 'names.ts': `export const LOG_TABLE = 'logs';` },
    ));

  test('Prisma', () =>
    expectAsCommented(
      `import { PrismaClient, Prisma } from '@prisma/client';
      import { shared } from './client';
      const anything = new PrismaClient();
      anything.user.count(); // read users
      anything.$transaction(async (t) => { await t.user.update(args); }); // write users
      const save = (c: Prisma.TransactionClient) => c.post.create(args); // write Post
      ctx.store.postTag.deleteMany(); // write blog.post_tags
      whatever.post.update({ where, data }); // write Post
      tx.user.delete(args); // write Post, write users
      prisma.user.findMany({ // read users
        select: { id: true, posts: { include: { tags: true } } }, // read Post, read blog.post_tags
      });
      prisma.user.create({ data: { role: 1, // write users
        posts: { create: [{ tags: { createMany: { data } } }] } } }); // write Post, write blog.post_tags
      const { post } = anything;
      post.findFirst(); // read Post
      prisma.$queryRaw\`SELECT * FROM "public"."Post" JOIN USERS ON 1\`; // read Post, read users
      api.user.create({ name }); form.post.update(value); cache.user.delete(id);
      shared.user.create(args); // write users
      prisma.ghost.findMany(); // ?
      prisma[model].findMany(); // ?`,
      {
        'prisma/schema.prisma': SCHEMA,
        'client.ts': `import { PrismaClient } from '@prisma/client';\nexport const shared = new PrismaClient();`,
      },
    ));

  test('Drizzle', () =>
    expectAsCommented(
      `import { users as people, posts, logs, events } from './db';
      import * as schema from './db/schema';
      db.select().from(people).leftJoin(posts, eq(a, b)); // read app_posts, read users
      store.insert(schema.users).values(row).onConflictDoNothing(); // write users
      db.update(posts).set(row).from(people); // read users, write app_posts
      tx.delete(logs); // write audit.logs
      db.insert(events).select(db.select().from(logs)); // read audit.logs, write events
      db.query.users.findMany({ with: { written: true } }); // read app_posts, read users
      db.execute(sql\`delete from \${posts} where \${posts.id} = 1\`); // write app_posts
      const parent = alias(people, 'parent');
      const recent = db.select().from(posts).as('recent'); // read app_posts
      db.select().from(recent).innerJoin(parent, on); // read users
      getDb(ctx).select().from(people); getDb(ctx).delete(logs); // read users, write audit.logs
      const made = drizzle(client);
      made.insert(people).values(row); await made.delete(logs); // write audit.logs, write users
      const KEY = 'session'; await db.delete(KEY); await http.delete('users'); await cache.delete({ posts });
      db.$count(events); // read events
      const all = (table) => db.select().from(table); all(chosen); // ?
      registry.delete(people); hash.update(people); Array.from(people); db.delete(key);`,
      {
        'db/index.ts': `export * from './schema';`,
        'db/schema.ts': `import { pgTable as table, pgSchema, pgTableCreator } from 'drizzle-orm/pg-core';
          const prefixed = pgTableCreator((name) => \`app_\${name}\`);
          const audit = pgSchema('audit');
          export const users = table('users', {});
          export const events = table('events', {}).enableRLS();
          export const posts = prefixed('posts', {});
          export const logs = audit.table('logs', {});
          export const related = relations(users, ({ many }) => ({ written: many(posts) }));`,
      },
    ));

  test('Kysely', () =>
    expectAsCommented(
      `k.selectFrom('person as p').innerJoin('pet', 'pet.owner', 'p.id'); // read person, read pet
      k.selectFrom(['a', 'b as c']); // read a, read b
      k.insertInto('pet').values(row); // write pet
      k.updateTable('pet').set(row).from('toy'); // read toy, write pet
      k.deleteFrom('pet').using('person'); // read person, write pet
      k.withSchema('zoo').selectFrom('cage'); // read zoo.cage
      const f = () => k.with('old', (q) => q.selectFrom('person')).selectFrom('old'); // read person
      k.selectFrom((eb) => eb.selectFrom('toy').as('t')); // read toy
      k.schema.createTable('toy').addColumn('id', 'int'); // write toy
      k.schema.createIndex('i').on('toy'); // write toy
      grid.updateTable(rows);`,
    ));

  test('Knex', () =>
    expectAsCommented(
      `import { TableName, TABLES } from './names';
      knex('users').where({ id }).first(); // read users
      await knex('users'); // read users
      trx('users as u').join('teams', 'teams.id', 'u.team').del(); // read teams, write users
      this.db({ p: 'posts' }).increment('views'); // write posts
      knex.select('*').from('posts'); // read posts
      knex.insert(rows).into('posts'); // write posts
      knex.table('posts').update(row); // write posts
      (tx || db)(TableName.Keys).insert(row); // write api_keys
      db(\`\${TABLES.jobs} as j\`).select(); // read jobs
      handle('teams').whereIn('id', ids); // read teams
      function rename() { const q = knex('teams').where(x);
        return q.update(row); } // write teams
      knex.batchInsert('jobs', rows); // write jobs
      knex.schema.createTable('a1', build).dropTableIfExists('b1'); // write a1, write b1
      knex.schema.table('a1', build); // write a1
      const by = (name) => knex(name).select(); names.map(by); // ?
      const ranks = () => knex.with('ranked', q).select().from('ranked').joinRaw('JOIN ranked r JOIN teams t'); // read teams
      function unset() { this.whereNull('deleted_at').orWhere('a', 1); }
      const made = knex({ client: 'pg' }), other = knex(config[stage]);
      made.insert(rows).into('posts'); other.insert(rows).into('teams'); // write posts, write teams
      const Jobs = () => knex('jobs'); // read jobs
      Jobs().where({ id }).del(); // write jobs
      this.db('posts').update(row).from('teams'); // read teams, write posts
      const shop = mongo.db('shop'); mongo.db('shop').collection('a').count();
      idb.transaction('notes').objectStore('notes').delete(key);
      $('div').first(); path.join('a', 'b.c', 'd'); console.table(rows); Buffer.from('abc');
      store.collection('users').where('a', '==', 1).select('b'); select('svg').insert('g');`,
      { 'names.ts': `export enum TableName { Keys = 'api_keys' }\nexport const TABLES = { jobs: 'jobs' } as const;` },
    ));

  test('an ORM that is not read is named', async () => {
    const project = await projectOf({
      'a.ts': `import { Entity } from '@mikro-orm/core';\n@Entity() class A {}\nrepo.createQueryBuilder('a').leftJoin('a.photos', 'photo');`,
      'b.js': `const { Model } = require('objection');\nModel.init({});`,
    });
    expect(await project.tables()).toEqual({
      tables: [],
      complete: false,
      unknowns: [
        { path: 'a.ts', line: 1, code: 'unread_orm', reason: expect.stringContaining('MikroORM') },
        { path: 'b.js', line: 1, code: 'unread_orm', reason: expect.stringContaining('Objection') },
      ],
    });
    await expect(project.tables('users')).rejects.toThrow(/may be used unseen: a.ts:1 uses MikroORM/);
  });
});
