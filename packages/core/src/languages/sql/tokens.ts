// SQL of any common dialect as tokens, in one pass whatever the input.

import { HOLE } from '../../model/traced.js';

export interface Token {
  /** `computed` is a name with an interpolated part, or a placeholder. */
  kind: 'word' | 'quoted' | 'computed' | 'literal' | 'mark';
  /** Without its quotes. */
  text: string;
  /** A word in lower case, or a mark. Empty for the rest, so that they are never taken for keywords. */
  key: string;
  /** Line feeds before it. */
  line: number;
  /** Holes before it. */
  holes: number;
}

const SPACE = /\s+/y;
const LINE_COMMENT = /(?:--|# )[^\r\n]*/y;
const WORD = /[\p{L}\p{M}\p{N}_\0][\p{L}\p{M}\p{N}_\0]*(?:\$(?![\w]*\$)[\p{L}\p{M}\p{N}_]*)?/uy;
const PLACEHOLDER =
  /\?\??|\$\d+|(?<!:):\w+|[@#]{1,2}\w+|%(?:\(\w{1,80}\))?[sdvIL]\b|\{\{[^{}]{0,200}\}\}|\$?\{[\w.]{0,80}\}/y;
const BRACKETED = /(?<![\w\])])\[[\p{L}_\0][\p{L}\p{M}\p{N}_ \0-]{0,127}\]/uy;
const DOLLAR_QUOTE = /\$(?:[a-z_]\w{0,62})?\$/iy;

/** Dialects disagree on whether a backslash escapes a quote, so what follows the quote decides. */
function endOfQuote(text: string, start: number, limit: number): number {
  const quote = text[start] as string;
  for (let at = start + 1; at < limit; at++) {
    const next = text[at + 1];
    if (text[at] === '\\' && (next === '\\' || (next === quote && /[^\s),;|]/.test(text[at + 2] ?? ' ')))) at++;
    else if (text[at] === quote && next === quote) at++;
    else if (text[at] === quote) return at + 1;
  }
  return limit;
}

function endOfComment(text: string, start: number): number {
  const close = text.indexOf('*/', start + 2);
  return close < 0 ? text.length : close + 2;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let [at, line, holes] = [0, 0, 0];
  /** Inside `$$ … $$`, which may be a function's body or mere text: no quote or comment reaches past its end. */
  let limit = text.length;
  const endOf = (pattern: RegExp): number => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : 0;
  };
  const skipTo = (end: number): void => {
    for (; at < end; at++) {
      if (text[at] === '\n') line++;
      else if (text[at] === HOLE) holes++;
    }
  };
  const take = (kind: Token['kind'], end: number, content = text.slice(at, end)): void => {
    const isComputed = kind !== 'literal' && content.includes(HOLE);
    const key = !isComputed && (kind === 'word' || kind === 'mark') ? content.toLowerCase() : '';
    tokens.push({ kind: isComputed ? 'computed' : kind, text: content, key, line, holes });
    skipTo(end);
  };
  const takeIf = (kind: Token['kind'], pattern: RegExp): boolean => {
    const end = endOf(pattern);
    if (end) take(kind, end, kind === 'quoted' ? text.slice(at + 1, end - 1) : undefined);
    return end > 0;
  };
  const takeDollarQuote = (end: number): void => {
    if (at >= limit) limit = text.length;
    else if (limit === text.length) {
      const close = text.indexOf(text.slice(at, end), end);
      limit = close < 0 ? text.length - 1 : close;
    }
    take('mark', end, ';');
  };

  while (at < text.length) {
    if (at > limit) limit = text.length;
    const char = text[at] as string;
    const blank = endOf(SPACE) || Math.min(endOf(LINE_COMMENT), limit);
    if (blank > at) skipTo(blank);
    else if (text.startsWith('/*', at)) skipTo(endOfComment(text, at));
    else if (char === "'" || char === '"' || char === '`') {
      const end = Math.max(endOfQuote(text, at, limit), at + 1);
      take(char === "'" ? 'literal' : 'quoted', end, text.slice(at + 1, end - 1));
    } else if (char === '$' && endOf(DOLLAR_QUOTE)) takeDollarQuote(endOf(DOLLAR_QUOTE));
    else if (!takeIf(char >= '0' && char <= '9' ? 'literal' : 'word', WORD)) {
      if (!takeIf('computed', PLACEHOLDER) && !takeIf('quoted', BRACKETED)) take('mark', at + 1);
    }
  }
  return tokens;
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that are never the bare name of a table or an alias. */
export const RESERVED =
  wordSet(`all and as asc between by case cross desc distinct do else end except exists fetch for force
  from full group having if in inner intersect into is join lateral left like limit natural not null of offset on only or
  order outer output overriding partition returning right select set straight_join table then to union use using values
  when where window with default`);
