// The text of a Prisma schema as blocks, fields and attributes.
import { plainName } from '../../model/tables.js';

export interface Row {
  line: number;
  tokens: string[];
}

export interface Block {
  keyword: string;
  name: string;
  startLine: number;
  endLine: number;
  /** The tokens of each line of its body. */
  rows: Row[];
}

export interface Field extends Row {
  name: string;
  type: string;
  isList: boolean;
  isOptional: boolean;
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*|\*\/|@{0,2}[\p{L}\p{M}\p{N}_]+|\S/gu;
const KEYWORD = /^(model|view|enum|type|datasource|generator)$/;
const WORD = /^[\p{L}_]/u;

export const SCALAR = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

export function readBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let inComment = false;
  const isCode = (token: string): boolean => {
    const wasInComment = inComment;
    inComment = inComment ? !token.endsWith('*/') : token === '/*';
    return !wasInComment && !inComment && !token.startsWith('//');
  };
  text.split('\n').forEach((row, at) => {
    const line = at + 1;
    let tokens = (row.match(TOKEN) ?? []).filter(isCode);
    const [keyword = '', name = '', brace] = tokens;
    if (brace === '{' && KEYWORD.test(keyword)) {
      open = { keyword, name, startLine: line, endLine: line, rows: [] };
      blocks.push(open);
      tokens = tokens.slice(3);
    }
    if (!open || tokens.length === 0) return;
    open.endLine = line;
    open.rows.push({ line, tokens });
    if (tokens.at(-1) === '}') open = undefined;
  });
  return blocks;
}

export const isSettings = ({ keyword }: Block): boolean => keyword === 'datasource' || keyword === 'generator';
export const isModel = ({ keyword }: Block): boolean => keyword === 'model' || keyword === 'view';

/** The first string in a few tokens after this one, as in `@map(name: "a")` and `output = "a"`. */
export function stringAfter(tokens: readonly string[], name: string): string | undefined {
  const at = tokens.indexOf(name);
  return (at < 0 ? [] : tokens.slice(at, at + 5)).find((token) => token.startsWith('"'))?.slice(1, -1);
}

export const settingOf = ({ rows }: Block, name: string): string | undefined =>
  stringAfter(
    rows.flatMap(({ tokens }) => tokens),
    name,
  );

export function tableOf(block: Block): string | undefined {
  if (!isModel(block)) return undefined;
  const schema = settingOf(block, '@@schema');
  return plainName(`${schema ? `${schema}.` : ''}${settingOf(block, '@@map') ?? block.name}`);
}

export function fieldsOf({ rows }: Block): Field[] {
  const fields = new Map<string, Field>();
  for (const row of rows) {
    const [name = '', type = '', mark] = row.tokens;
    if (WORD.test(name) && WORD.test(type) && !fields.has(name))
      fields.set(name, { ...row, name, type, isList: mark === '[', isOptional: mark === '?' });
  }
  return [...fields.values()];
}

/** Where the value of an argument such as `onDelete: Cascade` starts. */
export function argumentAt(tokens: readonly string[], name: string): number | undefined {
  const at = tokens.findIndex((token, index) => token === name && tokens[index + 1] === ':');
  return at < 0 ? undefined : at + 2;
}

/** `a` and `b` in the first list from here on: `[a(sort: Desc), b]`. */
function listFrom(tokens: readonly string[], start: number): string[] {
  const names: string[] = [];
  let depth = 0;
  for (const token of tokens.slice(tokens.indexOf('[', start) + 1)) {
    if (token === ']') break;
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth === 0 && WORD.test(token)) names.push(token);
  }
  return names;
}

/** The fields that hold a relation's key, on the side that has it. */
export function keysOf({ tokens }: Row): string[] {
  const at = tokens.includes('@relation') ? argumentAt(tokens, 'fields') : undefined;
  return at === undefined ? [] : listFrom(tokens, at);
}

/** The fields that a row such as `@@index([a, b])` names. */
export const indexedBy = ({ tokens }: Row): string[] =>
  /^@@(?:index|unique|id|fulltext)$/.test(tokens[0] ?? '') ? listFrom(tokens, 0) : [];

function relationName({ tokens }: Field): string | undefined {
  const start = tokens.indexOf('@relation');
  const token = start < 0 ? undefined : tokens[argumentAt(tokens, 'name') ?? start + 2];
  return token?.startsWith('"') ? token.slice(1, -1) : undefined;
}

/** The table that Prisma keeps by itself between two models that each have a list of the other. */
export function implicitTable(model: Block, field: Field, other: Block): string | undefined {
  if (!field.isList || keysOf(field).length > 0) return undefined;
  const name = relationName(field);
  const back = fieldsOf(other).find(
    (one) => one.type === model.name && one.tokens !== field.tokens && relationName(one) === name,
  );
  if (!back?.isList || keysOf(back).length > 0) return undefined;
  const [first, second] = model.name < other.name ? [model, other] : [other, model];
  const schema = settingOf(first, '@@schema');
  return plainName(`${schema ? `${schema}.` : ''}_${name ?? `${first.name}To${second.name}`}`);
}
