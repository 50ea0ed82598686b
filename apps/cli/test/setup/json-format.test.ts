import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { JSON_FORMAT } from '../../src/editors/json-format.js';

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' /* note */ ', ' // note\n', '\n// note, "x"\n');
const value = fc.constantFrom('1.0', '"http://x"', '{ "a":[ 1 ] }', '[]');

/** A JSONC object of one to four members, with comments and odd spacing anywhere. */
const configs = fc
  .tuple(fc.array(fc.tuple(gap, value, gap), { minLength: 1, maxLength: 4 }), fc.boolean(), gap)
  .map(([members, trailingComma, end]) => {
    const written = members.map(([before, text, after], at) => `${before}"k${at}": ${text}${after}`);
    return `{${written.join(',')}${trailingComma ? ',' : ''}${end}}`;
  });

const notesIn = (text: string) => text.match(/note/g)?.length ?? 0;

test('adding a member and removing it gives back the same bytes', () => {
  fc.assert(
    fc.property(configs, (text) => {
      const before = JSON_FORMAT.parse(text);
      const added = JSON_FORMAT.edit(text, { ...before, ours: { args: ['a'] } });
      expect(JSON_FORMAT.parse(added)).toEqual({ ...before, ours: { args: ['a'] } });
      expect(JSON_FORMAT.edit(added, before)).toBe(text);
    }),
    { seed: seedOf(8), numRuns: 500 },
  );
});

test('removing any member keeps the others and every comment', () => {
  fc.assert(
    fc.property(configs, fc.nat(3), (text, at) => {
      const { [`k${at}`]: _removed, ...rest } = JSON_FORMAT.parse(text);
      const edited = JSON_FORMAT.edit(text, rest);
      expect(JSON_FORMAT.parse(edited)).toEqual(rest);
      expect(notesIn(edited)).toBe(notesIn(text));
    }),
    { seed: seedOf(8), numRuns: 500 },
  );
});
