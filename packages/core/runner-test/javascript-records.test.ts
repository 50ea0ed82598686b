// What Vitest and Jest record, with each of the transforms and pools that projects use.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { nodeModules } from './support.js';

const LIBRARY = 'src/(shop)/[id] é.ts';
// The types and the neighbours show a line that is not mapped back, or is mapped to the function before.
const SOURCE = `interface Size {
  value: number;
}
export const unused = async (): Promise<number> => 0;
export async function small(n: number): Promise<number> { return n + 1; }
export class Scale {
  factor = 2;
  idle(): number { return 0; }
  large({ value }: Size): number { return value * this.factor; }
}
export function onLoad(): number { return 5; }
export function inSetup(): void {}
const limit = onLoad();
export async function pick(n: number): Promise<number> {
  if (n < 0) return (await unused()) + new Scale().idle();
  return n < limit ? small(n) : new Scale().large({ value: n });
}
`;
const testOf = (n: number, more = '') => `import { pick } from './${LIBRARY.slice(0, -3)}';
test('pick', async () => expect(await pick(${n})).toBeGreaterThan(0));
${more}`;
const [LARGE, SMALL] = ['large.test.ts', 'small $1.test.ts'];

const vitest = (major: number, options: string, plugins = '') => ({
  modules: () => nodeModules(`records-vitest-${major}`, `vitest@${major}`, 'jsdom@22'),
  files: {
    'package.json': '{ "devDependencies": { "vitest": "*" } }',
    'vitest.config.mjs': `export default {
      plugins: [${plugins}],
      test: { globals: true, setupFiles: ['./setup.ts'], ${options} },
    };`,
  },
});

const BABEL = ['@babel/preset-env@7', '@babel/preset-typescript@7'];
const jest = (major: number, options: string, script = 'jest') => ({
  modules: () =>
    nodeModules(
      `records-jest-${major}`,
      `jest@${major}`,
      ...BABEL,
      'ts-jest@29',
      'typescript@5',
      '@swc/jest@0.2',
      '@swc/core@1',
    ),
  files: {
    'package.json': JSON.stringify({ scripts: { test: script }, devDependencies: { jest: '*' } }),
    'jest.config.js': `module.exports = { setupFiles: ['./setup.ts'], ${options} };`,
    'babel.config.js': "module.exports = { presets: ['@babel/preset-env', '@babel/preset-typescript'] };",
    'tsconfig.json': '{ "compilerOptions": { "target": "es2016", "module": "commonjs", "isolatedModules": true } }',
  },
});

async function recorded({ modules, files }, more = {}) {
  const root = makeRepo({
    '.gitignore': 'node_modules\ncoverage',
    [LIBRARY]: SOURCE,
    'setup.ts': `import { inSetup } from './${LIBRARY.slice(0, -3)}';\ninSetup();`,
    [SMALL]: testOf(1),
    [LARGE]: testOf(9),
    ...files,
    ...more,
  });
  symlinkSync(modules(), join(root, 'node_modules'));
  const project = await openAt(root);
  expect(await project.recordTests()).toMatchObject({ passed: true, problems: [] });
  const selected = async (name: string) => (await project.tests([`${LIBRARY}#${name}`])).tests.toSorted();
  return { root, project, selected };
}

test.each([
  ['Vitest 4 with coverage of its own', vitest(4, 'coverage: { enabled: true, thresholds: { lines: 100 } }')],
  ['Vitest 4 without isolation', vitest(4, "pool: 'threads', isolate: false, fileParallelism: false")],
  [
    'Vitest 3 with projects',
    vitest(
      3,
      `projects: [
        { extends: true, test: { name: 'dom', environment: 'jsdom', include: ['large.test.ts'] } },
        { extends: true, test: { name: 'node', pool: 'threads' } },
      ]`,
    ),
  ],
  ['Jest 29 with Babel, in one process', jest(29, 'maxWorkers: 1')],
  [
    'Jest 30 with ES modules',
    jest(30, "extensionsToTreatAsEsm: ['.ts']", 'NODE_OPTIONS=--experimental-vm-modules jest'),
  ],
  ['Jest 29 with ts-jest', jest(29, "preset: 'ts-jest'")],
  [
    'Jest 30 with SWC and coverage',
    jest(30, "transform: { ts$: '@swc/jest' }, collectCoverage: true, coverageProvider: 'v8'"),
  ],
])('%s selects the files that entered a function, and a run brings that up to date', async (_, runner) => {
  const { root, project, selected } = await recorded(runner);
  expect(await selected('small')).toEqual([SMALL]);
  expect(await selected('Scale.large')).toEqual([LARGE]);
  expect(await selected('unused')).toEqual([]);
  expect(await selected('Scale.idle')).toEqual([]);
  expect(await selected('onLoad')).toEqual([LARGE, SMALL]);
  expect(await selected('inSetup')).toEqual([LARGE, SMALL]);

  writeFiles(root, { [SMALL]: testOf(7) });
  expect(await project.runTests()).toMatchObject({ passed: true, tests: [SMALL] });
  commitAll(root);
  expect(await selected('small')).toEqual([]);
  expect(await selected('Scale.large')).toEqual([LARGE, SMALL]);
});

test.each([
  ['Vitest', vitest(4, '')],
  ['Jest', jest(30, '')],
])('with %s, a file that starts a process or a thread goes by the graph', async (_, runner) => {
  const { selected } = await recorded(runner, {
    'process.test.ts': testOf(1, "import { execSync } from 'node:child_process';\nexecSync('node --version');"),
    'thread.test.ts': testOf(
      1,
      `import { Worker } from 'node:worker_threads';
      test('thread', () => new Promise((done) => new Worker('', { eval: true }).on('exit', done)));`,
    ),
  });
  expect(await selected('Scale.large')).toEqual([LARGE, 'process.test.ts', 'thread.test.ts']);
});

test('a file whose lines a plug-in moved without a source map goes by the graph', async () => {
  const plugin = "{ name: 'banner', enforce: 'pre', transform: (code) => '\\n\\n\\n' + code }";
  const { selected } = await recorded(vitest(4, '', plugin));
  expect(await selected('Scale.large')).toEqual([LARGE, SMALL]);
});
