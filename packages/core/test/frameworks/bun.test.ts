import { expect, test } from 'vitest';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

test("bunfig.toml and the script say what is Bun's, and what it loads first", async () => {
  const { commands, governedBy } = await suiteOf(
    {
      'package.json': manifest({ test: 'bun test --timeout 100 --coverage src' }),
      'bunfig.toml': '[test]\r\npreload = "./boot.ts"\r\npathIgnorePatterns = ["src/old"]\r\n',
      'boot.ts': SETUP,
    },
    { 'src/a.test.ts': '', 'src/old/b.test.ts': '', 'c.test.ts': "import { test } from 'bun:test';", 'd.test.ts': '' },
  );
  expect(commands).toEqual(['.: bun test --timeout 100 ./c.test.ts ./src/a.test.ts']);
  expect(await governedBy('boot.ts')).toEqual(expect.arrayContaining(['c.test.ts', 'src/a.test.ts']));
});
