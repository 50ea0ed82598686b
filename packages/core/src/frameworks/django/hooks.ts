import type { PythonHooks } from '../../languages/python/hooks.js';
import type { PythonFile } from '../../languages/python/scopes.js';
import type { ReferenceFact } from '../../model/facts.js';
import { SETTINGS } from './names.js';

/** A module in a string counts as used whole, with each view that it imports. Of a URLconf, Django takes only the patterns. */
function dropUrlconfStrings({ facts }: PythonFile): void {
  const isUrlconf = ({ from, target }: ReferenceFact): boolean =>
    target[0] === 'either' && (from === 'ROOT_URLCONF' || /urls["._]/.test(JSON.stringify(target)));
  facts.references = facts.references.filter((reference) => !isUrlconf(reference));
}

export const hooks: PythonHooks = {
  finish(file) {
    const { symbols, facts } = file;
    if (symbols.has('ROOT_URLCONF')) facts.provides.push([SETTINGS, '']);
    if (symbols.has('ROOT_URLCONF') || symbols.has('urlpatterns')) dropUrlconfStrings(file);
  },
};
