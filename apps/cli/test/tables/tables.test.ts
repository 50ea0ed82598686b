import { describe, expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo, writeFiles } from '#test/folders.js';

const SCHEMA = `model User {
  id   Int  @id
  role Role
  @@map("users")
}
model Post {
  id Int @id
}
enum Role {
  ADMIN
}
`;

const shop = () =>
  makeRepo({
    'prisma/schema.prisma': SCHEMA,
    'migrations/1.sql': 'CREATE TABLE users (id int);',
    'src/rename.ts': `export const rename = () =>\n  prisma.$transaction((tx) => tx.user.update({ where, data }));`,
    'src/route.ts': `import { rename } from './rename';\nexport const route = () => rename();`,
    'src/report.ts': `export const report = () => db.query('SELECT count(*) FROM users');`,
    'src/report.test.ts': `import { report } from './report';\nreport();`,
    'src/posts.ts': `export const posts = () => prisma.post.findMany();`,
  });

const paths = (entries) => entries.map(({ path }) => path).sort();
const USERS = ['src/rename.ts', 'src/report.test.ts', 'src/report.ts', 'src/route.ts'];

describe('tables on the command line', { timeout: 60_000 }, () => {
  test('table lists readers and writers', () => {
    const root = shop();
    expect(cographJson(root, 'table', 'users').tables).toMatchObject([
      {
        name: 'users',
        readers: [{ path: 'src/report.ts', line: 1, symbol: 'report' }],
        writers: [{ path: 'src/rename.ts', line: 2, symbol: 'rename' }, { path: 'migrations/1.sql' }],
      },
    ]);
    expect(cograph(root, ['table']).stdout).toContain('users: 1 write, 1 read, 1 migration');
    expect(cograph(root, ['table', 'usres'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Did you mean: users?'),
    });
  });

  test('a blast radius names the tables that the target writes, and who else touches them', () => {
    const root = shop();
    expect(cographJson(root, 'blast', 'src/route.ts').tables).toMatchObject([
      { name: 'users', chain: ['src/route.ts#route', 'src/rename.ts#rename'], readers: [{ path: 'src/report.ts' }] },
    ]);
    expect(cograph(root, ['blast', 'src/rename.ts']).stdout).toContain('read in 1 file: src/report.ts:1');
    expect(cographJson(root, 'blast', 'src/report.ts').tables).toEqual([]);
  });

  test('a table, a model, a migration and a schema are targets', () => {
    const root = shop();
    const sources = (target) =>
      paths(cographJson(root, 'blast', target).dependents).filter((path) => path.startsWith('src/'));
    for (const target of ['users', 'prisma/schema.prisma#User', 'migrations/1.sql'])
      expect(sources(target), target).toEqual(USERS);
    expect(paths(cographJson(root, 'blast', 'users').dependents)).not.toContain('migrations/1.sql');
    expect(sources('prisma/schema.prisma')).toEqual(['src/posts.ts', ...USERS]);
  });

  test('a diff of the schema reaches the users of what changed', () => {
    const root = shop();
    const reached = (schema) => {
      writeFiles(root, { 'prisma/schema.prisma': schema });
      return paths(cographJson(root, 'diff').dependents);
    };
    expect(reached(`/// Who can sign in.\n${SCHEMA.replace('id   Int ', 'id Int')}`)).toEqual([]);
    expect(reached(SCHEMA.replace('id Int @id', 'id String @id'))).toEqual(['src/posts.ts']);
    // An enum bears on the columns of its type, which a count does not touch.
    expect(reached(SCHEMA.replace('ADMIN', 'OWNER'))).toEqual(['src/rename.ts']);
    expect(reached(SCHEMA.replace(/model Post {[^}]*}/, ''))).toEqual(['src/posts.ts']);
    expect(reached(SCHEMA.replace('"users"', '"people"'))).toContain('src/rename.ts');
  });
});
