import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../support/errors.js';
import { type Database, openDatabase } from '../../support/sqlite.js';
import { invalid } from '../checks.js';
import { checkpointEntity } from '../notes/checkpoints.js';
import { TYPE_OF_KIND } from '../records/naming.js';
import type { Bundle } from './bundle.js';

type Row = Record<string, unknown>;

function timeOf({ created_at: seconds }: Row): string | undefined {
  return typeof seconds === 'number' && seconds >= 0 && seconds < 1e11
    ? new Date(seconds * 1000).toISOString()
    : undefined;
}

/** Embeddings and the stale flag are left behind: ours are worked out afresh. */
function readContextGraph(bundle: Bundle, db: Database): void {
  const tables = db.sql<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const has = (table: string): boolean => tables.some(({ name }) => name === table);
  if (has('records')) {
    const advice = '`cograph memory export` it and import that. `cograph memory restore` would replace memory with it';
    throw invalid('file', `this is one of cograph's own databases. To add what it holds, ${advice}`);
  }
  if (!has('memories')) throw invalid('file', "this database is not ContextGraph's: it has no memories table");
  const listIn = (where: string, json: unknown): string[] =>
    bundle.attempt(where, () => JSON.parse(String(json || '[]'))) ?? [];

  for (const row of db.sql<Row>('SELECT id, content, tags, created_at FROM memories ORDER BY rowid').all()) {
    const where = `learning ${row.id}`;
    const learning = { name: `learning:${row.id}`, entityType: TYPE_OF_KIND.learning, observations: [row.content] };
    bundle.addEntity(where, { ...learning, tags: listIn(`the tags of ${where}`, row.tags), createdAt: timeOf(row) });
  }
  for (const row of has('checkpoints') ? db.sql<Row>('SELECT * FROM checkpoints ORDER BY rowid').all() : []) {
    const where = `checkpoint ${row.id}`;
    const tasks = listIn(`the tasks of ${where}`, row.open_tasks);
    bundle.addEntity(where, {
      ...checkpointEntity(String(row.id), String(row.summary), tasks),
      createdAt: timeOf(row),
    });
  }
}

/** Reads a copy, since even a reader leaves files beside a database that has a write-ahead log. */
export function readDatabase(bundle: Bundle, path: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'cograph-import-'));
  const copy = join(folder, 'copy.sqlite');
  let db: Database | undefined;
  try {
    for (const suffix of ['', '-wal']) if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix);
    db = openDatabase(copy);
    readContextGraph(bundle, db);
  } catch (error) {
    throw codeOf(error).startsWith('SQLITE_') ? invalid(path, messageOf(error)) : error;
  } finally {
    db?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
