// What Vitest has beyond the conventions of all JavaScript runners.

import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { Framework } from '../framework.js';
import { suites } from './suites.js';

async function loadHooks(): Promise<TypeScriptHooks> {
  const { dottedName } = await import('../../languages/typescript/extract/syntax.js');
  const { ts } = await import('../../languages/typescript/compiler.js');
  return {
    directives: /vitest-environment|vite-ignore/,
    isInSourceTest: (statement) =>
      ts.isIfStatement(statement) && dottedName(statement.expression) === 'import.meta.vitest',
  };
}

export const vitest: Framework = {
  name: 'Vitest',
  languages: ['TypeScript'],
  runner: {
    name: 'vitest',
    reads: '`projects` and workspaces, `root`, `dir`, `include`, `exclude`, `includeSource`, type tests, set-up files',
    records: true,
    suites,
    driver: async () => (await import('./driver.js')).driver,
  },
  hooks: { TypeScript: loadHooks },
};
