// The columns, indexes and constraints that a change of structure defines, each on its own.
import type { CascadeFact, ColumnUse } from '../../model/schema.js';
import { Cursor } from './cursor.js';
import { isColumn, isWord, spellingOf } from './names.js';
import { type Token, wordSet } from './tokens.js';

export interface Definition {
  tokens: readonly Token[];
  /** None if it is not understood, or names no column. */
  columns?: ColumnUse;
  cascade?: CascadeFact;
}

const CONSTRAINT = wordSet('constraint primary foreign unique check exclude fulltext spatial');
const FILLERS = wordSet('column if not exists');
const NO_COLUMN = wordSet(`constraint primary foreign check index key partition projection trigger period system ttl
  setting row`);

/** The items of a list that starts here, as far as the parenthesis that closes it. */
function itemsFrom(tokens: readonly Token[], start: number): Token[][] {
  const items: Token[][] = [[]];
  for (let at = start, depth = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    depth += /^[([]$/.test(token.key) ? 1 : /^[)\]]$/.test(token.key) ? -1 : 0;
    if (depth < 0) break;
    if (depth === 0 && token.key === ',') items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

const indexOfKey = (tokens: readonly Token[], pattern: RegExp): number =>
  tokens.findIndex(({ key }) => pattern.test(key));

/** Those in the lists and expressions of an index or a constraint, but for the other table's and the options. */
function constrained(tokens: readonly Token[]): string[] {
  const names = new Set<string>();
  for (let at = 0; at < tokens.length; at++) {
    const { key } = tokens[at] as Token;
    if (key === 'references') break;
    if (key === 'with' && tokens[at + 1]?.key === '(') while (at < tokens.length && tokens[at]?.key !== ')') at++;
    // MySQL indexes the start of a text as `KEY (title(20))`.
    const isPrefix =
      /^[(,]$/.test(tokens[at - 1]?.key ?? '') &&
      /^\d+$/.test(tokens[at + 2]?.text ?? '') &&
      tokens[at + 1]?.key === '(';
    if (isColumn(tokens, at) || (isPrefix && isWord(tokens[at]))) names.add(spellingOf(tokens[at] as Token));
  }
  return [...names];
}

function cascadeOf(tokens: readonly Token[], column: string | undefined): CascadeFact | undefined {
  const cursor = new Cursor(tokens);
  const parent = cursor.seek('references', tokens.length) ? cursor.name()?.name : undefined;
  if (!parent || !cursor.seek('delete', tokens.length)) return undefined;
  if (cursor.key() === 'cascade') return { parent, onDelete: 'delete', column };
  return cursor.key() === 'set' ? { parent, onDelete: 'write', column } : undefined;
}

/** `key` and `index` are also the names of columns, which a type follows. */
function isConstraint(tokens: readonly Token[]): boolean {
  const [first, second, third, fourth] = tokens;
  if (!/^(key|index)$/.test(first?.key ?? '')) return CONSTRAINT.has(first?.key ?? '');
  const isList = third?.key === '(' && isWord(fourth) && fourth.key !== 'max';
  return second?.key === '(' || third?.key === 'using' || isList || indexOfKey(tokens, /^granularity$/) > 0;
}

function readConstraint(tokens: readonly Token[]): Omit<Definition, 'tokens'> {
  const constrains = constrained(tokens);
  return constrains.length > 0 ? { columns: { constrains }, cascade: cascadeOf(tokens, constrains[0]) } : {};
}

function readColumn(tokens: readonly Token[]): Omit<Definition, 'tokens'> {
  const [first] = tokens;
  if (!first || first.key === 'like' || !(first.kind === 'word' || isWord(first))) return {};
  const name = spellingOf(first);
  const expression = tokens.findIndex(({ key }, at) => /^(check|as)$/.test(key) && tokens[at + 1]?.key === '(');
  const [check = []] = expression < 0 ? [] : itemsFrom(tokens, expression + 2);
  const constrains = new Set(constrained([tokens[expression + 1] as Token, ...check]));
  if (indexOfKey(tokens.slice(1), /^(primary|unique|references)$/) >= 0) constrains.add(name);
  return { columns: { writes: [name], constrains: [...constrains] }, cascade: cascadeOf(tokens, name) };
}

const readElement = (tokens: readonly Token[]): Omit<Definition, 'tokens'> =>
  isConstraint(tokens) ? readConstraint(tokens) : readColumn(tokens);

function readAlteration(tokens: readonly Token[]): Omit<Definition, 'tokens'> {
  const cursor = new Cursor(tokens);
  const verb = cursor.key();
  cursor.at++;
  const saysColumn = cursor.key() === 'column';
  cursor.skipAll(FILLERS);
  const rest = tokens.slice(cursor.at);
  const [first, second, third] = rest;
  if (verb === 'add' && !saysColumn && isConstraint(rest)) return readConstraint(rest);
  if (!isWord(first) || (!saysColumn && NO_COLUMN.has(first.key))) return {};
  const name = spellingOf(first);
  if (verb === 'add' || verb === 'modify') return readColumn(rest);
  if (verb === 'alter') return { columns: { writes: [name] } };
  if (verb === 'drop') return { columns: { drops: [name] } };
  const renamed = verb === 'change' ? second : verb === 'rename' && second?.key === 'to' ? third : undefined;
  if (!isWord(renamed)) return {};
  return { columns: { writes: [spellingOf(renamed)], drops: spellingOf(renamed) === name ? [] : [name] } };
}

// Each of these starts just after the table's name.

export function createdTable({ tokens, at }: Cursor): Definition[] {
  // ClickHouse has `ON CLUSTER name` here.
  const start = tokens[at + 1]?.key === 'cluster' ? at + 3 : at;
  if (tokens[start]?.key !== '(' || tokens[start + 1]?.key === 'select') return [];
  return itemsFrom(tokens, start + 1).map((item) => ({ tokens: item, ...readElement(item) }));
}

export const alteredTable = ({ tokens, at }: Cursor): Definition[] =>
  itemsFrom(tokens, tokens[at + 1]?.key === 'cluster' ? at + 3 : at).map((item) => ({
    tokens: item,
    ...readAlteration(item),
  }));

export const createdIndex = ({ tokens, at }: Cursor): Definition[] => [{ tokens, ...readConstraint(tokens.slice(at)) }];
