// From the words on the screen, through their translation keys, to the code that shows them.
import { touchedFiles } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { getOrCreate } from '../../support/collections.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import { pathFacts } from '../rank/paths.js';
import type { TextMatch } from '../rank/text-match.js';
import type { Sources } from '../sources.js';
import { fold, termsOf } from '../terms.js';
import { isDefaultCatalog, readCatalog } from './catalogs.js';
import { type Marks, type Places, raise } from './marks.js';
import { holdersOf, quotedIn } from './quotes.js';

/** A message's longest stretch without a placeholder, as `plainly` writes it. */
interface Shown {
  key: string;
  text: string;
  words: number;
}

/** Of the catalogs in other languages, only those with most of the query's words are read. */
const CATALOGS_READ = { default: 20, other: 2 };
const MAX_MESSAGES = 20;
/** Several screens may show one message, and any of them is a lead. */
const MAX_USERS = 10;
/** Fewer words count only between quotation marks, since any sentence may have them. */
const MIN_WORDS = 3;
const CONCLUSIVE_WORDS = 5;
const PLACEHOLDER = /\{+[^{}]*\}+|<[^<>]*>|%(?:\(\w+\)|\d+\$)?[sd]/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Words between single spaces, so that one text is in another only by whole words. */
const plainly = (text: string): string =>
  ` ${fold(text)
    .replace(UNSPACED, ' $& ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

const longestPiece = (text: string): string =>
  text.split(PLACEHOLDER).reduce((best, piece) => (piece.length > best.length ? piece : best));

/** By file id. */
const CATALOGS: Derived<Map<number, Shown[]>> = {
  build: () => new Map(),
  update(known, delta) {
    for (const id of touchedFiles(delta)) known.delete(id);
    return known;
  },
};

function shownIn(snapshot: Snapshot, sources: Sources, { entry }: CorpusFile): Shown[] {
  const known = snapshot.get(CATALOGS);
  const lines = known.has(entry.id) ? [] : sources(entry);
  if (!lines) return [];
  return getOrCreate(known, entry.id, () =>
    readCatalog(entry.path, lines.join('\n')).map(({ key, text: written }) => {
      const text = plainly(longestPiece(written));
      // Two characters of a script without spaces make about a word.
      return { key, text, words: text.trim().split(' ').length - (text.match(UNSPACED)?.length ?? 0) / 2 };
    }),
  );
}

function catalogsFor(snapshot: Snapshot, { files }: TextMatch): CorpusFile[] {
  const scoreOf = ({ index }: CorpusFile): number => files.text[index] as number;
  const all = corpusOf(snapshot)
    .files.filter(({ entry }) => pathFacts(snapshot, entry).isCatalog)
    .sort((a, b) => scoreOf(b) - scoreOf(a));
  return [
    ...all.filter(({ entry }) => isDefaultCatalog(entry.path)).slice(0, CATALOGS_READ.default),
    ...all.filter(({ entry }) => !isDefaultCatalog(entry.path)).slice(0, CATALOGS_READ.other),
  ];
}

/** Code may leave out the start of a key: a language, or a namespace that it names once. */
function usersOf(snapshot: Snapshot, places: Places, key: string): Marks {
  const parts = /\s/.test(key) ? [longestPiece(key)] : key.split('.');
  for (let from = 0; from < parts.length; from++) {
    const terms = termsOf(parts.slice(from).join('.'));
    const users = from === 0 || terms.length > 1 ? holdersOf(snapshot, places, terms, MAX_USERS) : undefined;
    if (users?.size) return users;
  }
  return new Map();
}

/** By chunk, from 0 to 1. */
export function markScreenWords(
  snapshot: Snapshot,
  places: Places,
  sources: Sources,
  text: string,
  match: TextMatch,
): Marks {
  const marks: Marks = new Map();
  const catalogs = catalogsFor(snapshot, match);
  if (catalogs.length === 0) return marks;
  const whole = plainly(text);
  const quoted = new Set(text.split('\n').flatMap(quotedIn).map(plainly));
  const strengthOf = (shown: Shown): number => {
    const isApart = quoted.has(shown.text) || (shown.text === whole && shown.words > 1);
    if (isApart) return shown.words > 1 ? 1 : 0.5;
    return shown.words >= MIN_WORDS && whole.includes(shown.text)
      ? Math.min(1, shown.words / CONCLUSIVE_WORDS) ** 2
      : 0;
  };
  const found = catalogs
    .flatMap((file) => shownIn(snapshot, sources, file).filter((shown) => strengthOf(shown) > 0))
    .sort((a, b) => b.words - a.words);
  for (const shown of found.slice(0, MAX_MESSAGES)) {
    for (const [chunk, share] of usersOf(snapshot, places, shown.key)) raise(marks, chunk, share * strengthOf(shown));
  }
  return marks;
}
