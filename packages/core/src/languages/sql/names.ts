// Tells the names of columns from the keywords, functions, types and aliases around them, by what stands next to each.
import { HOLE } from '../../model/traced.js';
import { RESERVED, type Token, wordSet } from './tokens.js';

/** An expression begins after one of these. A word anywhere else is an alias, or a keyword of some dialect. */
const BEFORE_OPERAND =
  wordSet(`( [ , = < > + - * / % | & ^ ~ ! @ select distinct all where prewhere and or not on by set when then else case
  having qualify returning between like ilike regexp rlike match in from zone binary`);
const CONSTANTS =
  wordSet(`true false unknown current_timestamp current_date current_time localtime localtimestamp current_user
  session_user current_schema sysdate systimestamp rownum rowid ctid unbounded both leading trailing ilike regexp rlike
  similar glob distinctrow sql_calc_found_rows sql_no_cache insert update delete matched`);
/** Each is a column's name too, unless a value follows it. */
const PREFIXES = wordSet('interval array top binary current rows range groups prior next variadic');
const TAKES_UNIT = /^(extract|date_?(add|diff|part|name|sub)|timestamp_?(add|diff))$/;
const UNITS = /^(\w*(year|month|week|day|hour|minute|second)s?|epoch|quarter|(iso)?dow|doy|date|century|timezone)$/;
const BEFORE_VALUE = wordSet('= < > $ + - limit offset like ilike between interval then else zone');

const isOperand = (token: Token | undefined): boolean =>
  token !== undefined && token.kind !== 'mark' && !RESERVED.has(token.key);

export const isWord = (token: Token | undefined): token is Token & { kind: 'word' | 'quoted' } =>
  token?.kind === 'quoted' ? /^[^.]+$/.test(token.text) : token?.kind === 'word' && !RESERVED.has(token.key);

/** `TOP 5 a` and `DISTINCT ON (a) b`. */
function followsPreamble(tokens: readonly Token[], at: number): boolean {
  if (tokens[at - 2]?.key === 'top' && tokens[at - 1]?.kind !== 'mark' && tokens[at - 1]?.kind !== 'word') return true;
  if (tokens[at - 1]?.key !== ')') return false;
  for (let back = at - 1, depth = 0; back >= Math.max(0, at - 60); back--) {
    const { key } = tokens[back] as Token;
    depth += key === ')' ? 1 : key === '(' ? -1 : 0;
    if (depth === 0) return tokens[back - 1]?.key === 'top' || tokens[back - 2]?.key === 'distinct';
  }
  return false;
}

/** Whether the word here, which has no qualifier, is a column. */
export function isColumn(tokens: readonly Token[], at: number): boolean {
  const [token, next] = [tokens[at], tokens[at + 1]];
  const key = (ahead: number): string => tokens[at + ahead]?.key ?? '';
  if (!isWord(token) || CONSTANTS.has(token.key) || key(1) === '(' || key(1) === '.') return false;
  // `DATE '2020-01-01'`, and an argument's name in `days => 3`.
  if (next?.kind === 'literal' || (key(1) === '=' && key(2) === '>')) return false;
  if (PREFIXES.has(token.key) && (isOperand(next) || /^(\[|between)$/.test(key(1)))) return false;
  if (key(-1) === '(' && TAKES_UNIT.test(key(-2)) && UNITS.test(token.key)) return false;
  return BEFORE_OPERAND.has(key(-1)) || (key(-1) === 'update' && key(-2) === 'key') || followsPreamble(tokens, at);
}

/** Whether an interpolated part may hold more of the statement, and not just a value. */
export function mayHoldNames(tokens: readonly Token[], at: number): boolean {
  const { kind, text } = tokens[at] as Token;
  if (kind !== 'computed' || !(text.includes(HOLE) || /^(\?\?|%[svI]|\$?\{)/.test(text))) return false;
  const before = tokens[at - 1]?.key ?? '';
  return !BEFORE_VALUE.has(before) && !(before === '(' && /^(in|any)$/.test(tokens[at - 2]?.key ?? ''));
}

export function isStar(tokens: readonly Token[], at: number): boolean {
  const key = (ahead: number): string => tokens[at + ahead]?.key ?? '';
  if (key(0) !== '*' || key(-1) === '.' || (key(-1) === 'select' && key(-3) === 'exists')) return false;
  return /^(select|distinct|all|returning|,)$/.test(key(-1)) || /^(from|,)$/.test(key(1));
}

/** A bare name in capitals is the same as in lower case. */
export const spellingOf = ({ kind, text }: Token): string =>
  kind === 'word' && text === text.toUpperCase() ? text.toLowerCase() : text;
