import { describe, expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo, writeFiles } from '#test/folders.js';

const SCHEMA = `CREATE TABLE users (id int, email text, age int);
CREATE UNIQUE INDEX by_email ON users (email);
CREATE TABLE posts (id int, author int REFERENCES users ON DELETE CASCADE);`;

const shop = () =>
  makeRepo({
    'migrations/1.sql': SCHEMA,
    'src/mail.ts': "export const mail = () => db.query('SELECT email FROM users WHERE id = $1');",
    'src/older.ts': "export const older = () => db.query('UPDATE users SET age = age + 1');",
    'src/leave.ts': "export const leave = () => db.query('DELETE FROM users WHERE id = $1');",
  });

describe('columns on the command line', { timeout: 60_000 }, () => {
  test('table lists them with their users, and folds the migrations', () => {
    const root = shop();
    const { stdout } = cograph(root, ['table', 'users']);
    expect(stdout).toContain('email: read by mail\n');
    expect(stdout).toContain('age: written by older; read by older\n');
    expect(stdout).toContain('The last migration is migrations/1.sql; --all lists them.');
    expect(stdout).not.toContain('Migrations, last first');
    expect(cograph(root, ['table', 'users', '--all']).stdout).toContain('Migrations, last first');
    expect(cograph(root, ['table', 'posts']).stdout).toContain('src/leave.ts:1  leave (cascade)');
    const column = cograph(root, ['table', 'users.email']).stdout;
    expect(column).toContain('Column users.email: 0 writes, 1 read');
    expect(column).toMatch(/Indexes and constraints \(1\)\n {2}migrations\/1\.sql:2/);
  });

  test('a new migration reaches the users of the column that it drops, and the note on that', () => {
    const root = shop();
    expect(cograph(root, ['memory', 'add', 'Kept in lower case', '--anchor', 'column:users.email']).stdout).toContain(
      'column:users.email',
    );
    const notesOn = (target: string) => cographJson(root, 'blast', target).memories.length;
    expect(['column:users.email', 'column:users.age', 'table:users'].map(notesOn)).toEqual([1, 0, 1]);
    writeFiles(root, { 'migrations/2.sql': 'ALTER TABLE users DROP COLUMN email;' });
    const { dependents, memories } = cographJson(root, 'diff');
    expect(dependents.map(({ path }) => path)).toEqual(['src/mail.ts']);
    expect(memories).toMatchObject([{ anchors: [{ table: 'users', symbol: 'email', status: 'current' }] }]);
    writeFiles(root, { 'src/mail.ts': '' });
    expect(cograph(root, ['memory', 'audit']).stdout).toContain('no code uses this column now');
  });
});
