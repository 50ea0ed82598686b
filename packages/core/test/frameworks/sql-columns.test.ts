import { expect, onTestFinished, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { openProject } from '../../src/index.js';
import { readSql } from '../../src/languages/sql/read.js';

/** `=` is written, `-` dropped, `#` constrained, `?` one of several tables', `*` the whole row. */
function columnsOf(text: string): string {
  const found = readSql(text, 'certain').flatMap(({ name, columns = {} }) => {
    const { reads = [], writes = [], drops = [], constrains = [], isNarrow, undeclared } = columns;
    const marked = (names: string[], mark: string) => names.map((column) => `${name}.${column}${mark}`);
    return [
      ...marked(undeclared ? reads : [], undeclared === 'possible' ? '?' : ''),
      ...marked(writes, '='),
      ...marked(drops, '-'),
      ...marked(constrains, '#'),
      ...marked(isNarrow ? [] : ['*'], ''),
    ];
  });
  return [...new Set(found)].sort().join(' ');
}

test.each([
  [
    'SELECT a, lower(b) AS c, count(*) n FROM t WHERE d IS NOT NULL ORDER BY c, n, e DESC NULLS LAST',
    't.a t.b t.d t.e',
  ],
  ['SELECT x.a, y.* FROM t x JOIN u AS y ON y.k = x.id WHERE b', 't.a t.b? t.id u.* u.b? u.k'],
  ['SELECT * FROM t WHERE EXISTS (SELECT * FROM u WHERE k = t.id)', 't.* t.id u.k'],
  ["SELECT a::text, CAST(b AS double precision), extract(epoch FROM c), interval '1 day', true FROM t", 't.a t.b t.c'],
  ['SELECT DISTINCT ON (a) b, c AT TIME ZONE d FROM t FOR UPDATE SKIP LOCKED', 't.a t.b t.c t.d'],
  ['SELECT rank() OVER (PARTITION BY a ORDER BY b ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM t', 't.a t.b'],
  ['SELECT row_to_json(x) FROM t x', 't.*'],
  ['SELECT a FROM t UNION SELECT b FROM u', 't.a u.b'],
  ['WITH w AS (SELECT a AS z FROM t) SELECT z, u.b FROM w, u', 't.a u.b'],
  ['SELECT a FROM t WHERE b = \0', 't.a t.b'],
  ['SELECT a FROM t WHERE \0', 't.* t.a'],
  ['SELECT a FROM t WHERE b = "yes"', 't.a t.b'],
  ['UPDATE t SET a = coalesce(b, c), (d, e) = (1, 2) WHERE f = ? RETURNING g', 't.a= t.b t.c t.d= t.e= t.f t.g'],
  ['UPDATE x SET a = y.b FROM t x JOIN u y ON y.k = x.id', 't.a= t.id u.b u.k'],
  [
    'INSERT INTO t (a, b) SELECT c, 1 FROM u ON CONFLICT (a) DO UPDATE SET d = excluded.b',
    't.* t.a t.a= t.b= t.d= u.c',
  ],
  ['INSERT INTO t (a) VALUES (now()) ON DUPLICATE KEY UPDATE b = 1, c = 2', 't.* t.a= t.b= t.c='],
  ['DELETE FROM t WHERE a IN (SELECT b FROM u)', 't.a u.b'],
  ['CREATE TABLE t (a int PRIMARY KEY, key varchar(9), KEY i (a), CHECK (key <> a))', 't.* t.a# t.a= t.key# t.key='],
  ['ALTER TABLE t ADD COLUMN a numeric(9, 2), DROP b, RENAME COLUMN c TO d', 't.a= t.b- t.c- t.d='],
  ['ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (a) REFERENCES u (id)', 't.a#'],
  ['ALTER TABLE t RENAME TO u', 't.* u.*'],
  ['CREATE INDEX i ON t USING gin (lower(a) text_ops, b DESC) WITH (fillfactor = 9) WHERE c', 't.a# t.b# t.c#'],
])('%s', (text, columns) => expect(columnsOf(text)).toBe(columns));

const query = (name: string, text: string) => `export const ${name} = (db: any) => db.query('${text}');\n`;

const FILES = {
  'schema.sql': `CREATE TABLE users (
  id int,
  email text,
  age int
);
CREATE TABLE posts (id int, author int REFERENCES users ON DELETE CASCADE);
`,
  'mail.ts': query('mail', 'SELECT email FROM users WHERE id = $1'),
  'older.ts': query('older', 'UPDATE users SET age = age + 1'),
  'purge.ts': query('purge', 'DELETE FROM users WHERE id = $1'),
};

test('a delete writes what the schema hangs on the row', async () => {
  const { tables } = await (await projectOf(FILES)).tables('posts');
  expect(tables[0].writers).toContainEqual(expect.objectContaining({ symbol: 'purge', cascade: true }));
});

test.each([
  ['email text', 'email varchar(9)', ['mail.ts']],
  [',\n  age int', '', ['older.ts']],
  ['CREATE TABLE posts', 'CREATE INDEX i ON users (age);\nCREATE TABLE posts', ['older.ts']],
  ['CREATE TABLE users', 'CREATE UNLOGGED TABLE users', ['mail.ts', 'older.ts', 'purge.ts']],
  [' ON DELETE CASCADE', '', ['mail.ts', 'older.ts', 'purge.ts']],
])('a diff of %j in a schema reaches those whom it concerns', async (before, after, paths) => {
  const root = makeRepo(FILES);
  const project = await openProject({ root });
  onTestFinished(() => project.close());
  writeFiles(root, { 'schema.sql': FILES['schema.sql'].replace(before, after) });
  expect((await project.diff()).dependents.map(({ path }) => path).sort()).toEqual(paths);
});
