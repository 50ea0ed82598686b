import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo } from '#test/folders.js';

test('every kind of side effect, with its chain', () => {
  const root = makeRepo({
    'package.json': '{ "dependencies": { "pg": "8", "lodash": "4", "axios": "1" } }',
    'src/main.ts': `import './setup';\nimport { work } from './work';\nexport function main() { return work(); }`,
    'src/setup.ts': `globalThis.ready = true;`,
    'src/work.ts': `import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import axios from 'axios';
import { chunk } from 'lodash';
import type { Pool } from 'pg';
export async function work(pool?: Pool) {
  await pool.query('INSERT INTO jobs SELECT * FROM queue');
  await axios.post(process.env.HOOK_URL);
  await writeFile('out', chunk([]));
  execFile('ls');
}`,
  });
  const { effects } = cographJson(root, 'effects', 'src/main.ts');
  expect(effects.map(({ kind, access, name, line }) => [kind, access, name, line].filter(Boolean).join(' '))).toEqual([
    'table write jobs 7',
    'table read queue 7',
    'database pg#Pool.query 7',
    'network axios#post 8',
    'filesystem node:fs/promises#writeFile 9',
    'process node:child_process#execFile 10',
    'environment HOOK_URL 8',
    'import src/setup.ts 1',
    'package lodash 9',
  ]);
  expect(effects[0].chain).toEqual(['src/main.ts#main', 'src/work.ts#work']);
  expect(cograph(root, ['effects', 'main']).stdout).toContain('writes jobs  src/work.ts:7 via main > work');
  expect(cograph(root, ['effects', 'src/mian.ts'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('src/main.ts'),
  });
});
