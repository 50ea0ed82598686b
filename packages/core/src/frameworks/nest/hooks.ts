// A controller's paths depend on calls in files that it does not import, so those files announce themselves.

import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { Term } from '../../model/sites.js';
import { CONTROLLER_FILE, importKey, SETTINGS, STARTS } from './application.js';

const SETS_PATHS = /^(setGlobalPrefix|enableVersioning)$/;

const holderName = (callee: Term): string => (callee[0] === 'member' && callee[1][0] === 'name' ? callee[1][1] : '');

export const nestHooks: TypeScriptHooks = {
  finish({ facts: { imports, sites, provides } }) {
    for (const { specifier } of imports) if (CONTROLLER_FILE.test(specifier)) provides.push([importKey(specifier), '']);
    if (!imports.some(({ specifier }) => specifier.startsWith('@nestjs/'))) return;
    const settings: Term[] = [];
    for (const { name, term } of sites.calls) {
      const holder = holderName(term[2] as Term);
      if (holder === 'NestFactory' && name === 'create') provides.push([STARTS, '']);
      if (SETS_PATHS.test(name) || (holder === 'RouterModule' && /^(register|forRoutes)$/.test(name)))
        settings.push(term);
    }
    if (settings.length === 0) return;
    provides.push([SETTINGS, '']);
    // Kept in the way of a symbol's decorators, which is the one list of calls that other files can ask for.
    sites.definitions.push([`@${SETTINGS}`, ['list', ...settings]]);
  },
};
