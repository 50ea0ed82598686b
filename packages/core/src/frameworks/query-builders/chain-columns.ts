// What a whole chain does to the columns of one of its tables.
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { assignmentIn, literalText, uncast, wrapped } from '../../languages/typescript/extract/syntax.js';
import type { CallSite } from '../../languages/typescript/hooks.js';
import type { ColumnUse } from '../../model/schema.js';
import { type TableFact, withoutSchema } from '../../model/tables.js';
import { chainAround, hasLink, isNamedAsDatabase, type Link, linksAfter, linksOf } from './chains.js';
import { definedColumns, usesDefinitions } from './defined-columns.js';
import { contentsOf } from './entries.js';
import { JOINS, type NamedColumns, readClause, readQualified, SELECTS } from './named-columns.js';
import { usesOf, variableOf } from './variables.js';

interface WholeChain {
  links: Link[];
  /** No more clauses can be added to it. */
  isFinished: boolean;
}

const RUNS = /^(?:execute\w*|then|first|pluck|all|get|run|stream)$/;
const MAX_USES = 50;

const isAwaited = (node: Ts.Node): boolean => ts.isAwaitExpression(wrapped(node)) || ts.isAwaitExpression(node.parent);

/** With the clauses that are added to a builder which a variable holds. */
function wholeChain(site: CallSite): WholeChain {
  const { file, call, method } = site;
  const { root, before, after } = chainAround(site);
  const links = [...before, ...(method ? [{ method, call }] : []), ...after];
  const end = after.at(-1)?.call ?? call;
  const isRun = isAwaited(end) || hasLink(after, RUNS);
  const holder = isRun ? undefined : (assignmentIn(end.parent)?.left ?? end.parent);
  const stored = holder && (ts.isVariableDeclaration(holder) ? holder : variableOf(file, holder));
  const isContinued = !isNamedAsDatabase(root) && !ts.isCallExpression(root);
  const variable = (isContinued ? variableOf(file, root) : undefined) ?? stored;
  // Other queries may branch off a builder that is kept at the top of a file.
  if (!variable || file.declared.has(variable)) return { links, isFinished: isRun && !isContinued };
  const start = variable.initializer ? linksOf(variable.initializer).before : [];
  const others = [...start, ...usesOf(file, variable).slice(0, MAX_USES).flatMap(linksAfter)];
  return { links: [...new Map([...links, ...others].map((link) => [link.call, link])).values()], isFinished: false };
}

/** The names that stand for a table in the chain's columns. */
function qualifiersOf(file: FileContext, argument: Ts.Node, { table }: TableFact): string[] {
  const { texts, entries } = contentsOf(file, argument);
  const own = 'name' in table ? withoutSchema(table.name) : undefined;
  const aliased = [...texts, ...entries.map(({ key, value }) => `${literalText(value)} as ${key}`)];
  const names = aliased.flatMap((text) => {
    const [name = '', ...rest] = text.trim().split(/\s+/);
    return withoutSchema(name) === own ? [rest.at(-1) ?? name] : [];
  });
  return [...names, ...names.map(withoutSchema), argument.getText(file.source)];
}

function namedColumns(file: FileContext, chain: WholeChain, argument: Ts.Node, fact: TableFact): ColumnUse {
  const { links, isFinished } = chain;
  const found: NamedColumns = { file, reads: new Set(), writes: new Set(), labels: new Set(), isOpen: !isFinished };
  const inserts = hasLink(links, /^(?:insert|upsert|(?:insert|replace|merge)Into)$/);
  for (const link of links) {
    readClause(found, inserts && link.method === 'columns' ? { ...link, method: 'insert' } : link);
    for (const node of link.call.arguments) readQualified(found, node);
  }
  const qualifiers = qualifiersOf(file, argument, fact);
  const own = (names: Set<string>): string[] =>
    [...names].flatMap((name) => {
      const at = name.lastIndexOf('.');
      const isOwn = at < 0 ? !found.labels.has(name) : qualifiers.includes(name.slice(0, at));
      return isOwn ? name.slice(at + 1) : [];
    });
  const isWrite = fact.access === 'write';
  const reads = own(found.reads);
  const selects = links.some(
    ({ method, call }) =>
      (SELECTS.test(method) && call.arguments.length > 0) || /^(?:count|selectAll|updateTable|update)$/.test(method),
  );
  // A bare name may be any joined table's. A schema can tell which, and without one it is left out.
  const isAlone = !hasLink(links, JOINS) && !ts.isArrayLiteralExpression(argument);
  const isAmbiguous = !isAlone && [...found.reads].some((name) => !name.includes('.'));
  return {
    reads: [...new Set(reads)].filter((name) => name !== '*'),
    writes: isWrite ? own(found.writes) : undefined,
    isNarrow: (!found.isOpen && !reads.includes('*') && (isWrite ? !inserts : selects)) || undefined,
    undeclared: isAmbiguous ? undefined : 'possible',
  };
}

/** For the access that a clause makes to the table in `argument`. */
export function traitsOfClause(
  site: CallSite,
  argument: Ts.Node,
  fact: TableFact,
): Pick<TableFact, 'columns' | 'deletes'> {
  const chain = wholeChain(site);
  const table = uncast(argument);
  const deletes = fact.access === 'write' && hasLink(chain.links, /^(?:del|delete|deleteFrom|truncate)$/);
  const columns = usesDefinitions(chain.links, table)
    ? definedColumns(site.file, chain.links, table, fact.access)
    : namedColumns(site.file, chain, table, fact);
  return { columns, deletes: deletes || undefined };
}
