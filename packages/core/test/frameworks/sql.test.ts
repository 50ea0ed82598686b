import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { readSql } from '../../src/languages/sql/read.js';

const read = (text, setting?) =>
  readSql(text.replaceAll('§', '\0'), setting)
    // The further accesses of a table only say more of its columns.
    .filter(({ signature, columns }) => !signature && (!columns?.reads || columns.undeclared === 'exact'))
    .map(({ verb, name }) => `${verb} ${name ?? '?'}`)
    .join(', ');

describe('SQL', () => {
  test.each([
    ['SELECT * FROM users', 'read users'],
    ['select id from users', 'read users'],
    ['SELECT * FROM USERS', 'read USERS'],
    ['Select * From Users', 'read Users'],
    [
      'SELECT 1 FROM a, b x, c AS y JOIN d ON d.id = y.id, e WHERE f IN (1, 2)',
      'read a, read b, read c, read d, read e',
    ],
    ['SELECT * FROM (a1 LEFT JOIN b1 USING (id)) ORDER BY x, y', 'read a1, read b1'],
    ['SELECT (SELECT max(n) FROM b), x FROM (SELECT * FROM c) q, d', 'read b, read c, read d'],
    ['WITH r AS (SELECT * FROM orders), s(n) AS (SELECT 1 FROM r) SELECT * FROM s JOIN r ON 1', 'read orders'],
    ['WITH users AS (SELECT * FROM users) SELECT * FROM users', 'read users'],
    ['WITH RECURSIVE t AS (SELECT 1 FROM nodes UNION SELECT 2 FROM t) SELECT * FROM t', 'read nodes'],
    ['WITH gone AS (DELETE FROM jobs RETURNING *) INSERT INTO done SELECT * FROM gone', 'write jobs, write done'],
    ['INSERT INTO archive (a, b) SELECT a, b FROM orders', 'write archive, read orders'],
    ['INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO UPDATE SET a = 1, b = 2', 'write t'],
    ['INSERT INTO t SELECT * FROM s ON DUPLICATE KEY UPDATE a = 1, b = 2', 'write t, read s'],
    ['insert or replace into kv values (?, ?)', 'write kv'],
    ['REPLACE INTO kv VALUES (1)', 'write kv'],
    ['MERGE INTO t x USING s ON 1 = 1 WHEN MATCHED THEN UPDATE SET a = 1', 'write t, read s'],
    ['UPDATE t SET a = 1, b = 2 FROM s WHERE s.id = t.id', 'write t, read s'],
    ['UPDATE u SET a = 1 FROM users u', 'write users, read users'],
    ['update users set §', 'write users'],
    ['DELETE FROM t USING s WHERE 1', 'write t, read s'],
    ['DELETE u FROM users u JOIN bans b ON 1', 'write users, read users, read bans'],
    ['SELECT * FROM jobs FOR UPDATE SKIP LOCKED', 'read jobs'],
    ['SELECT EXTRACT(day FROM at), a IS DISTINCT FROM b FROM t, unnest(x) y', 'read t'],
    [
      'SELECT * FROM "public"."User", `db`.`order`, [dbo].[Line Items]',
      'read public.User, read db.order, read dbo.Line Items',
    ],
    ["SELECT 'FROM x', 'it''s', 'a\\'b' /* FROM y */ FROM t -- JOIN z", 'read t'],
    ['SELECT § FROM §.t JOIN § ON 1 JOIN log_§ ON 1 §', 'read t, read ?, read ?'],
    ['SELECT * FROM %s', 'read ?'],
    ['-- newest\nSELECT * FROM t', 'read t'],
    ['BEGIN; TRUNCATE TABLE a1, b1; COMMIT', 'write a1, write b1'],
    ['id IN (SELECT user_id FROM bans)', 'read bans'],
    [' LEFT JOIN teams t ON t.id = u.team_id', 'read teams'],
    ['create table if not exists t (id int references s on delete cascade on update set null)', 'create t'],
    ['CREATE VIEW v AS SELECT * FROM t', 'create v, read t'],
    ['ALTER TABLE ONLY t RENAME TO s', 'alter t, create s'],
    ['ALTER TABLE t RENAME COLUMN x TO y', 'alter t'],
    ['CREATE UNIQUE INDEX i ON t (a); DROP TABLE IF EXISTS x, y', 'alter t, alter x, alter y'],
    ['CREATE FUNCTION f() RETURNS trigger AS $$ BEGIN INSERT INTO log VALUES (1); END $$', 'write log'],
    ['COPY t (a) FROM STDIN', 'write t'],
  ])('%s', (text, tables) => expect(read(text)).toBe(tables));

  test.each([
    'select a file from the list',
    'Select a file from the list',
    'SELECT A FILE FROM THE LIST',
    'select files from disk',
    'Select items from cart',
    'Select one, two or more from list',
    'select an option from dropdown where possible',
    'Delete from favorites',
    'DELETE FROM CART',
    'delete from cache failed with error',
    'Delete user from team',
    'Update your profile and set a password',
    'update settings set by admin',
    'Insert into document',
    'insert into the editor (at the cursor)',
    'Create table',
    'Create table of contents',
    'create view for users',
    'Drop table here',
    'truncate long text',
    'with love from Paris',
    'Select § from §',
    'Copy link from browser',
    'select name from contacts, then press enter.',
  ])('is not "%s"', (text) => expect(read(text)).toBe(''));

  test('a plain query counts where a query is expected, and English does not', () => {
    expect(read('select name from users', 'expected')).toBe('read users');
    expect(read('select a file from the list', 'expected')).toBe('');
  });

  test('gives the line of each name, and which hole a name is', () => {
    const accesses = readSql("SELECT \0, '\0'\nFROM a1\n\nJOIN \0 ON 1");
    expect(accesses).toMatchObject([
      { name: 'a1', line: 1 },
      { hole: 2, line: 3 },
    ]);
  });

  test('any mixture of fragments gives names that stand in the text', () => {
    const pieces = `SELECT FROM JOIN WITH AS INSERT INTO UPDATE SET DELETE CREATE TABLE USING UNION ( ) , . ; ' " \` [ ] $$ $a$ /* */ -- \\ \0 ? t u é 😀`;
    const piece = fc.oneof(fc.constantFrom(...pieces.split(' '), '\n'), fc.string({ maxLength: 3 }));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), fc.constantFrom(' ', ''), (parts, gap) => {
        const text = parts.join(gap);
        for (const { name, line } of [...readSql(text, 'certain'), ...readSql(text)]) {
          for (const part of name?.split('.') ?? []) expect(text).toContain(part);
          expect(line).toBeLessThan(text.split('\n').length);
        }
      }),
      { seed: seedOf(3), numRuns: 3000 },
    );
  });

  test.each(['(', '( ', '/*', "'", '$a$ ', '$', 'a$', 'with x (', 'delete a,', ') ,x(', '[', '{{', '\0', '# ', '--$$'])(
    'finishes on a long run of %j',
    (piece) => expect(read(`SELECT * FROM t WHERE ${piece.repeat(100_000)}`)).toBe('read t'),
  );
});
