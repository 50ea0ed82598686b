// The columns that a chain names in strings and keys, as Knex's and Kysely's do.
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { isFunctionValue, literalText, uncast } from '../../languages/typescript/extract/syntax.js';
import { hasLink, type Link, lastName, linksAfter, linksOf } from './chains.js';
import { contentsOf, keysIn } from './entries.js';
import { openedTable, tableOfOpeningCall } from './opening-call.js';

/** Names are as they are written, with any table or alias in front. */
export interface NamedColumns {
  file: FileContext;
  reads: Set<string>;
  writes: Set<string>;
  /** The names that the query gives to its results. */
  labels: Set<string>;
  /** It may name others. */
  isOpen: boolean;
}

export const SELECTS = /^(?:select|columns?|first|pluck|returning|distinct|(?:count|sum|avg)(?:Distinct)?|min|max)$/;
export const JOINS = /^(?:join|\w+Join(?:Lateral)?)$/;
const TAKES_LIST = /^(?:groupBy|distinctOn|partitionBy|onConflict|ref|coalesce)$/;
const TAKES_TWO = /^(?:(?:and|or)?(?:[wW]here|[oO]n|[hH]aving)(?:Ref|Column))$/;
const TAKES_ONE = /^(?:(?:and|or)?(?:[wW]here|[oO]n|[hH]aving)(?:[A-Z]\w*)?|orderBy|filterWhere|when|between|eb)$/;
const WRITES = /^(?:insert|update|upsert|values|set|merge|doUpdateSet|onDuplicateKeyUpdate|increment|decrement)$/;
const NAMES_NONE =
  /^(?:from|into|table|selectFrom|insertInto|updateTable|deleteFrom|withSchema|limit|offset|as|execute\w*|then|catch|del|delete|truncate|transacting|for(?:Update|Share)|skipLocked|timeout|ignore|doNothing|and|or|not|exists|countAll|val|lit|\$castTo|\$narrowType|\$if)$/;
const OPERATOR = /^(?:[=!<>~@&|]+|(?:not )?(?:in|i?like)|is(?: not)?)$/i;

/** A string, or a template with each hole as it is written: `Tables.users.id` for `${Tables.users}.id`. */
export function spelling(file: FileContext, node: Ts.Node): string | undefined {
  if (!ts.isTemplateExpression(node)) return literalText(node);
  const parts = node.templateSpans.map(({ expression, literal }) => expression.getText(file.source) + literal.text);
  return node.head.text === '' && /^\.\w/.test(node.templateSpans.at(-1)?.literal.text ?? '')
    ? parts.join('')
    : undefined;
}

function addName(found: NamedColumns, names: Set<string>, text: string): void {
  const [, name, label] = /^\s*([\p{L}\p{N}_.*]+)(?:\s+(?:as\s+(\w+)|asc|desc))?\s*$/iu.exec(text) ?? [];
  if (name === undefined) found.isOpen = true;
  else names.add(name);
  if (label && label !== name) found.labels.add(label);
}

/** `side` says whether an object has the columns as its keys, as in `where`, or as its values, as in `select`. */
function addArgument(found: NamedColumns, names: Set<string>, written: Ts.Node, side: 'keys' | 'values'): void {
  const node = uncast(written);
  const text = spelling(found.file, node);
  if (text !== undefined) addName(found, names, text);
  else if (ts.isArrayLiteralExpression(node)) for (const item of node.elements) addArgument(found, names, item, side);
  else if (
    !isFunctionValue(node) &&
    !(ts.isCallExpression(node) && lastName(node) !== 'map' && names === found.reads)
  ) {
    const contents = contentsOf(found.file, node);
    const values = contents.entries.filter(({ key }) => key !== 'order' && key !== 'nulls').map(({ value }) => value);
    const inner = side === 'keys' ? { texts: keysIn(contents), isOpen: false } : contentsOf(found.file, ...values);
    for (const one of [...contents.texts, ...inner.texts]) addName(found, names, one);
    found.isOpen ||= contents.isOpen || inner.isOpen;
    return;
  } else readNested(found, node);
}

function isSubquery(file: FileContext, call: Ts.CallExpression): boolean {
  const { root, before } = linksOf(call);
  const after = linksAfter(call);
  const opens = openedTable(file, call, after) ?? (root === call ? tableOfOpeningCall(file, call, after) : undefined);
  return opens !== undefined || hasLink([...before, ...after], /^(?:selectFrom|from)$/);
}

/** Code inside an argument. A subquery has its own reader, and names this query's columns only with their table. */
function readNested(found: NamedColumns, node: Ts.Node): void {
  if (!ts.isCallExpression(node)) ts.forEachChild(node, (child) => readNested(found, child));
  else if (!isSubquery(found.file, node)) {
    const isComparison = OPERATOR.test(literalText(node.arguments[1]) ?? '') && ts.isIdentifier(node.expression);
    readClause(found, { method: isComparison ? 'where' : lastName(node.expression), call: node });
    readNested(found, node.expression);
  }
}

export function readClause(found: NamedColumns, { method, call }: Link): void {
  const { reads, writes } = found;
  const all = [...call.arguments];
  const [first] = all;
  const compared = all.filter((argument) => !OPERATOR.test(literalText(argument) ?? ''));
  // Knex's `on('a', 'b')` compares two columns, and Kysely's `on('a', '=', 'b')` a column with a value.
  const takesTwo = TAKES_TWO.test(method) || (/^(?:on|andOn|orOn)$/.test(method) && all.length === 2);
  const add = (names: Set<string>, nodes: readonly Ts.Node[], side: 'keys' | 'values'): void => {
    for (const node of nodes) addArgument(found, names, node, side);
  };
  if (method.endsWith('Raw')) found.isOpen = true;
  else if (/^(?:count|countDistinct)$/.test(method) && literalText(first)?.startsWith('*')) return;
  else if (SELECTS.test(method) || TAKES_LIST.test(method) || takesTwo) add(reads, compared, 'values');
  else if (JOINS.test(method)) add(reads, compared.slice(1), 'values');
  else if (WRITES.test(method)) add(writes, all.slice(0, 1), 'keys');
  else if (TAKES_ONE.test(method)) add(reads, all.slice(0, 1), method === 'orderBy' ? 'values' : 'keys');
  else if (/^(?:selectAll|returningAll)$/.test(method))
    for (const table of first ? contentsOf(found.file, first).texts : ['']) reads.add(table ? `${table}.*` : '*');
  else if (!NAMES_NONE.test(method)) found.isOpen = true;
  else if (/^(?:and|or|not|\$if)$/.test(method)) for (const node of all) readNested(found, node);
  if (method === 'as') found.labels.add(literalText(first) ?? '');
}

/** Subqueries and raw SQL name a column of the query around them as `users.id`. */
export function readQualified(found: NamedColumns, node: Ts.Node): void {
  found.isOpen ||= ts.isTaggedTemplateExpression(node) || (ts.isCallExpression(node) && lastName(node) === 'raw');
  if (!ts.isStringLiteralLike(node) && !ts.isTemplateLiteralToken(node))
    ts.forEachChild(node, (child) => readQualified(found, child));
  else for (const [name] of node.text.replaceAll('"', '').matchAll(/(?<![\w@./-])\w+\.\w+/g)) found.reads.add(name);
}
