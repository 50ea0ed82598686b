// The aliases in the configs of bundlers and test runners. A config provides them as rules, which the resolver reads.

import type { Framework } from '../framework.js';

export const bundlers: Framework = {
  name: 'Bundlers',
  languages: ['TypeScript'],
  hooks: {
    TypeScript: async () => ({ finish: (await import('./read-script.js')).readScriptConfig }),
    JSON: async () => ({ finish: (await import('./read-json.js')).readJsonConfig }),
  },
};
