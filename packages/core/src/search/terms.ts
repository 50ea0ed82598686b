import { createWordMapper } from './word-mapper.js';

/** Raise this whenever a text's terms change: stored text indexes are rebuilt when it differs. */
export const TERMS_VERSION = 2;

/** The FTS5 tokenizer for columns filled by `termText`: it only has to split at spaces. */
export const TERMS_TOKENIZER = 'ascii';

const MAX_WORD_LENGTH = 80;
const MAX_QUERY_TERMS = 64;

// Anything past ASCII is taken in here and sorted out once per distinct word, which keeps the scan of code fast.
const WORD = /[\w\u0080-\uffff]+/g;
const ASCII_ONLY = /^\w*$/;
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]`, 'u');
const RUN = new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}_])+`, 'gu');
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+/gu;
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

export const STOP_WORDS = new Set(
  `a about an and are as at be been but by can could did do does for from had has have how i if in into is it its me my
  of on or our should so than that the their them then there these they this to us was we were what when where which
  who why will with would you your`.split(/\s+/),
);

function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[ßæœøłđı]/gi, (letter) => PLAIN_LETTERS[letter.toLowerCase()] ?? letter);
}

/** Lower case without accents, so that `Café` and `cafe` compare equal. */
export function fold(text: string): string {
  return (/[\u0080-\uffff]/.test(text) ? withoutAccents(text) : text).toLowerCase();
}

/** Joins an English word's inflections (`caches`, `cached`, `caching`), and leaves derivations apart. */
export function stem(word: string): string {
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word;
  let base = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<![su]|.{3}i)s$/, '');
  const verb = /^(.*[aeiouy].*?)(?:ing|(?<!e)ed)$/.exec(base)?.[1];
  if (verb && verb.length >= 3) base = verb.length > 3 ? verb.replace(/([^aeioulsfz])\1$/, '$1') : verb;
  return base.length > 3 ? base.replace(/e$/, '') : base;
}

/** The lower-case words of an identifier: `parseHTTPResponse` gives `parse`, `http`, `response`. */
export function identifierParts(identifier: string): string[] {
  return (identifier.match(PART) ?? []).map((part) => part.toLowerCase());
}

function identifierTerms(identifier: string): string[] {
  if (identifier.length > MAX_WORD_LENGTH) return [];
  const parts = identifierParts(identifier);
  // The whole has no separators, so `user_id`, `userId` and `userid` meet.
  return parts.length > 1 ? [stem(parts.join('')), ...parts.map(stem)] : parts.map(stem);
}

/** Scripts without spaces are indexed by character and by pair, and asked by pair where there is one. */
function unspacedTerms(run: string, forQuery: boolean): string[] {
  const characters = [...run];
  const pairs = characters.slice(1).map((character, index) => characters[index] + character);
  return forQuery && pairs.length > 0 ? pairs : characters.concat(pairs);
}

function wordTerms(word: string, forQuery: boolean): string[] {
  if (ASCII_ONLY.test(word)) return identifierTerms(word);
  const runs = withoutAccents(word).match(RUN) ?? [];
  return runs.flatMap((run) => (UNSPACED_RUN.test(run) ? unspacedTerms(run, forQuery) : identifierTerms(run)));
}

/** Names that differ only in their punctuation, which splitting into words would drop. */
const SIGNED_NAME = /(?<![\w.])(?:[cg]\+\+|[cfjq]#(?![a-z])|(?:asp|ado|vb)?\.net\b|objective-c\b)/gi;
const HAS_SIGN = /\+\+|#|\.net|-c\b/i;

/** `C++` is `cpp`, `C#` is `csharp`, and `ASP.NET` is `asp dotnet`. */
function spelled(name: string): string {
  const words = name
    .toLowerCase()
    .replace('++', 'pp')
    .replace('#', 'sharp')
    .replace('.net', ' dotnet')
    .replace('-c', ' objc');
  return ` ${words} `;
}

/** Writes `C++`, `C#`, `.NET` and the like as words, so that none of them is taken for `C` or `net`. */
export const spellOutSigns = (text: string): string =>
  HAS_SIGN.test(text) ? text.replace(SIGNED_NAME, spelled) : text;

let mapWords: ((text: string) => string) | undefined;

/** A text's terms, in order and with repeats, joined by spaces: what goes into an FTS5 column. */
export function termText(text: string): string {
  mapWords ??= createWordMapper((word) => wordTerms(word, false).join(' '));
  // Both spellings are kept, since code search splits its query into words first, and so asks for `C++` as `c`.
  return mapWords(HAS_SIGN.test(text) ? text.replace(SIGNED_NAME, (name) => name + spelled(name)) : text);
}

/** As `termText`, as a list. */
export function termsOf(text: string): string[] {
  const joined = termText(text);
  return joined ? joined.split(' ') : [];
}

/** A query's distinct terms. Filler words are dropped unless there is nothing else. */
export function queryTerms(query: string): string[] {
  const words = spellOutSigns(query).match(WORD) ?? [];
  const telling = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  const terms = (telling.length > 0 ? telling : words).flatMap((word) => wordTerms(word, true));
  return [...new Set(terms)].slice(0, MAX_QUERY_TERMS);
}

/** Any text as one FTS5 string, which can never be read as syntax. */
export function ftsString(text: string): string {
  return `"${text.replaceAll('"', '""').replaceAll('\0', ' ')}"`;
}

/** An FTS5 query for rows with any, or all, of the terms. With no terms it matches nothing. */
export function ftsQuery(terms: readonly string[], need: 'any' | 'all' = 'any'): string {
  return terms.length === 0 ? '""' : terms.map(ftsString).join(need === 'any' ? ' OR ' : ' AND ');
}
