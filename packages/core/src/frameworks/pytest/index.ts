// pytest's configs, and the fixtures that it hands to tests.

import { nameOf } from '../../files/paths.js';
import { filesAbove } from '../../languages/python/resolve.js';
import type { Framework } from '../framework.js';
import { CONFTESTS } from './names.js';

const CONFIG = /^(conftest\.py|(\.?pytest|tox)\.(ini|toml))$/;

export const pytest: Framework = {
  name: 'pytest',
  languages: ['Python'],
  governs: (path) => (CONFIG.test(nameOf(path)) ? 'folder' : undefined),
  isInert: ({ module }) => /^pytest/.test(module),
  resolve: (specifier, from, workspace) =>
    specifier === CONFTESTS ? { kind: 'files', files: filesAbove(workspace, from, 'conftest.py') } : undefined,
  hooks: { Python: async () => (await import('./fixtures.js')).hooks },
};
