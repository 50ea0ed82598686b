import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { createWordMapper } from '../../src/search/word-mapper.js';

const replace = (word) => (word.length % 3 === 0 ? '' : `${word.toUpperCase()}·${word.length}`);
const plainly = (text) => (text.match(/[\w\u0080-\uffff]+/g) ?? []).map(replace).filter(Boolean).join(' ');

test('it gives what mapping each word plainly gives, also once its store has filled up', () => {
  const mapWords = createWordMapper(replace);
  const piece = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom(' ', 'a', 'ab_1', 'é'.repeat(200), '\0'));
  const property = fc.property(fc.array(piece), (pieces) => mapWords(pieces.join('')) === plainly(pieces.join('')));
  fc.assert(property, { seed: seedOf(6), numRuns: 300 });
  const many = Array.from({ length: 80_000 }, (_, at) => `distinct_word_${at % 70_000}`).join(' ');
  expect(mapWords(many) === plainly(many)).toBe(true);
});
