// The strings that a value may be.

import { HOLE, type Traced, UNTRACED } from '../../model/traced.js';
import { functionsOf, isOpen, settle, type Tracing } from './settle.js';

/** Known text, and the values in between that are not known or not yet. */
export type Spelling = (string | Traced)[];

const MAX_SPELLINGS = 16;

/** All that a string's value depends on, and no more: text, and the parameters and fields that it is still waiting for. */
export function reduced(tracing: Tracing, written: Traced): Traced {
  const value = settle(tracing, written);
  switch (value.kind) {
    case 'text':
    case 'absent':
      return value;
    case 'join':
    case 'either':
    case 'first':
    case 'list':
      return { kind: value.kind, parts: value.parts.map((part) => reduced(tracing, part)) };
    case 'parameter':
      return { ...value, type: UNTRACED, fallback: reduced(tracing, value.fallback) };
    case 'this':
      return value;
    case 'member':
      return isOpen(value) ? { ...value, holder: reduced(tracing, value.holder), typed: UNTRACED } : UNTRACED;
    case 'symbol': {
      // A method that is read without being called is a getter.
      const [getter] = value.symbol.includes('.') ? functionsOf(tracing, value) : [];
      return getter ? reduced(tracing, getter.returns) : UNTRACED;
    }
    default:
      return UNTRACED;
  }
}

/** `value` has been `reduced`. */
export function spellingsOf(value: Traced): Spelling[] {
  switch (value.kind) {
    case 'text':
      return [[value.value]];
    case 'absent':
      return [];
    case 'either':
    case 'first':
    case 'list':
      return value.parts.flatMap(spellingsOf).slice(0, MAX_SPELLINGS * 4);
    case 'join':
      return value.parts.reduce<Spelling[]>(
        (heads, part) => {
          const own = spellingsOf(part);
          const tails = own.length === 0 ? [[]] : heads.length * own.length > MAX_SPELLINGS * 4 ? [[UNTRACED]] : own;
          return heads.flatMap((head) => tails.map((tail) => [...head, ...tail]));
        },
        [[]],
      );
    case 'parameter':
      return [[value], ...spellingsOf(value.fallback)];
    default:
      return [[value]];
  }
}

const HOLES = new RegExp(`${HOLE}+`, 'g');

export function textsOf(value: Traced): string[] {
  const texts = spellingsOf(value).map((parts) =>
    parts
      .map((part) => (typeof part === 'string' ? part : HOLE))
      .join('')
      .replace(HOLES, HOLE),
  );
  return [...new Set(texts)].slice(0, MAX_SPELLINGS);
}
