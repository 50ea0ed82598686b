import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Files, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';
import { chainOf, manifest } from './support.js';

const NAMES = ['a', 'b', 'c'] as const;
const FUNCTIONS = 9;
const homeOf = (at: number) => NAMES[at % NAMES.length] as (typeof NAMES)[number];

function filesOf(name: string, calls: [number, number][]): Files {
  const own = Array.from({ length: FUNCTIONS }, (_, at) => at).filter((at) => homeOf(at) === name);
  const sourceOf = (at: number) => {
    const callees = [...new Set(calls.flatMap(([from, to]) => (from === at && to !== at ? to : [])))];
    const imports = callees.map((to) => `import { f${to} } from '${homeOf(to) === name ? `./f${to}` : homeOf(to)}';\n`);
    return `${imports.join('')}export function f${at}() { ${callees.map((to) => `f${to}();`).join(' ')} }\n`;
  };
  return {
    'package.json': manifest({ name, main: 'index.ts' }),
    'index.ts': own.map((at) => `export * from './f${at}';\n`).join(''),
    ...Object.fromEntries(own.map((at) => [`f${at}.ts`, sourceOf(at)])),
  };
}

test('whatever calls cross a ring of links, a change reaches just the functions that lead to it', async () => {
  const projects = await chainOf({ a: filesOf('a', []), b: filesOf('b', []), c: filesOf('c', []) });
  await projects.c.link(projects.a.root);
  const position = fc.nat(FUNCTIONS - 1);
  const property = fc.asyncProperty(
    fc.array(fc.tuple(position, position), { minLength: 6, maxLength: 14 }),
    position,
    async (calls, target) => {
      for (const name of NAMES) writeFiles(projects[name].root, filesOf(name, calls));
      const expected = new Set([target]);
      for (const callee of expected) for (const [from, to] of calls) if (to === callee) expected.add(from);
      const { dependents, elsewhere } = await projects[homeOf(target)].blast(`f${target}.ts#f${target}`);
      const reached = [...dependents, ...elsewhere].flatMap(
        ({ path }) => /^f(\d)/.exec(path)?.slice(1).map(Number) ?? [],
      );
      expect(new Set([target, ...reached])).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: seedOf(21), numRuns: 20 });
});
