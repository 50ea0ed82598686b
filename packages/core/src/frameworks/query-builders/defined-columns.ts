// The columns of a chain whose tables are definitions, as Drizzle's are. It names a column as `users.email`, which is
// noted wherever it stands. What is left to tell is what the chain writes, and whether it takes whole rows.
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { literalText, memberAccess, uncast } from '../../languages/typescript/extract/syntax.js';
import type { ColumnUse } from '../../model/schema.js';
import type { TableFact } from '../../model/tables.js';
import { hasLink, type Link } from './chains.js';
import { contentsOf, keysIn, valueAt } from './entries.js';

const SQL_WORD =
  /^(?:and|or|not|is|null|in|as|asc|desc|distinct|case|when|then|else|end|true|false|i?like|between|int|integer|text|interval)$/i;

export function usesDefinitions(links: readonly Link[], table: Ts.Node): boolean {
  if (!ts.isIdentifier(table) && !memberAccess(table)) return false;
  return links.some(({ method, call: { arguments: given } }, at) => {
    const [first] = given;
    if (/^(?:insert|update|delete|\$count)$/.test(method)) return first !== undefined && uncast(first) === table;
    const namesNone = (node: Ts.Node): boolean =>
      ts.isObjectLiteralExpression(node) &&
      !node.properties.some((one) => ts.isPropertyAssignment(one) && literalText(one.initializer) !== undefined);
    const isSelect = /^select(?:Distinct(?:On)?)?$/.test(method) && links[at + 1]?.method === 'from';
    return isSelect && (!first || namesNone(given.at(-1) as Ts.Node));
  });
}

/** Whether SQL in a template may name a column by itself. */
function hasBareName(node: Ts.Node): boolean | undefined {
  if (!ts.isTemplateLiteralToken(node)) return ts.forEachChild(node, hasBareName);
  const words = node.text.replace(/'[^']*'/g, '').match(/\b[a-z_]\w*\b(?!\s*\()/gi) ?? [];
  return words.some((word) => !SQL_WORD.test(word));
}

function takesRow(file: FileContext, selection: Ts.Node | undefined, table: Ts.Node, depth = 0): boolean {
  const { entries, isOpen } = contentsOf(file, selection);
  const isWhole = (value: Ts.Node): boolean =>
    ts.isObjectLiteralExpression(value)
      ? depth > 1 || takesRow(file, value, table, depth + 1)
      : value.getText(file.source) === table.getText(file.source);
  return !selection || isOpen || entries.some(({ value }) => isWhole(value));
}

export function definedColumns(
  file: FileContext,
  links: readonly Link[],
  table: Ts.Node,
  access: TableFact['access'],
): ColumnUse {
  const written = links.flatMap(({ method, call: { arguments: given } }) => {
    if (/^(?:values|set)$/.test(method)) return given[0];
    return /^on(?:ConflictDo|DuplicateKey)Update$/.test(method) ? valueAt(contentsOf(file, given[0]), 'set') : [];
  });
  const contents = contentsOf(file, ...written);
  const isWhole = links.some(({ method, call }) => {
    const selects = /^(?:select|selectDistinct|selectDistinctOn|returning)$/.test(method);
    return (selects && takesRow(file, call.arguments.at(-1), table)) || call.arguments.some(hasBareName);
  });
  return {
    writes: access === 'write' ? [...new Set(keysIn(contents))] : undefined,
    isNarrow: (!isWhole && !contents.isOpen && !hasLink(links, /^insert$/)) || undefined,
  };
}
