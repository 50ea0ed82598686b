import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { extractFacts } from '../../src/frameworks/registry.js';
import { SAMPLES } from './samples.js';

test.each(Object.entries(SAMPLES))('%s gives sound facts with any part of it cut out', async (path, sample) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(sample.length), fc.nat(40), async (start, length) => {
      const facts = await extractFacts(path, sample.slice(0, start) + sample.slice(start + length));
      const names = facts?.symbols.map(({ name }) => name) ?? [];
      expect(new Set(names).size).toBe(names.length);
      for (const { parent } of facts?.symbols ?? []) if (parent) expect(names).toContain(parent);
      for (const { from } of facts?.references ?? []) if (from) expect(names).toContain(from);
    }),
    { seed: seedOf(20261225), numRuns: Number(process.env.PROPERTY_RUNS ?? 300) },
  );
});
