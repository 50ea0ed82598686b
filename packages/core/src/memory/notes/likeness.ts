// Whether two texts about the same code say nearly the same, or opposite things. It goes by their words alone.
import type { SimilarMemory } from '../../api/types/notes.js';
import { fold, STOP_WORDS, stem } from '../../search/terms.js';
import { sentencesOf } from '../documents/prose.js';
import { jaccard } from '../knowledge/similarity.js';

export type Likeness = Pick<SimilarMemory, 'relation' | 'similarity'>;

const NEGATION = /^(?:not|no|never|cannot|without|avoid|nor|forbidden)$/;
const EMPHASIS = /^(?:always|must|only|also|all|any|every|ever|longer|please)$/;
const OPPOSITES =
  `before after,true false,sync async,synchronous asynchronous,enabled disabled,allow deny,accept reject,
  include exclude,inclusive exclusive,required optional,safe unsafe,first last,up down,ascending descending,public private,
  mutable immutable,client server,min max`
    .split(',')
    .map((pair) => pair.trim().split(' ').map(stem));

/** The share of the shorter text's telling words that the other must have. A clash needs fewer to be worth a look. */
const ENOUGH = { repeat: 0.65, clash: 0.5, sameFrame: 0.5 };
const MAX_SENTENCES = 20;

interface Claim {
  /** Every word, but for the names of the code. */
  frame: Set<string>;
  telling: Set<string>;
  numbers: Set<string>;
  isNegated: boolean;
}

function claimOf(text: string, subjects: ReadonlySet<string>): Claim {
  const tokens = fold(text.replace(/n['’]t\b/gi, ' not')).match(/[\p{L}\p{N}_]+(?:[./][\p{L}\p{N}_]+)*/gu) ?? [];
  const words = tokens.filter((word) => !subjects.has(word) && !subjects.has(word.split(/[/.]/).at(-1) ?? ''));
  const isTelling = (word: string): boolean =>
    !STOP_WORDS.has(word) && !NEGATION.test(word) && !EMPHASIS.test(word) && !/^\d/.test(word);
  return {
    frame: new Set(words.map(stem)),
    telling: new Set(words.filter(isTelling).map(stem)),
    numbers: new Set(words.flatMap((word) => /^\d[\d.]*/.exec(word)?.[0] ?? [])),
    isNegated: words.some((word) => NEGATION.test(word)),
  };
}

const lacking = (a: Set<string>, b: Set<string>): string[] => [...a].filter((word) => !b.has(word));

function compare(a: Claim, b: Claim): Likeness | undefined {
  const [onlyA, onlyB] = [lacking(a.telling, b.telling), lacking(b.telling, a.telling)];
  const shared = a.telling.size - onlyA.length;
  const frame = jaccard(a.frame, b.frame);
  // One word in common is chance, unless there is little else.
  const isChance = shared === 0 || (shared === 1 && Math.max(onlyA.length, onlyB.length) > 1);
  const overlap = isChance ? 0 : shared / Math.min(a.telling.size, b.telling.size);
  const isSameFrame = frame >= ENOUGH.sameFrame;
  // "is in cents" and "is in euros": the same sentence around another value.
  const isSwap = isSameFrame && onlyA.length === 1 && onlyB.length === 1;
  const clashes =
    a.isNegated !== b.isNegated ||
    (lacking(a.numbers, b.numbers).length > 0 && lacking(b.numbers, a.numbers).length > 0) ||
    OPPOSITES.some((pair) => pair.some((word) => onlyA.includes(word)) && pair.some((word) => onlyB.includes(word)));
  const similarity = Math.max(frame, jaccard(a.telling, b.telling));
  if (isSwap || (clashes && (isSameFrame || overlap >= ENOUGH.clash))) return { relation: 'contradicts', similarity };
  return overlap >= ENOUGH.repeat ? { relation: 'repeats', similarity } : undefined;
}

/** `names` are those of the code that both are about. They are left out, since any two notes on it share them. */
export function likenessOf(a: string, b: string, names: readonly string[]): Likeness | undefined {
  const subjects = new Set(names.map(fold));
  const claimsOf = (text: string): Claim[] =>
    [...new Set([text, ...sentencesOf(text).slice(0, MAX_SENTENCES)])].map((part) => claimOf(part, subjects));
  const others = claimsOf(b);
  const found = claimsOf(a).flatMap((claim) => others.flatMap((other) => compare(claim, other) ?? []));
  return found.sort((one, other) => other.similarity - one.similarity)[0];
}
