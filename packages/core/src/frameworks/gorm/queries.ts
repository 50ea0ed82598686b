// From a chain, and the call that ends it, to the tables and columns that it touches.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import { nameOf } from '../axum/chains.js';
import { type Access, association, creation, deletion, reading, update } from './accesses.js';
import { type Chain, chainOf, linksNamed, scopeResults } from './chains.js';
import { joinedIn, keysOf, namesIn, namesInClause, sqlOf, stringsOf } from './fragments.js';
import { methodOf } from './models.js';
import { type Subject, subjectsOf, unknownModel } from './subjects.js';

const CREATES = /^(Create|CreateInBatches|Save|FirstOrCreate)$/;
const UPDATES = /^Update(s|Columns?)?$/;
const FINDS = /^(Find|First|Last|Take|FirstOrInit|FindInBatches)$/;
const FILTERS = /^(Where|Or|Not|Select|Distinct|Order|Group|Having|Joins|InnerJoins)$/;

export const endsChain = (name: string): boolean =>
  [CREATES, UPDATES, FINDS, /^(Delete|Count|Pluck|Scan|Rows?|Append|Replace|Clear)$/].some((names) => names.test(name));

/** Says what is read of the tables that the SQL joins, and gives the names that are left for the query's own. */
function readJoined(file: FrameworkFile, call: Call, subject: Subject, sql: readonly string[]): string[] {
  const joined = sql.flatMap(joinedIn);
  const names = sql.flatMap(namesIn);
  const under = (qualifiers: readonly (string | undefined)[]): string[] =>
    names
      .filter((name) => name.includes('.') && qualifiers.includes(name.split('.')[0]))
      .map((name) => name.replace(/.*\./, ''));
  const takesAll = sql.some((text) => /\.\*/.test(text));
  for (const { table, alias } of joined)
    file.query(call, { on: { table }, access: 'read', reads: under([table, alias]), isNarrow: !takesAll });
  const isJoined = (name: string): boolean =>
    joined.some(({ table, alias }) => name.startsWith(`${table}.`) || name.startsWith(`${alias}.`));
  return [...under([subject.table, subject.alias]), ...names.filter((name) => !isJoined(name))];
}

function useHooks(file: FrameworkFile, call: Call, { struct }: Subject): void {
  const { name } = call;
  const saves = /Column/.test(name)
    ? []
    : ['Save', ...(/Create|Save/.test(name) ? ['Create'] : []), ...(/Update|Save/.test(name) ? ['Update'] : [])];
  const events =
    CREATES.test(name) || UPDATES.test(name) ? saves : name === 'Delete' ? [name] : FINDS.test(name) ? ['Find'] : [];
  for (const hook of events.flatMap((event) => [`Before${event}`, `After${event}`])) {
    const method = struct && methodOf(file, struct, hook);
    if (method) file.use(call, method, { isCall: true });
  }
}

function readsOf(file: FrameworkFile, call: Call, chain: Chain, subject: Subject, args: readonly Traced[]): string[] {
  const { name } = call;
  const isWrite = CREATES.test(name) || UPDATES.test(name) || name === 'Delete';
  const filters = linksNamed(chain, FILTERS).filter((link) => !(isWrite && nameOf(link) === 'Select'));
  const inline = name === 'Pluck' ? args[0] : /^(Find|First\w*|Last|Take|Delete)$/.test(name) ? args[1] : undefined;
  const conditions = [...filters.flatMap((link) => link.args.slice(0, 1)), ...(inline ? [inline] : [])];
  const clauses = [...conditions, ...linksNamed(chain, /^Clauses$/).flatMap((link) => (isWrite ? [] : link.args))];
  const isClause = (value: Traced): boolean =>
    value.kind === 'call' && /\/clause$/.test(file.origin(value)?.module ?? '');
  const preloaded = linksNamed(chain, /^Preload$/).flatMap(({ args: [path, condition] }) => {
    const scoped = condition ? linksNamed(chainOf(file, scopeResults(file, condition)), FILTERS) : [];
    const sql = [...stringsOf(file, condition), ...scoped.flatMap((link) => sqlOf(file, link))];
    return sql.flatMap(namesIn).map((column) => `${file.text(path)}.${column.replace(/.*\./, '')}`);
  });
  return [
    ...readJoined(file, call, subject, [...filters.flatMap((link) => sqlOf(file, link)), ...stringsOf(file, inline)]),
    ...conditions.flatMap((one) => (isClause(one) ? [] : keysOf(file, one))),
    ...clauses.filter(isClause).flatMap((one) => namesInClause(file, one)),
    ...preloaded,
  ];
}

/** `call` ends the chain, or else is the last that is seen of it. */
export function readQuery(file: FrameworkFile, call: Call, chain: Chain): void {
  const { name } = call;
  // The generic methods take a context first, and give the rows back.
  const args = call.args.slice(linksNamed(chain, /^G$/).length > 0 ? 1 : 0);
  const relation = linksNamed(chain, /^Association$/)[0]?.args[0];
  const takesRow =
    !relation && (FINDS.test(name) || CREATES.test(name) || /^(Delete|Updates|UpdateColumns)$/.test(name));
  const isRead = !CREATES.test(name) && !UPDATES.test(name) && !/^(Delete|Append|Replace|Clear)$/.test(name);
  const subjects = subjectsOf(file, chain, takesRow ? args[0] : undefined, isRead);
  if (subjects.length === 0 || (relation && !file.text(relation))) {
    if (endsChain(name)) unknownModel(file, call, isRead);
    return;
  }
  const accessesOf = (subject: Subject): Access[] => {
    if (relation) return association(file, name, subject, file.text(relation) ?? '');
    if (CREATES.test(name)) return creation(file, chain, subject, args[0]);
    if (UPDATES.test(name)) return [update(file, name, chain, args)];
    return name === 'Delete' ? deletion(file, chain, subject) : [reading(file, name, chain, subject)];
  };
  for (const subject of subjects) {
    const reads = [...new Set(readsOf(file, call, chain, subject, relation ? [] : args))];
    // Without a condition that names a column, the row is picked by its key.
    if (reads.length === 0 && !relation && (name === 'Delete' || UPDATES.test(name))) reads.push('ID');
    for (const [at, access] of accessesOf(subject).entries()) {
      const isPossible = subject.isPossible || access.isPossible;
      file.query(call, { ...access, on: subject.on, reads: at === 0 ? reads : undefined, isPossible });
    }
    if (!relation) useHooks(file, call, subject);
  }
}
