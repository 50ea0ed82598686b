import { expect, test } from 'vitest';
import { expectToCatchABreak, projectWith } from './javascript.js';
import { nodeModules, statuses } from './support.js';

const modules = () => nodeModules('vitest-with-types', 'vitest@3', 'typescript@5');
const manifest = '{ "devDependencies": { "vitest": "3" } }';

test('Vitest catches a break, whatever the threshold for coverage', () =>
  expectToCatchABreak(
    {
      'package.json': manifest,
      'vitest.config.mjs':
        'export default { test: { globals: true, coverage: { enabled: true, thresholds: { lines: 100 } } } };',
    },
    '',
    modules(),
  ));

test('type tests and tests in the source are run', async () => {
  const { project } = await projectWith(
    {
      'package.json': manifest,
      'tsconfig.json':
        '{ "compilerOptions": { "module": "preserve", "skipLibCheck": true, "types": ["vitest/importMeta"] } }',
      'vitest.config.mjs': "export default { test: { includeSource: ['*.ts'] } };",
      'one.ts':
        "export const one = () => 1;\nif (import.meta.vitest) { import.meta.vitest.test('runs', () => { one(); }); }",
      'one.test-d.ts': `import { expectTypeOf, test } from 'vitest'; import { one } from './one';
        test('is text', () => { expectTypeOf(one()).toBeString(); });`,
    },
    modules(),
  );
  expect(statuses(await project.runTests(['one.ts']))).toEqual({ 'one.ts': 'passed', 'one.test-d.ts': 'failed' });
});
