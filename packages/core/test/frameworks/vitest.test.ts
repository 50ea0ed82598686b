import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

const USES = { 'package.json': '{ "devDependencies": { "vitest": "4" } }' };

test.each([
  [{}, 'npx --no -- vitest'],
  [{ 'pnpm-lock.yaml': '' }, 'pnpm exec vitest'],
  [{ 'yarn.lock': '' }, 'yarn run vitest'],
  [{ 'bun.lock': '' }, 'bun x --no-install vitest'],
  [
    { 'package.json': manifest({ vitest: 'vitest' }, { packageManager: 'yarn@4.1.0' }) },
    'yarn run --binaries-only vitest',
  ],
  [
    { 'package.json': manifest({ dev: 'A=1 vitest', test: 'tsc && cross-env TZ="UTC" vitest --coverage' }) },
    'env TZ=UTC npx --no -- vitest',
  ],
  [
    { 'package.json': manifest({ test: 'dotenv -e .env.test -- vitest' }) },
    'npx --no -- dotenv -e .env.test -- vitest',
  ],
])('with %j it starts as %s', async (files, start) => {
  expect((await suiteOf({ ...USES, ...files }, ['-a.test.js'])).commands).toEqual([`.: ${start} run ./-a.test.js`]);
});

test('each project has its own tests and set-up files, and those of what it extends', async () => {
  const config = `\ufeffimport { configDefaults, defineConfig } from 'vitest/config';\r
    const server = ['./boot/db'];\r
    export default defineConfig(() => ({ test: { setupFiles: './boot/all.ts', projects: [
      { extends: true, test: { include: ['server/**/*.check.ts'], exclude: [...configDefaults.exclude, '**/slow'], setupFiles: server } },
      { test: { dir: 'app', setupFiles: [\`\${__dirname}/boot/dom.ts\`] } },
      'packages/*',
    ] } }));`;
  const { commands, governedBy } = await suiteOf(
    {
      ...USES,
      'vitest.config.ts': config,
      'packages/p/package.json': '{}',
      'packages/p/vitest.config.ts': "export default { test: { setupFiles: ['./boot.ts'] } };",
      ...Object.fromEntries(
        ['boot/db', 'boot/all', 'boot/dom', 'packages/p/boot'].map((name) => [`${name}.ts`, SETUP]),
      ),
    },
    ['server/a.check.ts', 'server/slow/b.check.ts', 'app/c.test.ts', 'packages/p/d.test.ts'],
  );
  expect(commands).toEqual(['.: npx --no -- vitest run app/c.test.ts packages/p/d.test.ts server/a.check.ts']);
  expect(await governedBy('boot/db.ts')).toEqual(['server/a.check.ts']);
  expect(await governedBy('boot/all.ts')).toEqual(['server/a.check.ts']);
  expect(await governedBy('boot/dom.ts')).toEqual(['app/c.test.ts']);
  expect(await governedBy('packages/p/boot.ts')).toEqual(['packages/p/d.test.ts']);
});

test('a base in another file is merged in, and read again when it changes', async () => {
  const base = (excluded: string) =>
    `export const base = { test: { setupFiles: ['./boot.ts'], exclude: ['${excluded}'] } };`;
  const { project, selected, governedBy } = await suiteOf(
    {
      ...USES,
      'boot.ts': SETUP,
      'config/base.ts': base('a.*'),
      'vitest.config.ts': `import { mergeConfig } from 'vitest/config'; import { base } from './config/base';
        export default mergeConfig(base, { test: { exclude: ['b.*'] } });`,
    },
    ['a.test.ts', 'b.test.ts', 'c.test.ts'],
  );
  expect(selected).toEqual(['c.test.ts']);
  expect(await governedBy('boot.ts')).toEqual(['c.test.ts']);
  writeFiles(project.root, { 'config/base.ts': base('c.*') });
  expect((await project.tests(['add.js'])).tests).toEqual(['a.test.ts']);
});

test.each([
  "export default { test: { exclude: process.env.CI ? ['a.*'] : [], setupFiles: ['./test/env.ts'] } };",
  "export default { test: { exclude: [...(slow ? ['a.*'] : [])], include: find(), setupFiles: list() } };",
  "export default { test: { exclude: ['a.*'].filter(isSlow), setupFiles: ['./test/env.ts'] } };",
  "const all = { test: { exclude: ['a.*'], setupFiles: 'test/env.ts' } }; if (ci) all.test.exclude = []; export default all;",
  "const config = { test: {} }; config.test.setupFiles = [folder() + '/env.ts']; export default wrap(config);",
  "export default { test: { setupFiles: ['./test/env.ts'], include: [[[ ",
])('what cannot be worked out runs and governs more: %s', async (config) => {
  const { governedBy } = await suiteOf({ ...USES, 'vitest.config.ts': config, 'test/env.ts': SETUP }, ['a.test.ts']);
  expect(await governedBy('test/env.ts')).toEqual(['a.test.ts']);
});

test('a further config takes what the usual one leaves out, and type tests are switched on', async () => {
  const { commands } = await suiteOf(
    {
      'package.json': manifest({ test: 'vitest', e2e: 'MODE=e2e vitest -c vitest.e2e.config.ts --no-isolate' }),
      'vitest.config.ts': "export default { test: { exclude: ['e2e'] } };",
      'vitest.e2e.config.ts': "export default { test: { include: ['e2e/*.ts'] } };",
    },
    ['a.test-d.ts', 'e2e/b.test.ts'],
  );
  expect(commands).toEqual([
    '.: env MODE=e2e npx --no -- vitest run e2e/b.test.ts --no-isolate --config vitest.e2e.config.ts',
    '.: npx --no -- vitest run a.test-d.ts --typecheck.enabled',
  ]);
});

test('a workspace file lists projects, and a package with a script of its own is run by that', async () => {
  const { commands } = await suiteOf(
    {
      ...USES,
      'vitest.workspace.json': '["packages/*"]',
      'packages/a/package.json': USES['package.json'],
      'packages/b/package.json': manifest({ test: 'vitest run' }),
    },
    ['packages/a/a.test.ts', 'packages/b/b.test.ts'],
  );
  expect(commands).toEqual([
    '.: npx --no -- vitest run packages/a/a.test.ts',
    'packages/b: npx --no -- vitest run b.test.ts',
  ]);
});

test('the tests of other runners are left to them, and a helper among tests is none', async () => {
  const { withoutRunner, selected } = await suiteOf(USES, {
    'ava.test.js': "import test from 'ava';",
    'deno.test.js': "Deno.test('a', () => {});",
    '__tests__/data.js': 'export const rows = [];',
  });
  expect([selected, withoutRunner]).toEqual([
    ['ava.test.js', 'deno.test.js'],
    ['ava.test.js', 'deno.test.js'],
  ]);
});

test('a file that two configs run is governed by the set-up files of both', async () => {
  const e2e = "export default { test: { include: ['e2e/*'], setupFiles: ['./boot.ts'] } };";
  const files = { ...USES, 'vitest.e2e.config.ts': e2e, 'boot.ts': SETUP };
  const { governedBy } = await suiteOf(files, ['a.test.ts', 'e2e/b.test.ts']);
  expect(await governedBy('boot.ts')).toEqual(['e2e/b.test.ts']);
});
