// Small projects, edits to them, and all that can be asked of the result.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { writeFiles } from '#test/folders.js';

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
export const edit = fc.oneof(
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

export async function everything(project, isAsked = (_file: string) => true) {
  const graph = await project.graph();
  const { symbols, edges } = await project.index();
  const blasts = [];
  for (const file of graph.files.filter(isAsked)) {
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

export const startingFiles = fc
  .tuple(...PATHS.map(() => source))
  .map((sources) => Object.fromEntries(PATHS.map((at, position) => [at, sources[position]])));

export function applyEdit(root: string, { write, rename }) {
  if (write) writeFiles(root, write);
  else if (existsSync(join(root, rename[0]))) {
    writeFiles(root, { [rename[1]]: null });
    renameSync(join(root, rename[0]), join(root, rename[1]));
  }
}
