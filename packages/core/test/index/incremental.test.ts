import { cpSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const PATHS = ['a.ts', 'b.ts', 'b.js', 'b/index.ts', 'lib/a.ts', 'lib/index.ts', 'pkg/src/index.ts', 'x.test.ts'];
const specifier = fc.constantFrom('./a', './b', './lib', '../a', '../b', '@/a', '@/index', 'pkg');
const name = fc.constantFrom('one', 'two', 'Box');
const statement = fc
  .tuple(name, name, specifier, fc.nat(15))
  .map(
    ([own, other, from, shape]) =>
      [
        `export function ${own}() { return ${other}(); }`,
        `export function ${own}() { return new ${other}(); }`,
        `export class ${own} { save() { db.query('UPDATE ${other} SET x = 1'); } }`,
        `export class ${own} extends ${other} { save() { super.save(); } load() {} }`,
        `export interface ${own} { save(): void }`,
        `export const ${own} = { save() {}, load: ${other} };`,
        `import { ${own} } from '${from}';`,
        `import { ${other} as ${own} } from '${from}';`,
        `import ${own} from '${from}';`,
        `import { ${own} as got } from '${from}'; export function use(x: got) { got().save(); got.save(); x.load(); x[key](); }`,
        `import * as all from '${from}'; export const every = () => all[key];`,
        `export * from '${from}';`,
        `export { ${other} as ${own} } from '${from}';`,
        `export default ${own};`,
        `module.exports = require('${from}');`,
        `// a comment\n${own}();`,
      ][shape],
  );
const source = fc.array(statement, { maxLength: 5 }).map((lines) => lines.join('\n'));
const config = fc.constantFrom<Record<string, string | null>>(
  { 'tsconfig.json': '{ "extends": "./node_modules/base.json" }' },
  { 'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }' },
  { 'tsconfig.json': null },
  { 'node_modules/base.json': '{ "compilerOptions": { "paths": { "@/*": ["../*"] } } }' },
  { 'node_modules/base.json': null },
  { 'package.json': '{ "workspaces": ["pkg"] }', 'pkg/package.json': '{ "name": "pkg", "main": "dist/index.js" }' },
  { 'pkg/package.json': null },
  { 'cograph.json': '{ "ignore": ["b.ts"], "aliases": { "@": "b" }, "tests": ["lib/a.ts"] }' },
  { 'cograph.json': null },
  { '.gitignore': 'lib/' },
  { '.gitignore': null },
);
const path = fc.constantFrom(...PATHS);
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(path, source).map(([at, text]) => ({ write: { [at]: text } })) },
  {
    weight: 1,
    arbitrary: fc.tuple(path, fc.constantFrom(null, '\0\0\0\0\0')).map(([at, text]) => ({ write: { [at]: text } })),
  },
  { weight: 3, arbitrary: config.map((write) => ({ write })) },
  {
    weight: 1,
    arbitrary: fc
      .constantFrom(['a.ts', 'b.ts'], ['b.ts', 'b.js'], ['lib', 'b'], ['b', 'lib'])
      .map((rename) => ({ rename })),
  },
);

async function everything(project) {
  const graph = await project.graph();
  const { symbols, edges } = await project.index();
  const blasts = [];
  for (const file of graph.files) {
    const { dependents, tests, risk, unknowns } = await project.blast(file);
    blasts.push({
      dependents: dependents.map(({ path, depth, via }) => [path, depth, via]),
      tests,
      risk,
      unknowns,
      callers: await project.callers(file),
    });
  }
  return { graph, symbols, edges, blasts };
}

test('after any edits, renames, deletions and config changes the graph equals a fresh build', async () => {
  const start = fc.tuple(...PATHS.map(() => source));
  await fc.assert(
    fc.asyncProperty(start, fc.array(edit, { minLength: 3, maxLength: 7 }), async (sources, edits) => {
      const root = makeFolder(Object.fromEntries(PATHS.map((at, position) => [at, sources[position]])));
      const project = await openProject({ root });
      for (const { write, rename } of edits) {
        await project.graph();
        if (write) writeFiles(root, write);
        else if (existsSync(join(root, rename[0]))) {
          writeFiles(root, { [rename[1]]: null });
          renameSync(join(root, rename[0]), join(root, rename[1]));
        }
      }
      const copy = makeFolder();
      cpSync(root, copy, { recursive: true, filter: (from) => !from.endsWith('.cograph') });
      const fresh = await openProject({ root: copy });
      const [updated, built] = [await everything(project), await everything(fresh)];
      await Promise.all([project.close(), fresh.close()]);
      expect(updated).toEqual(built);
    }),
    { seed: seedOf(20261225), numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
});

test('only what changed is parsed, and linking stops where exports are the same', async () => {
  const root = makeFolder({
    'callee.ts': 'export function callee(): void {}',
    'caller.ts': "import { callee, later } from './callee'; export function caller() { callee(); later(); }",
    'other.ts': "import { callee } from './callee'; callee();",
  });
  const project = await openAt(root);
  const after = async (text) => {
    writeFiles(root, { 'callee.ts': text });
    const { changed, linked } = await project.index();
    return { changed, linked };
  };
  expect(await project.index()).toMatchObject({ changed: 3, linked: 3 });
  expect(await after('export function callee(): void {}')).toEqual({ changed: 0, linked: 0 });
  expect(await after('// note\nfunction own() {}\nexport function callee(): void { own(); }')).toEqual({
    changed: 1,
    linked: 1,
  });
  expect(await after('export function callee(): void {}\nexport function later() {}')).toEqual({
    changed: 1,
    linked: 2,
  });
  writeFiles(root, { 'other.ts': "\n\nimport { callee } from './callee'; callee();" });
  expect((await project.callers('callee')).callers).toContainEqual(
    expect.objectContaining({ path: 'other.ts', line: 3 }),
  );
  expect((await project.callers('later')).callers).toMatchObject([{ path: 'caller.ts', confidence: 'exact' }]);
});
