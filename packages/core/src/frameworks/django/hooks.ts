import type { PythonHooks } from '../../languages/python/hooks.js';
import type { PythonFile } from '../../languages/python/scopes.js';
import type { ReferenceFact } from '../../model/facts.js';
import { SETTINGS } from './names.js';

const isUrlconfString = ({ target }: ReferenceFact): boolean =>
  target[0] === 'either' && /urls["._]/.test(JSON.stringify(target));

/** A module in a string counts as used whole, with each view that it imports. Of a URLconf, Django takes only the patterns. */
function dropUrlconfStrings({ facts }: PythonFile): void {
  const isUrlconf = (reference: ReferenceFact): boolean =>
    isUrlconfString(reference) || (reference.target[0] === 'either' && reference.from === 'ROOT_URLCONF');
  facts.references = facts.references.filter((reference) => !isUrlconf(reference));
}

/** Likewise for a URLconf that is imported by its name, as a test does in order to reload it. */
function narrowUrlconfImports({ facts, make }: PythonFile): void {
  const lines = new Set<number>();
  for (const reference of facts.references) {
    const { target, kind, line } = reference;
    if (target[0] !== 'module' || kind !== 'references' || !target[1].endsWith('.urls')) continue;
    reference.target = make('first', make('member', target, 'urlpatterns'), target);
    lines.add(line);
  }
  if (lines.size === 0) return;
  facts.references = facts.references.filter((reference) => !(lines.has(reference.line) && isUrlconfString(reference)));
}

export const hooks: PythonHooks = {
  finish(file) {
    const { symbols, facts } = file;
    if (symbols.has('ROOT_URLCONF')) facts.provides.push([SETTINGS, '']);
    narrowUrlconfImports(file);
    if (symbols.has('ROOT_URLCONF') || symbols.has('urlpatterns')) dropUrlconfStrings(file);
  },
};
