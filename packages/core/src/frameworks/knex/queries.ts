import { ts } from '../../languages/typescript/compiler.js';
import { wrapped } from '../../languages/typescript/extract/syntax.js';
import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { chainAround, linksAfter } from '../query-builders/chains.js';
import { noteClause } from '../query-builders/clauses.js';
import {
  isStoredForWriting,
  isUsualName,
  tableOfOpeningCall,
  tableOfStoredBuilder,
  writesItsTable,
} from '../query-builders/opening-call.js';

/** Any call with one argument may be `knex('users')`. */
function noteTableCall(site: CallSite): void {
  const { file, call } = site;
  if (call.arguments.length !== 1) return;
  if (!ts.isPropertyAccessExpression(wrapped(call).parent) && !isUsualName(call.expression)) return;
  const after = linksAfter(call);
  const table = tableOfOpeningCall(file, call, after);
  if (table && !isStoredForWriting(after.at(-1)?.call ?? call))
    noteClause(site, writesItsTable(after) ? 'write' : 'read', table);
}

/** A write to a builder that was made elsewhere: `query.update(…)` after `const query = knex('users')`. */
function noteStoredWrite(site: CallSite): boolean {
  const { root, before, after } = chainAround(site);
  const table = tableOfStoredBuilder(site.file, root, [...before, site, ...after]);
  if (table) noteClause(site, 'write', table);
  return table !== undefined;
}

export const hooks: TypeScriptHooks = {
  methods: [['insert update upsert del delete truncate increment decrement', noteStoredWrite]],
  otherCall: noteTableCall,
};
