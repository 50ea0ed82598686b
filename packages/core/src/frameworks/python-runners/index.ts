// What pytest, unittest and Django's runner have in common.

import type { Framework } from '../framework.js';

export const pythonRunners: Framework = {
  name: 'Python test runners',
  languages: ['Python'],
  hooks: { Python: async () => (await import('./declarations.js')).hooks },
};
