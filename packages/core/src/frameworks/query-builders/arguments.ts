// From the expression that stands where a table is expected to the table.
import { noteComputedTable, noteTable, noteTableBy } from '../../languages/sql/note.js';
import type { SqlVerb } from '../../languages/sql/statement.js';
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { findDeclaration } from '../../languages/typescript/extract/scopes.js';
import { isFunctionValue, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import { definedTable } from '../../languages/typescript/hooks.js';
import type { CodePlace } from '../../model/sites.js';
import type { TableFact } from '../../model/tables.js';
import { HOLE } from '../../model/traced.js';
import { hasLink, initializerOf, lastName, linksOf } from './chains.js';
import { passedValue } from './variables.js';

export interface TableUse extends CodePlace {
  file: FileContext;
  verb: SqlVerb;
  /** The call only looks like a query, so that a table that cannot be told is no gap. */
  tentative?: boolean;
  /** A string is no table here. */
  definitionsOnly?: boolean;
  schema?: string;
  /** Whether a name means a common table expression. */
  isTemporary?(name: string): boolean;
}

const MAX_HOPS = 8;
const NAME_WITH_ALIAS = /^\s*([\p{L}_][\p{L}\p{M}\p{N}_$.-]*)(?:\s+(?:as\s+)?[\w\0]+)?\s*$/iu;
/** Calls that give their first argument another form. */
const WRAPPER = /^(?:alias|aliasedTable|identifier|id|table|ref|raw|sql|escapeId|escapeIdentifier|unsafe)$/;
const SUBQUERY = /^(?:as|select\w*|from|union\w*)$/;

function membersOf(file: FileContext, holder: Ts.Node): readonly Ts.NamedDeclaration[] {
  if (holder.kind === Kind.ThisKeyword) return ts.findAncestor(holder, ts.isClassLike)?.members ?? [];
  const declaration = ts.isIdentifier(holder) ? findDeclaration(file, holder.text, holder, 'value') : undefined;
  if (declaration && (ts.isEnumDeclaration(declaration) || ts.isClassDeclaration(declaration)))
    return declaration.members;
  const given = initializerOf(file, holder);
  return given && ts.isObjectLiteralExpression(given) ? given.properties : [];
}

/** What a constant, an enum's member or a field of this file was given. */
function localValue(file: FileContext, node: Ts.Node): Ts.Node | undefined {
  const access = memberAccess(node);
  if (!access) return initializerOf(file, node);
  const member = membersOf(file, access.receiver).find(({ name }) => nameText(name) === access.name);
  return (member as Partial<Ts.PropertyAssignment> | undefined)?.initializer;
}

function noteName(use: TableUse, text: string): void {
  const name = use.definitionsOnly ? undefined : NAME_WITH_ALIAS.exec(text)?.[1];
  if (name && !use.isTemporary?.(name))
    noteTable(use.file.facts, use, use.schema ? `${use.schema}.${name}` : name, use.verb);
}

function noteComputed({ file, line, verb, tentative }: TableUse): void {
  if (!tentative) noteComputedTable(file.facts, line, verb);
}

function noteTemplate(use: TableUse, { head, templateSpans: [first] }: Ts.TemplateExpression, hops: number): void {
  if (first && head.text === '' && /^(?:$|\s)/.test(first.literal.text)) noteTableArgument(use, first.expression, hops);
  else if (/\S\s/.test(head.text)) noteName(use, head.text + HOLE);
  else noteComputed(use);
}

function noteCalled(use: TableUse, call: Ts.CallExpression, hops: number): void {
  const [first] = call.arguments;
  const defined = definedTable(use.file, call);
  const { root, before } = linksOf(call);
  if (defined) noteTable(use.file.facts, use, defined, use.verb);
  else if (first && WRAPPER.test(lastName(call.expression))) noteTableArgument(use, first, hops);
  // A subquery's own tables are recorded where it is written.
  else if (!hasLink(before, SUBQUERY) && !(before.length > 0 && ts.isCallExpression(root))) noteComputed(use);
}

function partsOf(node: Ts.Node): readonly Ts.Node[] | undefined {
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  // Knex's `{ alias: 'table' }`.
  if (ts.isObjectLiteralExpression(node))
    return node.properties.filter(ts.isPropertyAssignment).map(({ initializer }) => initializer);
  return isFunctionValue(node) || ts.isTaggedTemplateExpression(node) ? [] : undefined;
}

function noteTableArgument(use: TableUse, argument: Ts.Node, hops = 0): void {
  const { file } = use;
  const node = uncast(argument);
  const parts = partsOf(node);
  if (hops > MAX_HOPS) noteComputed(use);
  else if (parts && use.definitionsOnly && !ts.isConditionalExpression(node)) return;
  else if (parts) for (const part of parts) noteTableArgument(use, part, hops + (hops > 0 ? MAX_HOPS / 2 : 1));
  else if (ts.isStringLiteralLike(node)) noteName(use, node.text);
  else if (ts.isTemplateExpression(node)) noteTemplate(use, node, hops + 1);
  else if (ts.isCallExpression(node)) noteCalled(use, node, hops + 1);
  else {
    const given = localValue(file, node);
    const definition = given ? undefined : valueOfNode(file, node);
    const passed = given || use.tentative || use.definitionsOnly || use.schema ? undefined : passedValue(file, node);
    if (given) noteTableArgument(use, given, hops + 1);
    else if (passed) noteTableBy(file.facts, use, { passed }, use.verb);
    else if (definition?.[0] === 'symbol' || definition?.[0] === 'member')
      noteTableBy(file.facts, use, { definition }, use.verb, use.tentative);
    else noteComputed(use);
  }
}

/** Records an access to each table that the argument may be, and returns those for more to be said of them. */
export function factsOfTable(use: TableUse, argument: Ts.Node): TableFact[] {
  const { tables } = use.file.facts;
  const known = tables.length;
  noteTableArgument(use, argument);
  return tables.slice(known);
}
