// Supabase's `from('t').select('a, b')` looks like Knex's. Where it surely is not, other readers are kept from it.

import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { chainAround, hasLink, lastName } from '../query-builders/chains.js';
import { SUPABASE, TELLING, VERB } from './names.js';

function isOwn(site: CallSite): boolean {
  const { root, before, after } = chainAround(site);
  if (site.call.arguments.length !== 1 || !VERB.test(after[0]?.method ?? '')) return false;
  if (before.some(({ method }) => method === 'select') || hasLink(after, /^where/)) return false;
  const isImported = site.file.facts.imports.some(({ specifier }) => SUPABASE.test(specifier));
  return hasLink(after, TELLING) || isImported || /supabase/i.test(lastName(root));
}

export const hooks: TypeScriptHooks = { methods: [['from', isOwn]] };
