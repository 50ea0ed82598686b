// Scores writers against the SQL that tests really issued: npm run bench -- graph/writers <checkout> <record.json> [--show]
// A record is { "writes": [{ "table": "users", "path": "a/b.ts", "line": 12 }] }, with the innermost frame of the project's
// own code that caused each INSERT, UPDATE or DELETE. What is counted is distinct pairs of a table and a function.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';
import { percent } from './oracles/compiler.mjs';

const Database = createRequire(new URL('../../packages/core/', import.meta.url))('better-sqlite3');
/** `FileFlag.test` */
const TEST_FLAG = 8;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__)\//;
const MIGRATION = /(^|\/)(migrations?|migrate|alembic\/versions)\//i;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
const [root, record] = positionals;
if (!record) throw new Error('Give a checkout and a record.');
const { writes } = JSON.parse(readFileSync(record, 'utf8'));
const project = await openProject({ root });
const { tables } = await project.tables();
await project.close();

// The library does not say where a symbol ends, so that is read from the index which was just brought up to date.
const folder = join(project.root, '.cograph');
const [indexPath] = readdirSync(folder)
  .filter((name) => /^index-\w+\.sqlite$/.test(name))
  .map((name) => join(folder, name))
  .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
const index = new Database(indexPath, { readonly: true });
const fileAt = index.prepare('SELECT id, flags FROM files WHERE path = ?');
const innermost = index.prepare(
  `SELECT name FROM symbols WHERE file_id = ? AND ? BETWEEN start_line AND end_line
   ORDER BY end_line - start_line, length(name) DESC LIMIT 1`,
);

const keyOf = (table, path, symbol) => `${table.toLowerCase()} ${path}#${symbol}`;
const pairs = new Map();
const strangers = new Set();
for (const { table, path, line } of writes) {
  const file = fileAt.get(path);
  if (MIGRATION.test(path) || TEST_FOLDER.test(path) || file?.flags & TEST_FLAG) continue;
  if (!file) strangers.add(path);
  const key = keyOf(table, path, (file && innermost.get(file.id, line)?.name) ?? '');
  pairs.set(key, new Set(pairs.get(key)).add(line));
}
index.close();

const keysOf = (isWanted) =>
  new Set(
    tables.flatMap(({ name, writers }) =>
      writers.filter(isWanted).map(({ path, symbol }) => keyOf(name, path, symbol)),
    ),
  );
const [listed, certain] = [keysOf(() => true), keysOf(({ possible }) => !possible)];
const share = (found) => percent([...pairs.keys()].filter((key) => found.has(key)).length, pairs.size);
console.log(`${root}\n  found ${share(listed)}\n  without possible ${share(certain)}`);
if (strangers.size > 0) console.log(`  counted as missed, since the checkout lacks them: ${[...strangers].join(', ')}`);
for (const key of values.show ? [...pairs.keys()].sort() : [])
  if (!certain.has(key)) console.log(`${listed.has(key) ? 'possible' : 'missed'} ${key}:${[...pairs.get(key)]}`);
