import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { TOP, workspacePackages } from '../workspace.mjs';

const CRUISER = join(TOP, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
const CORE = 'packages/core/src';

test('the rules name each kind of fault, and nothing else', () => {
  const cwd = makeFolder({
    'package.json': '{}',
    'node_modules/zod/package.json': '{"name": "zod"}',
    'node_modules/zod/index.js': '',
    'packages/core/package.json': '{}',
    [`${CORE}/api/types/a.ts`]: 'export type A = 1;',
    [`${CORE}/support/sqlite.ts`]: "import type { A } from '../api/types/a.js';",
    [`${CORE}/languages/list.ts`]: "import 'node:fs'; import '../support/sqlite.js';",
    [`${CORE}/frameworks/prisma/index.ts`]: "import '../../languages/list.js';",
    [`${CORE}/files/upward.ts`]: "import type { B } from '../languages/list.js';",
    [`${CORE}/files/unlisted.ts`]: "import 'zod';",
    [`${CORE}/files/terminal.ts`]: "import 'commander';",
    [`${CORE}/files/tools.ts`]: "import '@cograph/tools';",
    [`${CORE}/link/language.ts`]: "import '../languages/list.js';",
    [`${CORE}/index/framework.ts`]: "import '../frameworks/prisma/index.js';",
    [`${CORE}/analysis/database.ts`]: "import '../support/sqlite.js';",
    [`${CORE}/extra/new.ts`]: "import 'node:fs';",
    'apps/cli/src/sdk.ts': "export const load = () => import('@modelcontextprotocol/sdk/types.js');",
    'apps/cli/src/reach.ts': `export * from '../../../${CORE}/languages/list.js';`,
  });
  const args = [CRUISER, '--config', join(TOP, '.dependency-cruiser.cjs'), 'packages', 'apps'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const faults = [...stdout.matchAll(/error (\S+): \S+\/(\w+)\.ts/g)].map(([, rule, file]) => `${file}: ${rule}`);
  expect(faults.sort()).toEqual([
    'database: analysis-sees-snapshots',
    'framework: frameworks-are-plug-ins',
    'language: link-is-neutral',
    'new: core-folder',
    'reach: own-package',
    'sdk: confined-mcp-sdk',
    'terminal: confined-terminal',
    'tools: package-order',
    'unlisted: listed',
    'upward: core-order',
  ]);
  expect(status).not.toBe(0);
});

/** The source files whose text matches, from the top. */
const sourcesWith = (pattern: RegExp) =>
  workspacePackages().flatMap(({ path, folder }) =>
    readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && pattern.test(readFileSync(join(folder, 'src', name), 'utf8')))
      .map((name) => `${path}/src/${name.replaceAll('\\', '/')}`),
  );

test('only core holds SQL', () => {
  const sql =
    /['"`](SELECT\s[^'"`]+\sFROM|INSERT\s+(OR\s+\w+\s+)?INTO|UPDATE\s+\w+\s+SET|DELETE\s+FROM|CREATE\s+TABLE|PRAGMA)\b/;
  expect(sourcesWith(sql)).toContain(`${CORE}/index/store/write.ts`);
  expect(sourcesWith(sql).filter((path) => !path.startsWith(CORE))).toEqual([]);
});

test('only the programs set a V8 flag', () => {
  expect(sourcesWith(/setFlagsFromString/)).toEqual(['packages/mcp/src/v8.ts']);
});
