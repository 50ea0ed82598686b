import type { FileRole } from '../file-roles.js';
import { type Address, addressesIn } from '../routes/match.js';
import { identifierParts, queryTerms, STOP_WORDS, stem, termsOf } from '../terms.js';
import { derivedForms, shortAndLongForms } from '../word-forms.js';
import { TERMS } from './weights.js';

/** One thing that a query asks for. */
export interface Concept {
  term: string;
  /** The word of the query that it came from. Absent for two neighbours joined, which no chunk is expected to have. */
  word?: string;
  weight: number;
  /** The terms that stand for it, each with what it counts for. */
  forms: Map<string, number>;
}

export interface Query {
  concepts: Concept[];
  /** Words that may name a symbol, as typed. */
  identifiers: string[];
  /** URLs, which may be a route's. */
  addresses: Address[];
  isOneWord: boolean;
  /** All its terms in order, as the index would have them. Empty for one word, or for a whole page. */
  phrase: string[];
  /** Whether a type or a constant may be what it is after. */
  wantsTypes: boolean;
  /** Kinds of file that it asks for by name. */
  roles: Set<FileRole>;
}

const MAX_CONCEPTS = 48;
const MAX_PHRASE_WORDS = 30;
const MAX_IDENTIFIERS = 16;
const WORD = /[\p{L}\p{N}\p{M}_$]+/gu;
const SLASHED_INITIALS = /\b([A-Z])\/([A-Z])\b/g;
const DOTTED_NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;

/** Words that frame a question about code, and are rarely its subject. */
const VAGUE = new Set(
  `handle work implement implementation use code logic happen define definition function method class internal support
  helper find show need want make get via through between during after before without given based object operation
  utility not no any all each several some other onto over inside within only also just`
    .split(/\s+/)
    .map(stem),
);

const ASKS_FOR: [FileRole, RegExp][] = [
  ['test', /\b(tests?|tested|testing|specs?|fixtures?|mocks?)\b/i],
  ['example', /\b(examples?|samples?|demos?|benchmarks?|stories)\b/i],
  ['prose', /\b(docs|documentation|documented|readme|guide|changelog|licen[cs]e)\b/i],
  ['legacy', /\b(legacy|deprecated|compat\w*|vendor\w*|migrations?)\b/i],
  ['data', /\b(ya?ml|toml|workflows?|translations?|manifest)\b|\.json\b/i],
];

const ABOUT_TYPES =
  /\b(types?|interfaces?|traits?|options|props|shapes?|definitions?|protocols?|constants?|defaults?)\b/i;

export function conceptOf(term: string, word: string, weight: number, hasForms: boolean): Concept {
  const forms = new Map<string, number>();
  if (hasForms) {
    for (const form of derivedForms(term)) forms.set(form, TERMS.derived);
    for (const form of shortAndLongForms(term)) forms.set(form, TERMS.shortForm);
  }
  return { term, word, weight, forms: forms.set(term, 1) };
}

function conceptsOf(words: string[]): Concept[] {
  const isTelling = (word: string): boolean => !STOP_WORDS.has(word.toLowerCase());
  const concepts = new Map<string, Concept>();
  const add = (concept: Concept): void => {
    const known = concepts.get(concept.term);
    if (known ? known.weight < concept.weight : concepts.size < MAX_CONCEPTS) concepts.set(concept.term, concept);
  };
  for (const word of new Set(words.some(isTelling) ? words.filter(isTelling) : words)) {
    if (concepts.size === MAX_CONCEPTS) break;
    const isCompound = identifierParts(word).length > 1;
    queryTerms(word).forEach((term, at) => {
      const isPart = isCompound && at > 0;
      add(
        conceptOf(term, word, isPart ? TERMS.identifierPart : VAGUE.has(term) ? TERMS.vague : 1, isPart || !isCompound),
      );
    });
  }
  words.forEach((word, at) => {
    const next = words[at + 1];
    if (!next || !isTelling(word) || !/^[a-z]+$/i.test(word + next)) return;
    const term = stem((word + next).toLowerCase());
    if (!concepts.has(term)) add({ term, weight: TERMS.joinedPair, forms: new Map([[term, 1]]) });
  });
  return [...concepts.values()];
}

export const wordsIn = (text: string): string[] => text.replace(SLASHED_INITIALS, '$1$2').match(WORD) ?? [];

const namesIn = (text: string): string[] => [...new Set(text.match(DOTTED_NAME) ?? [])];

/** The words that may name a symbol: those that look like code, or all of them. */
export function identifiersIn(text: string, takesAll: boolean): string[] {
  // A capital that only opens a sentence says nothing.
  const inSentence = new Set(text.match(/(?<![.!?*-] |\n|^)(?<![\w$])[A-Z][a-z][\w$]*/g));
  const looksLikeCode = (name: string): boolean =>
    /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[_.:#$]/.test(name) ||
    inSentence.has(name) ||
    text.includes(`${name}(`) ||
    text.includes(`\`${name}`);
  return namesIn(text)
    .filter((name) => takesAll || looksLikeCode(name))
    .map((name) => name.replace(/::|#/g, '.'));
}

export function parseQuery(text: string): Query {
  const isOneWord = namesIn(text).length === 1;
  const words = wordsIn(text);
  return {
    concepts: conceptsOf(words),
    phrase: words.length > 1 && words.length <= MAX_PHRASE_WORDS ? termsOf(text) : [],
    identifiers: identifiersIn(text, isOneWord).slice(0, MAX_IDENTIFIERS),
    addresses: addressesIn(text).slice(0, MAX_IDENTIFIERS),
    isOneWord,
    wantsTypes: isOneWord || ABOUT_TYPES.test(text),
    roles: new Set(ASKS_FOR.filter(([, words]) => words.test(text)).map(([role]) => role)),
  };
}
