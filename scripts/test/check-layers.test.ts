import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';

const SCRIPT = fileURLToPath(new URL('../check-layers.mjs', import.meta.url));
const manifest = (name: string, dependencies = {}) => JSON.stringify({ name, version: '1.0.0', dependencies });
const SOUND = {
  'package.json': manifest('top', { commander: '^14' }),
  'packages/core/package.json': manifest('core'),
  'packages/core/src/files/a.ts': "export const query = 'SELECT a FROM b';",
  'packages/core/src/graph/b.ts': "import { query } from '../files/a.js';",
  'apps/cli/package.json': manifest('cli', { core: 'workspace:*', commander: '^14' }),
  'apps/cli/src/main.ts': "import 'node:fs'; import 'commander'; import 'core';",
};

const check = (files = {}) =>
  spawnSync(process.execPath, [SCRIPT, makeFolder({ ...SOUND, ...files })], { encoding: 'utf8' });

test('a sound layout passes', () => {
  expect(check().status).toBe(0);
});

test('each kind of fault is named', () => {
  const { status, stdout } = check({
    'package.json': manifest('top', { commander: '^13', unused: '1' }),
    'packages/core/package.json': manifest('core', { cli: 'workspace:*' }),
    'packages/core/src/files/c.ts': "import type { B } from '../graph/b.js'; import 'commander'; import 'zod';",
    'apps/cli/src/bad.ts': `await import('@modelcontextprotocol/sdk/types.js'); run(\`DELETE FROM \${t}\`);
      export * from '../../../packages/core/src/files/a.js';`,
  });
  expect(status).toBe(1);
  expect(stdout.trim().split('\n')).toEqual(
    [
      'must list commander ^14',
      "No package needs the root's unused",
      'A cycle among the packages',
      'c.ts imports commander, which only apps/cli/ may',
      'c.ts imports zod, which packages/core/package.json does not list',
      "A cycle among core's folders: files -> graph",
      'bad.ts imports @modelcontextprotocol/sdk, which only packages/mcp/ may',
      'bad.ts reaches out of its package',
      'bad.ts holds SQL',
    ].map((part) => expect.stringContaining(part)),
  );
});
