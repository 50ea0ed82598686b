// A table's columns as symbols, and the places that name one as `users.email`.

import { provide } from '../../languages/sql/note.js';
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { isFunctionValue, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { SymbolFact } from '../../model/facts.js';
import { TokenDigest } from '../../support/hash.js';
import { linksOf } from '../query-builders/chains.js';
import { DrizzleKey } from './models.js';

/** Blind to formatting, quotes and commas at the end. */
function digestOf(nodes: readonly Ts.Node[], leftOut?: ReadonlySet<Ts.Node>): TokenDigest {
  const digest = new TokenDigest();
  const visit = (node: Ts.Node): void => {
    if (leftOut?.has(node)) return;
    digest.mark(ts.isPrefixUnaryExpression(node) ? node.operator : node.kind);
    if (ts.isIdentifier(node) || ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node))
      digest.token(node.text);
    ts.forEachChild(node, visit);
    digest.mark(0);
  };
  nodes.forEach(visit);
  return digest;
}

function partsOf(argument: Ts.Node | undefined): readonly Ts.Node[] {
  const node = argument && uncast(isFunctionValue(argument) ? argument.body : argument);
  if (node && ts.isObjectLiteralExpression(node)) return node.properties;
  return node && ts.isArrayLiteralExpression(node) ? node.elements : [];
}

function names(node: Ts.Node, name: string): boolean {
  const access = memberAccess(node);
  return (
    (access?.name === name && ts.isIdentifier(access.receiver)) ||
    Boolean(ts.forEachChild(node, (child) => names(child, name)))
  );
}

/** A change to the column that a key refers to is one to that key, and not to all of its table. */
function moveKey(file: FileContext, column: SymbolFact, builder: Ts.Node): void {
  const callback = linksOf(builder).before.find(({ method }) => method === 'references')?.call.arguments[0];
  const target = callback && isFunctionValue(callback) ? valueOfNode(file, callback.body) : undefined;
  for (const reference of target ? file.facts.references : [])
    if (reference.from === column.parent && reference.target === target) reference.from = column.name;
}

/** The table keeps its fingerprint. Its `ownFingerprint` leaves out the columns, each of which takes its indexes along. */
function declareColumns(file: FileContext, table: SymbolFact, declaration: Ts.VariableDeclaration): void {
  const { root, before } = linksOf(declaration.initializer ?? declaration);
  const definition = [root, ...before.map(({ call }) => call)]
    .filter(ts.isCallExpression)
    .find((call) => call.arguments.length > 1);
  const indexes = partsOf(definition?.arguments[2]);
  const taken = new Set<Ts.Node>();
  for (const column of partsOf(definition?.arguments[1]).filter(ts.isPropertyAssignment)) {
    const key = nameText(column.name);
    const name = `${table.name}.${key}`;
    if (key === undefined || file.symbols.has(name)) continue;
    const own = [column.initializer, ...indexes.filter((index) => names(index, key))];
    const digest = digestOf([column.initializer]);
    const symbol: SymbolFact = {
      name,
      kind: 'property',
      parent: table.name,
      startLine: file.lineOf(column),
      endLine: file.lineAt(column.end),
      fingerprint: digest.toString(),
      ownFingerprint: digestOf(own).toString(),
      tokens: digest.count,
    };
    file.symbols.set(name, symbol);
    file.facts.symbols.push(symbol);
    moveKey(file, symbol, column.initializer);
    for (const node of [column, ...own]) taken.add(node);
  }
  // An index's `t.email` is a constraint. As a use of some `email` it would tie the whole table to that column.
  file.facts.references = file.facts.references.filter(
    ({ from, target }) =>
      from !== table.name || target[0] !== 'member' || !/^(?:parameter|unknown)$/.test(target[1][0]),
  );
  if (taken.size > 0) table.ownFingerprint = digestOf([declaration.parent.parent], taken).toString();
}

export function declareTables(file: FileContext): void {
  if (/casing:\s*['"]snake_case/.test(file.source.text)) provide(file.facts, DrizzleKey.snakeCase, '');
  for (const [node, symbol] of file.declared) {
    if (!symbol.table || !ts.isVariableDeclaration(node)) continue;
    provide(file.facts, DrizzleKey.tablesIn(file.path), `${symbol.name} ${symbol.table}`);
    declareColumns(file, symbol, node);
  }
}

const BUILDS_QUERIES = /drizzle|\b(?:eq|inArray|isNull|isNotNull|asc|desc)\(/;

/** A table, one of its columns, or its `relations(…)`. */
function isOfSchema(symbols: FileContext['symbols'], name: string): boolean {
  const { table, parent = '', value } = symbols.get(name) ?? {};
  const isRelations = value?.[0] === 'result' && value[1][0] === 'member' && value[1][2] === 'relations';
  return isRelations || Boolean(table ?? symbols.get(parent)?.table);
}

/** Only the linker knows which holders are tables, so each member of a declaration is offered. */
export function noteMentions({ facts, source, symbols }: FileContext): void {
  if (!facts.tables.some(({ table }) => 'definition' in table) && !BUILDS_QUERIES.test(source.text)) return;
  for (const { from, line, kind, target, typeOnly } of facts.references) {
    if (kind !== 'references' || typeOnly || target[0] !== 'member' || isOfSchema(symbols, from)) continue;
    const [, definition, name] = target;
    let root = definition;
    while (root[0] === 'member') root = root[1];
    if (definition[0] === 'module' || (root[0] !== 'module' && root[0] !== 'symbol')) continue;
    const columns = { reads: [name] };
    facts.tables.push({ from, line, access: 'read', table: { definition }, columns, tentative: true, isMention: true });
  }
}
