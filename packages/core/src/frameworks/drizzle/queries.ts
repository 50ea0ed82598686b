import { provide } from '../../languages/sql/note.js';
import { ts } from '../../languages/typescript/compiler.js';
import { nameText } from '../../languages/typescript/extract/syntax.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { TableKey } from '../../model/tables.js';
import { chainAround, hasLink, isNamedAsDatabase, lastName } from '../query-builders/chains.js';
import { noteClause } from '../query-builders/clauses.js';
import { modelAccess, noteModelQuery } from '../query-builders/model-queries.js';
import { CLAUSE, openedTable } from '../query-builders/opening-call.js';
import { declareTables, noteMentions } from './columns.js';
import { modelName, noteRelations, tableOfDefinition } from './definitions.js';

const AFTER_WRITE: Record<string, RegExp | undefined> = {
  insert: /^(?:values|select|ignore|overridingSystemValue)$/,
  update: /^set$/,
  delete: /^(?:where|returning)$/,
};

/** `db.insert(users).values(…)`, `db.update(users).set(…)` and `db.delete(users)`. */
function noteWrite(site: CallSite): void {
  const { file, call, method, receiver } = site;
  const { before, after } = chainAround(site);
  const hasOtherTable =
    hasLink(before, CLAUSE) || hasLink(before, /^(?:from|into|table)$/) || openedTable(file, receiver, [site]);
  if (call.arguments.length !== 1 || hasOtherTable) return;
  const isSure = AFTER_WRITE[method]?.test(after[0]?.method ?? '');
  const mayDeleteAll =
    method === 'delete' && (isNamedAsDatabase(receiver) || after.length > 0 || ts.isAwaitExpression(call.parent));
  if (isSure || mayDeleteAll) noteClause(site, 'write', undefined, { tentative: !isSure, definitionsOnly: true });
}

/** `db.query.users.findMany(…)` */
function noteRelationalQuery(site: CallSite): boolean {
  const model = modelAccess(site);
  if (!model || lastName(model.client) !== 'query') return false;
  noteModelQuery(site, { path: modelName(model.name), at: model.at, tentative: false });
  return true;
}

export const hooks: TypeScriptHooks = {
  methods: [
    ['insert update delete', noteWrite],
    ['$count', (site) => noteClause(site, 'read', undefined, { tentative: true, definitionsOnly: true })],
    ['findMany findFirst', noteRelationalQuery],
  ],
  otherCall(site) {
    if (site.method === '' && site.call.arguments.length > 1 && nameText(site.receiver) === 'relations')
      noteRelations(site);
  },
  definedTable: tableOfDefinition,
  resultOfCall: (file, { expression, arguments: [table, name] }) =>
    table && name && /^(?:alias|aliasedTable)$/.test(lastName(expression)) && file.source.text.includes('drizzle-orm')
      ? valueOfNode(file, table)
      : undefined,
  finish(file) {
    const { facts } = file;
    declareTables(file);
    noteMentions(file);
    for (const { name, table } of facts.symbols)
      if (table) provide(facts, TableKey.model(modelName(name.replace(/.*\./, ''))), table);
  },
};
