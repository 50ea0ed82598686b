// Tells SQL from English. "select a file from the list" fits SQL's grammar, so this goes by wording and punctuation.
import type { SqlAccess } from './statement.js';
import { RESERVED, type Token, wordSet } from './tokens.js';

const DETERMINERS = wordSet(`a an the your my our their his her its this that these those it them here there each every
  any some another which what one either both above below you me us`);

const SQL_WORDS =
  wordSet(`insert update delete replace ignore conflict nothing duplicate key ilike nulls first last at time
  zone interval skip locked nowait share top rows row next recursive materialized explain analyze true false collate over
  filter escape cascade restart identity truncate merge matched double precision begin commit transaction count`);

const AFTER_CREATED = /^(\(|as|like|using|partition|with|of|select)$/;
const ALTERATIONS = /^(add|drop|alter|rename|modify|change|set|enable|disable|owner|validate|attach|detach|force)$/;

const isPlainWord = (token: Token | undefined): boolean =>
  token?.kind === 'word' && !RESERVED.has(token.key) && !SQL_WORDS.has(token.key);

function endsAsSentence(tokens: readonly Token[]): boolean {
  const [before, last] = [tokens.at(-2), tokens.at(-1)];
  return /^[.!:…]$/.test(last?.key ?? '') || (last?.text === '?' && isPlainWord(before));
}

/** In a query at most two plain words stand together: a name and its alias. */
function hasRunOfWords(tokens: readonly Token[]): boolean {
  return tokens.some(
    (token, at) =>
      isPlainWord(token) &&
      isPlainWord(tokens[at + 1]) &&
      (isPlainWord(tokens[at + 2]) || (at === 1 && DETERMINERS.has(token.key))),
  );
}

/** Whether a statement that opens like this goes on as it must. */
function hasItsClauses(tokens: readonly Token[]): boolean {
  const keys = tokens.map(({ key }) => key);
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  switch (keys[0]) {
    case 'update':
      return (
        keys.includes('set') &&
        (keys.includes('=') || keys.at(-1) === 'set' || tokens[keys.indexOf('set') + 1]?.kind === 'computed')
      );
    case 'with':
      return keys.includes('as') && keys.includes('(');
    case 'create':
      return has(AFTER_CREATED) || keys.includes('on') || tokens.at(-1)?.kind === 'computed';
    case 'alter':
      return keys.slice(1).some((key) => ALTERATIONS.test(key)) || tokens.at(-1)?.kind === 'computed';
    default:
      return true;
  }
}

/** Punctuation that sentences lack. */
function hasOperators(tokens: readonly Token[]): boolean {
  return tokens.some(
    ({ key, text }, at) =>
      key === '=' ||
      (key === '*' && /^(select|\.|\(|distinct|returning)$/.test(tokens[at - 1]?.key ?? '')) ||
      (key === '(' && /^(values|in|exists|count|as)$/.test(tokens[at - 1]?.key ?? '')) ||
      /^\$\d/.test(text),
  );
}

function hasSqlHabits(tokens: readonly Token[]): boolean {
  const from = tokens.findIndex(({ key }) => key === 'from');
  return tokens.some(
    ({ key, kind }, at) =>
      /^(where|join|limit|exists|values|returning|id|cascade|add)$|_/.test(key) ||
      (key === 'by' && /^(order|group)$/.test(tokens[at - 1]?.key ?? '')) ||
      (key === ',' && at < from) ||
      (key === '(' && (at < from || /^(create|insert)$/.test(tokens[0]?.key ?? ''))) ||
      (key === 'set' && tokens[0]?.key === 'update') ||
      (key === 'select' && tokens[0]?.key === 'insert') ||
      (kind === 'quoted' && /^(from|table|into)$/.test(tokens[at - 1]?.key ?? '')),
  );
}

/** `expected` when the text stands where a query would, such as in a call of `query`. */
export function isProse(tokens: readonly Token[], accesses: readonly SqlAccess[], expected: boolean): boolean {
  const opening = tokens.find(({ kind }) => kind === 'word')?.text ?? '';
  const isEnglishName = ({ name = '', quoted }: SqlAccess): boolean =>
    !quoted && name !== 'a' && DETERMINERS.has(name.toLowerCase());
  if (accesses.some(isEnglishName) || endsAsSentence(tokens) || !hasItsClauses(tokens)) return true;
  const isDefinition = /^(create|alter|drop)$/i.test(opening) && tokens.length > 4;
  const isUpperCase = opening === opening.toUpperCase();
  if (isUpperCase && accesses.some(({ name = 'computed' }) => name !== name.toUpperCase())) return false;
  if (hasOperators(tokens)) return false;
  if (hasRunOfWords(tokens) && !(isDefinition && hasSqlHabits(tokens))) return true;
  if (expected) return false;
  const isSentenceCase = !isUpperCase && opening !== opening.toLowerCase();
  return isSentenceCase || !hasSqlHabits(tokens);
}
