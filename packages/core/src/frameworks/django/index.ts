// Django's models and queries, and what its test client reaches.

import type { Framework } from '../framework.js';
import { SETTINGS } from './names.js';

export const django: Framework = {
  name: 'Django',
  languages: ['Python'],
  resolve(specifier, _from, workspace) {
    if (specifier !== SETTINGS) return undefined;
    return { kind: 'files', files: workspace.providers(SETTINGS).map(({ path }) => path), arePeers: true };
  },
  hooks: { Python: async () => (await import('./hooks.js')).hooks },
};
