// What Vitest has beyond the conventions of all JavaScript runners.

import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { Framework } from '../framework.js';

async function loadHooks(): Promise<TypeScriptHooks> {
  const { dottedName } = await import('../../languages/typescript/extract/syntax.js');
  const { ts } = await import('../../languages/typescript/compiler.js');
  return {
    directives: /vitest-environment|vite-ignore/,
    isInSourceTest: (statement) =>
      ts.isIfStatement(statement) && dottedName(statement.expression) === 'import.meta.vitest',
  };
}

export const vitest: Framework = { name: 'Vitest', languages: ['TypeScript'], hooks: { TypeScript: loadHooks } };
