import type { SqlVerb } from '../../languages/sql/statement.js';
import type { CallReader, CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { hasLink, isNamedAsDatabase, linksAfter, linksOf } from '../query-builders/chains.js';
import { noteClause } from '../query-builders/clauses.js';

function noteAfter(opening: RegExp, verb: SqlVerb): CallReader {
  return (site) => {
    if (hasLink(linksOf(site.receiver).before, opening)) noteClause(site, verb);
  };
}

/** A user interface may have an `updateTable` too, so the receiver or the next clause has to look like SQL's. */
function noteUpdateTable(site: CallSite): void {
  if (isNamedAsDatabase(site.receiver) || hasLink(linksAfter(site.call), /^(?:set|from|where|\w+Join)$/))
    noteClause(site, 'write');
}

export const hooks: TypeScriptHooks = {
  methods: [
    ['selectFrom', (site) => noteClause(site, 'read')],
    ['insertInto replaceInto mergeInto deleteFrom', (site) => noteClause(site, 'write')],
    ['updateTable', noteUpdateTable],
    ['using', noteAfter(/^(?:deleteFrom|mergeInto)$/, 'read')],
    ['on', noteAfter(/^createIndex$/, 'alter')],
  ],
};
