import { expect, test } from 'vitest';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

test('the key of package.json and a config that a script names each take their own tests', async () => {
  const { commands } = await suiteOf(
    {
      'package.json': manifest(
        {
          test: 'node --experimental-vm-modules node_modules/jest/bin/jest.js -i',
          e2e: 'jest --config ./test/jest-e2e.json',
        },
        { jest: { rootDir: 'src', testRegex: '.*\\.spec\\.ts$' } },
      ),
      'test/jest-e2e.json': '{ "rootDir": ".", "testRegex": ".e2e-spec.ts$" }',
    },
    ['src/(shop)/a.spec.ts', 'test/b.e2e-spec.ts'],
  );
  expect(commands).toEqual([
    '.: env NODE_OPTIONS=--experimental-vm-modules npx --no -- jest -i --runTestsByPath src/(shop)/a.spec.ts',
    '.: npx --no -- jest --config test/jest-e2e.json --runTestsByPath test/b.e2e-spec.ts',
  ]);
});

test('projects have the settings of their bases and presets', async () => {
  const { selected, governedBy } = await suiteOf(
    {
      'package.json': manifest({ test: 'jest' }),
      'jest.base.js':
        "module.exports = { testPathIgnorePatterns: ['<rootDir>/old/'], setupFiles: ['<rootDir>/boot.js'] };",
      'jest.preset.js': "module.exports = { setupFilesAfterEnv: [require.resolve('./shared')] };",
      'jest.config.js': `const base = require('./jest.base');
        module.exports = { projects: [{ ...base, rootDir: 'web' }, '<rootDir>/libs/*/jest.config.js'] };`,
      'libs/(x)/jest.config.js':
        "module.exports = { preset: '../../jest.preset.js', testMatch: ['<rootDir>/checks/*.js'] };",
      'web/boot.js': SETUP,
      'shared.js': SETUP,
    },
    ['web/a.test.js', 'web/old/b.test.js', 'libs/(x)/checks/c.js'],
  );
  expect(selected).toEqual(['libs/(x)/checks/c.js', 'web/a.test.js']);
  expect(await governedBy('web/boot.js')).toEqual(['web/a.test.js']);
  expect(await governedBy('shared.js')).toEqual(['libs/(x)/checks/c.js']);
});

test('a config is read through the function that wraps it', async () => {
  const { selected, governedBy } = await suiteOf(
    {
      'package.json': '{}',
      'boot.js': SETUP,
      'jest.config.js': `const create = require('next/jest')({ dir: './' });
        module.exports = create({ setupFilesAfterEnv: ['<rootDir>/boot.js'], testPathIgnorePatterns: ['/e2e/'] });`,
    },
    ['a.test.js', 'e2e/b.test.js'],
  );
  expect([selected, await governedBy('boot.js')]).toEqual([['a.test.js'], ['a.test.js']]);
});

test('react-scripts runs once, and a package that starts another runner is not taken by a dependency', async () => {
  const { commands, withoutRunner } = await suiteOf(
    {
      'web/package.json': manifest({ test: 'react-scripts test --env=jsdom' }),
      'api/package.json': manifest({ test: 'mocha' }, { devDependencies: { jest: '29' } }),
    },
    ['web/src/a.test.js', 'api/b.test.js'],
  );
  expect(commands).toEqual([
    'web: npx --no -- react-scripts test --watchAll=false --env=jsdom --runTestsByPath src/a.test.js',
  ]);
  expect(withoutRunner).toEqual(['api/b.test.js']);
});

test("an inline project's relative root starts where Jest does, and not at the config", async () => {
  const { commands } = await suiteOf(
    {
      'package.json': manifest({ test: 'jest -c config/jest.config.js' }),
      'config/jest.config.js': "module.exports = { projects: [{ rootDir: '.', roots: ['<rootDir>/src'] }] };",
    },
    ['src/a.test.js'],
  );
  expect(commands).toEqual(['.: npx --no -- jest --config config/jest.config.js --runTestsByPath src/a.test.js']);
});
