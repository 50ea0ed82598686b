import { expect, test } from 'vitest';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

const IMPORT = "import { test } from 'node:test';";

test("the script's loaders are kept, and a name that would be a glob is run by itself", async () => {
  const script =
    "node --import tsx --import ./boot.js --env-file=.env.test --test --test-reporter dot --watch 'src/**/*.test.ts'";
  const { commands, governedBy } = await suiteOf(
    { 'package.json': manifest({ test: script }), 'boot.js': SETUP },
    { 'src/a.test.ts': '', 'app/[id]/b.test.ts': IMPORT },
  );
  const start = '.: node --import tsx --import ./boot.js --env-file=.env.test';
  expect(commands).toEqual([`${start} --test src/a.test.ts`, `${start} app/[id]/b.test.ts`]);
  expect(await governedBy('boot.js')).toEqual(['app/[id]/b.test.ts', 'src/a.test.ts']);
});

test("an import takes a file from the package's usual runner", async () => {
  const { commands } = await suiteOf(
    { 'p/package.json': manifest({ test: 'jest' }, { devDependencies: { tsx: '4' } }) },
    { 'p/a.test.ts': IMPORT },
  );
  expect(commands).toEqual(['p: node --import tsx --test a.test.ts']);
});
