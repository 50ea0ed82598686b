// Measures what a sync with a team store costs as the store grows. It removes its own rows afterwards.
// Usage: npm run bench -- memory/team-store <URL of a database that nothing else uses> [records = 10000,1000000]
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { openProject } from '../../packages/core/dist/index.js';
import { printTable } from '../support/scores.mjs';
import { median, repeat, scratchFolder } from '../support/timing.mjs';

const [url, sizes = '10000,1000000'] = process.argv.slice(2);
if (!url) throw new Error('Usage: npm run bench -- memory/team-store <URL> [records, with commas between]');
process.env.XDG_STATE_HOME = scratchFolder();

const RECORDS_PER_NOTE = 5;
const RUNS = 3;

const admin = new pg.Client({ connectionString: url });
await admin.connect();

/** Notes as a teammate's sync would have stored them, 100 to a batch. */
const FILL = `WITH last AS (SELECT max(position) AS position FROM cograph.batches WHERE repository = $1),
  notes AS (
    SELECT n, 'learning:' || gen_random_uuid() AS owner, last.position + 1 + n / 100 AS position,
      (extract(epoch FROM now()) * 1e6)::bigint - 1e8::bigint + n * 50 AS clock
    FROM last, generate_series(0, $2 - 1) AS n
  ),
  batches AS (
    INSERT INTO cograph.batches SELECT $1, position, gen_random_uuid() FROM notes GROUP BY position
  )
  INSERT INTO cograph.records
  SELECT $1, left(encode(sha256(format('"%s"', owner)::bytea), 'hex'), 32)::uuid,
    left(encode(sha256(format('["%s","%s","%s"]', kind, owner, key)::bytea), 'hex'), 32)::uuid,
    position, clock + step, format('"%s"', owner),
    format('{"kind":"%s","owner":"%s","key":"%s","value":%s,"clock":%s,"origin":"teammate#0","at":"2026-01-01T00:00:00.000Z"}',
      kind, owner, key, value, clock + step)
  FROM notes, LATERAL (VALUES
    (0, 'entity', '', '{}'),
    (10, 'type', '', '"Learning"'),
    (20, 'observation', left(md5(owner), 20), format('{"text":"Job %s is retried twice, and then left for a person"}', n)),
    (30, 'lookup', md5(owner)::uuid::text, '{}'),
    (40, 'tag', 'topic ' || n % 50, '{}')
  ) AS parts (step, kind, key, value)`;

/** A connection reports its counts as it ends. */
async function rowsRead() {
  const others = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'cograph'";
  while ((await admin.query(others)).rowCount > 0) await sleep(20);
  await sleep(100);
  const { rows } = await admin.query(`SELECT sum(seq_tup_read + idx_tup_fetch) AS read FROM pg_stat_user_tables
    WHERE schemaname = 'cograph' AND relname = 'records'`);
  return Number(rows[0].read);
}

async function measure(memory, expected) {
  const before = await rowsRead();
  const [usage, began] = [process.cpuUsage(), performance.now()];
  const { received, sent } = await memory.sync();
  const { user, system } = process.cpuUsage(usage);
  const wall = performance.now() - began;
  if (received + sent !== expected) throw new Error(`Expected ${expected} records, not ${received} and ${sent}.`);
  return { cpu: (user + system) / 1000, wall, rows: (await rowsRead()) - before };
}

async function replicaOf(records) {
  const root = scratchFolder();
  const name = `benchmark ${randomUUID()}`;
  writeFileSync(join(root, 'cograph.json'), JSON.stringify({ repository: name }));
  const project = await openProject({ root, teamStore: { url } });
  await project.memory.add({ content: 'The first note makes the repository known' });
  await project.memory.sync();
  const { rows } = await admin.query('SELECT repository FROM cograph.names WHERE name = $1', [`name ${name}`]);
  const [{ repository }] = rows;
  const fill = (notes) => admin.query(FILL, [repository, notes]);
  await fill(records / RECORDS_PER_NOTE);
  await admin.query('ANALYZE cograph.records');
  return { project, memory: project.memory, repository, fill, records };
}

const receiving = (notes) => async (replica) => {
  if (notes > 0) await replica.fill(notes);
  return measure(replica.memory, notes * RECORDS_PER_NOTE);
};

const sending =
  (count) =>
  async ({ memory }) => {
    const entity = () => ({ name: randomUUID(), observations: ['Kept for a day', 'Then thrown away'], tags: ['jobs'] });
    await memory.graph.createEntities(Array.from({ length: count }, entity));
    return measure(memory, count * RECORDS_PER_NOTE);
  };

const CASES = {
  'Nothing new': receiving(0),
  'Take in 5 records': receiving(1),
  'Take in 500': receiving(100),
  'Take in 5,000': receiving(1000),
  'Send 5 records': sending(1),
  'Send 500': sending(100),
  'Send 5,000': sending(1000),
};

const cell = (runs) => {
  const [cpu, wall, rows] = ['cpu', 'wall', 'rows'].map((key) => Math.round(median(runs.map((run) => run[key]))));
  return `${cpu} ms (worst ${Math.round(Math.max(...runs.map((run) => run.cpu)))}), ${wall} ms by the clock, ${rows} rows`;
};

const replicas = [];
try {
  const first = [];
  for (const records of sizes.split(',').map(Number)) {
    const replica = await replicaOf(records);
    replicas.push(replica);
    first.push(cell([await measure(replica.memory, records)]));
  }
  const rows = [['The first sync', ...first]];
  for (const [label, run] of Object.entries(CASES)) {
    const runs = replicas.map(() => []);
    // The sizes take turns, so that a busy machine slows them alike.
    await repeat(RUNS, async () => {
      for (const [at, replica] of replicas.entries()) runs[at].push(await run(replica));
    });
    rows.push([label, ...runs.map(cell)]);
  }
  printTable(
    ['Processor time, and rows that the server read', ...replicas.map(({ records }) => `${records} records`)],
    rows,
  );
  console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
} finally {
  for (const { project, repository } of replicas) {
    await project.close();
    for (const table of ['records', 'batches', 'names'])
      await admin.query(`DELETE FROM cograph.${table} WHERE repository = $1`, [repository]);
  }
  await admin.end();
}
