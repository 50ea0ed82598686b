// SQL in string literals, templates, and strings joined from several of them.
import { mayBeSql, noteAccess } from '../../languages/sql/note.js';
import { readSql, type SqlSetting } from '../../languages/sql/read.js';
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { memberAccess } from '../../languages/typescript/extract/syntax.js';
import { HOLE } from '../../model/traced.js';
import { factsOfTable } from './arguments.js';
import { isCommonTable, isNamedAsDatabase, lastName } from './chains.js';

type Text = Ts.StringLiteralLike | Ts.TemplateExpression;

const SQL_TAG = /^(?:sql|\$(?:query|execute)Raw\w*)$/i;
const TAKES_FRAGMENT = /^(?:(?:join|from|where|andWhere|orWhere|having|orderBy)Raw|\$(?:query|execute)RawUnsafe)$/;
const TAKES_QUERY =
  /query|sql|^(?:exec\w*|prepare|run|all|get|each|raw|unsafe|one|oneOrNone|many|manyOrNone|none|any)$/i;
/** Text that is shown or compared, never run. */
const TAKES_WORDS = /^(?:it|test|describe|log|debug|info|warn|error|t|to[A-Z]\w*|\w*Error)$/;
const HOLDS_QUERY = /sql|query|stmt|statement/i;

const isText = (node: Ts.Node): node is Text => ts.isStringLiteralLike(node) || ts.isTemplateExpression(node);
const isSum = (node: Ts.Node): node is Ts.BinaryExpression =>
  ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.PlusToken;

function termsOf(sum: Ts.Node): Ts.Node[] {
  const terms: Ts.Node[] = [];
  let left = sum;
  for (; isSum(left); left = left.left) terms.push(left.right);
  return [left, ...terms.reverse()];
}

/** The whole string that a text is part of. Undefined unless it is the first text there, so that it is read once. */
function wholeOf(node: Text): { whole: Ts.Node; terms: readonly Ts.Node[]; glue: string } | undefined {
  const { parent } = node;
  if (ts.isArrayLiteralExpression(parent) && memberAccess(parent.parent)?.name === 'join') {
    const separator = (parent.parent.parent as Partial<Ts.CallExpression>).arguments?.[0];
    const glue = separator && ts.isStringLiteralLike(separator) ? separator.text.replaceAll('\n', '\r') : ',';
    return parent.elements.find(isText) === node
      ? { whole: parent.parent.parent, terms: parent.elements, glue }
      : undefined;
  }
  if (!isSum(parent)) return { whole: node, terms: [node], glue: '' };
  if (parent.right === node) {
    let left: Ts.Node = parent.left;
    for (; isSum(left); left = left.left) if (isText(left.right)) return undefined;
    if (isText(left)) return undefined;
  }
  let whole: Ts.Node = parent;
  while (isSum(whole.parent)) whole = whole.parent;
  return { whole, terms: termsOf(whole), glue: '' };
}

/** With a line feed only where the source has one. */
function contentOf(part: Ts.LiteralLikeNode): string {
  if (part.kind === Kind.StringLiteral) return part.text.replaceAll('\n', '\r');
  const { rawText } = part as Ts.TemplateLiteralLikeNode;
  return rawText?.includes('\\n') ? rawText.replaceAll('\\n', '\r').replace(/\\(?=`)/g, '') : part.text;
}

function assemble(
  file: FileContext,
  terms: readonly Ts.Node[],
  glue: string,
  firstLine: number,
): { text: string; holes: Ts.Node[] } {
  const holes: Ts.Node[] = [];
  let text = '';
  let line = firstLine;
  const append = (node: Ts.Node, content: string): void => {
    for (const start = file.lineOf(node); line < start; line++) text += '\n';
    text += content;
    line += content.split('\n').length - 1;
  };
  const appendText = (part: Ts.LiteralLikeNode): void => append(part, contentOf(part).replaceAll(HOLE, ' '));
  const appendHole = (node: Ts.Node): void => {
    holes.push(node);
    append(node, HOLE);
  };
  for (const term of terms) {
    if (ts.isStringLiteralLike(term)) appendText(term);
    else if (!ts.isTemplateExpression(term)) appendHole(term);
    else {
      appendText(term.head);
      for (const { expression, literal } of term.templateSpans) {
        appendHole(expression);
        appendText(literal);
      }
    }
    text += glue;
  }
  return { text, holes };
}

/** Undefined where a string is certainly not run. */
function settingOf(whole: Ts.Node): SqlSetting | undefined {
  const { parent } = whole;
  if (ts.isTaggedTemplateExpression(parent)) return SQL_TAG.test(lastName(parent.tag)) ? 'certain' : 'anywhere';
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    const name = lastName(parent.expression);
    const receiver = name === 'raw' ? memberAccess(parent.expression)?.receiver : undefined;
    const isFragment = TAKES_FRAGMENT.test(name) || (receiver && isNamedAsDatabase(receiver));
    if (isFragment && parent.arguments?.[0] === whole) return 'certain';
    return TAKES_WORDS.test(name) ? undefined : TAKES_QUERY.test(name) ? 'expected' : 'anywhere';
  }
  const holder = ts.isBinaryExpression(parent) ? parent.left : (parent as Ts.NamedDeclaration).name;
  return holder && holder !== whole && HOLDS_QUERY.test(lastName(holder)) ? 'expected' : 'anywhere';
}

const CLAUSE = /^\s*(?:from|(?:(?:left|right|inner|full|cross|outer)\s+)*join)\s/i;

/** `sql += ' FROM users'` */
function continuesQuery(whole: Ts.Node, opening: string): boolean {
  const { parent } = whole;
  const isAppended = ts.isBinaryExpression(parent) && parent.operatorToken.kind === Kind.PlusEqualsToken;
  return isAppended && CLAUSE.test(opening) && HOLDS_QUERY.test(lastName(parent.left));
}

export function noteText(file: FileContext, node: Text, from: string): void {
  const isPlain = node.kind !== Kind.TemplateExpression;
  const opening = isPlain ? node.text : node.head.text;
  const context = node.parent.kind;
  const mayBePart = context === Kind.BinaryExpression || context === Kind.ArrayLiteralExpression;
  if (isPlain && !mayBePart && !/\s/.test(opening)) return;
  const found = wholeOf(node);
  if (!found) return;
  const { whole, terms, glue } = found;
  const setting = continuesQuery(whole, opening) ? 'certain' : settingOf(whole);
  const outline = terms.length > 1 || !isPlain ? outlineOf(terms, glue) : opening;
  if (!setting || (setting !== 'certain' && !mayBeSql(outline))) return;
  const line = file.lineOf(whole);
  const { text, holes } = assemble(file, terms, glue, line);
  for (const access of readSql(text, setting)) {
    const hole = holes[access.hole ?? -1];
    if (hole) {
      const { verb, columns, deletes, cascade } = access;
      for (const fact of factsOfTable({ file, from, line: line + access.line, verb }, hole))
        Object.assign(fact, { columns, deletes, cascade });
    } else if (!access.name || !isCommonTable(file, whole, access.name)) noteAccess(file.facts, { from, line }, access);
  }
}

/** As `assemble`, without the cost of finding lines. */
function outlineOf(terms: readonly Ts.Node[], glue: string): string {
  const textOf = (term: Ts.Node): string => {
    if (!ts.isTemplateExpression(term)) return ts.isStringLiteralLike(term) ? term.text : HOLE;
    return [term.head, ...term.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join(HOLE);
  };
  return terms.map(textOf).join(glue);
}
