// What Jest has beyond the conventions of all JavaScript runners.

import type { Framework } from '../framework.js';

export const jest: Framework = {
  name: 'Jest',
  languages: ['TypeScript'],
  // A manual mock stands in for a module without any import naming it.
  governs: (path) => (path.includes('__mocks__/') ? 'package' : undefined),
  hooks: { TypeScript: async () => ({ directives: /jest-environment/ }) },
};
