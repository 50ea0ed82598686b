// `npm run test:random`: the property tests, on inputs that they have not seen. `RANDOM_SEED=n` repeats a run.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { TOP } from './workspace.mjs';

const seed = process.env.RANDOM_SEED ?? String(randomInt(1, 2 ** 30));
const seeded = execFileSync('git', ['grep', '-l', '#test/seeds.js', '--', '*.test.ts'], { cwd: TOP, encoding: 'utf8' });
const { status } = spawnSync(process.execPath, ['scripts/test.mjs', ...seeded.trim().split('\n')], {
  cwd: TOP,
  stdio: 'inherit',
  env: { ...process.env, RANDOM_SEED: seed },
});
console.log(`To repeat this run: RANDOM_SEED=${seed} npm run test:random`);
process.exitCode = status ?? 1;
