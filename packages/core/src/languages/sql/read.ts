// From any text to the tables that it touches, if it is SQL.
import { isProse } from './prose.js';
import { readStatement, type SqlAccess } from './statement.js';
import { type Token, tokenize } from './tokens.js';

/** `certain`: a `.sql` file or an `sql` template, which may be a fragment. `expected`: it stands where a query would. */
export type SqlSetting = 'certain' | 'expected' | 'anywhere';

const SHORTEST = 'TRUNCATE t'.length;
const STATEMENT =
  /^[\s(\0]*(?:(?:select|insert|update|delete|with|replace|merge|upsert|create|alter|drop|rename|truncate|copy|explain|refresh)[\s*]|(?:begin|pragma|set|do|start)\b[^;]*;|--|\/\*)/i;
const FRAGMENT = /^[\s\0]*(?:(?:LEFT|RIGHT|INNER|FULL|CROSS|OUTER) )*JOIN\s|\(\s*SELECT\s/;

/** A parameter of MyBatis, or an expression of Spring's. */
const BOUND = /[:?]?#\{[^{}\0\n]{1,200}\}/g;
const HIBERNATE_SCHEMA = /\{h-(?:schema|catalog|domain)\}/g;

/** Rejects nearly every other string at its first letters. */
export function mayBeSql(text: string): boolean {
  return text.length >= SHORTEST && (STATEMENT.test(text) || FRAGMENT.test(text));
}

const opensRoutine = (key: string, before = ''): boolean =>
  key === 'declare' || ((key === 'function' || key === 'procedure') && /^(create|replace|alter)$/.test(before));

export function readTokens(tokens: readonly Token[], setting: SqlSetting): SqlAccess[] {
  const found: SqlAccess[] = [];
  const hasVariables = tokens.some(({ key }, at) => opensRoutine(key, tokens[at - 1]?.key));
  for (let start = 0, end = 0; start < tokens.length; start = ++end) {
    while (end < tokens.length && tokens[end]?.key !== ';') end++;
    const statement = tokens.slice(start, end);
    const accesses = readStatement(statement, hasVariables);
    const isEnded = end < tokens.length && setting === 'anywhere' && end === tokens.length - 1;
    if (accesses.length === 0) continue;
    if (setting !== 'certain' && isProse(statement, accesses, isEnded || setting === 'expected')) continue;
    for (const access of accesses) found.push(access);
  }
  return found;
}

export function readSql(text: string, setting: SqlSetting = 'anywhere'): SqlAccess[] {
  return setting === 'certain' || mayBeSql(text)
    ? readTokens(tokenize(text.replace(BOUND, '?').replace(HIBERNATE_SCHEMA, '')), setting)
    : [];
}
