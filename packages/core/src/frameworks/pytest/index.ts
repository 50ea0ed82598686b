// pytest's configs, and the fixtures that it hands to tests.

import { folderOf, nameOf } from '../../files/paths.js';
import { filesAbove } from '../../languages/python/resolve.js';
import type { Resolution, Workspace } from '../../model/language.js';
import type { Framework } from '../framework.js';
import { configAbove, pathMatcher, pluginsOf } from './config.js';
import { CONFTESTS, CONFTESTS_IF_TEST } from './names.js';
import { runner } from './runner.js';

const CONFIG = /^(conftest\.py|(\.?pytest|tox)\.(ini|toml))$/;

function resolve(specifier: string, from: string, workspace: Workspace): Resolution | undefined {
  if (specifier !== CONFTESTS && specifier !== CONFTESTS_IF_TEST) return undefined;
  const config = configAbove(workspace, folderOf(from));
  const plugins = pluginsOf(workspace, config);
  // Each plug-in passes on what those after it have.
  if (plugins.includes(from)) return { kind: 'files', files: plugins.slice(plugins.indexOf(from) + 1) };
  const isServed = specifier === CONFTESTS || pathMatcher(config?.setting('python_files') ?? [])(from);
  return { kind: 'files', files: isServed ? [...filesAbove(workspace, from, 'conftest.py'), ...plugins] : [] };
}

export const pytest: Framework = {
  name: 'pytest',
  languages: ['Python'],
  governs: (path) => (CONFIG.test(nameOf(path)) ? 'folder' : undefined),
  isInert: ({ module }) => /^pytest/.test(module),
  resolve,
  runner,
  hooks: { Python: async () => (await import('./fixtures.js')).hooks },
};
