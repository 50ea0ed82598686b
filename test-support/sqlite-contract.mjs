// What every SQLite driver must do. It takes `openDatabase` and a scratch folder, so that any runtime can run it.
import assert from 'node:assert/strict';
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';

function checkValues(db) {
  db.exec('CREATE TABLE t (id INTEGER PRIMARY KEY, value)');
  const values = [null, 0, 1.5, Number.MAX_SAFE_INTEGER, '', 'é😀', 'a\0b', '\0', '\x01"a"', '{"a":1}'];
  for (const [at, value] of values.entries()) {
    const { changes, lastInsertRowid } = db.sql('INSERT INTO t (value) VALUES (?)').run(value);
    assert.deepEqual([changes, lastInsertRowid], [1, at + 1]);
  }
  const rows = db.sql('SELECT value FROM t ORDER BY id DESC').all();
  assert.deepEqual(rows, values.map((value) => ({ value })).reverse());
  assert.equal(db.sql('SELECT value FROM t WHERE id = ?').get(99), undefined);
  for (const blob of [Uint8Array.of(1, 0, 2).subarray(1), new Uint8Array(0), new Uint8Array(new ArrayBuffer(0))]) {
    assert.deepEqual([...db.sql('SELECT ? AS blob').get(blob).blob], [...blob]);
  }
  db.exec("CREATE VIRTUAL TABLE f USING fts5(text, content = '', contentless_delete = 1)");
  db.sql('INSERT INTO f (rowid, text) VALUES (?, ?)').run(7n, 'some words');
  assert.deepEqual(db.sql('SELECT rowid FROM f WHERE f MATCH ? ORDER BY bm25(f)').all('words'), [{ rowid: 7 }]);
}

function checkCodes(db, path, open, folder) {
  const fails = (code, work) => assert.throws(work, (error) => error instanceof Error && error.code === code, code);
  fails('SQLITE_ERROR', () => db.sql('SELECT * FROM absent'));
  fails('SQLITE_CONSTRAINT_PRIMARYKEY', () => db.sql('INSERT INTO t (id) VALUES (1)').run());
  fails('SQLITE_CONSTRAINT_PRIMARYKEY', () => db.exec('INSERT INTO t (id) VALUES (1); SELECT 1'));
  fails('SQLITE_CANTOPEN', () => open(join(folder, 'absent', 'a.sqlite')));
  fails('SQLITE_CANTOPEN', () => open(join(folder, 'absent.sqlite'), { readonly: true }));
  fails('SQLITE_READONLY', () => open(path, { readonly: true }).exec('DELETE FROM t'));

  db.exec('BEGIN IMMEDIATE');
  assert.equal(db.inTransaction, true);
  fails('SQLITE_BUSY', () => open(path, { busyTimeoutMs: 0 }).exec('BEGIN IMMEDIATE'));
  db.exec('ROLLBACK');
  assert.equal(db.inTransaction, false);

  db.exec('PRAGMA max_page_count = 1');
  fails('SQLITE_FULL', () => db.sql('INSERT INTO t (value) VALUES (?)').run('x'.repeat(100_000)));

  writeFileSync(join(folder, 'words'), 'not a database, '.repeat(100));
  fails('SQLITE_NOTADB', () => open(join(folder, 'words')).sql('SELECT * FROM sqlite_schema').all());
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, 4096);
  closeSync(file);
  fails('SQLITE_CORRUPT', () => open(path).sql('SELECT * FROM t').all());
}

export function checkContract(openDatabase, folder) {
  const opened = [];
  const open = (...args) => opened[opened.push(openDatabase(...args)) - 1];
  const path = join(folder, 'contract.sqlite');
  const db = open(path);
  try {
    checkValues(db);
    checkCodes(db, path, open, folder);
  } finally {
    // `db` is closed twice, which must do no harm.
    for (const each of [...opened, db]) each.close();
  }
}
