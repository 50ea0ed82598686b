import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { blastText, diffText } from '../../src/text/impact.js';

const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
const caller = (at) => [`use/u${at}.ts`, `import { f } from '../f';\nexport const u${at} = () => f();`];

test('dependents that do the same thing share a row, and each keeps its line', async () => {
  const project = await projectOf({ 'f.ts': 'export function f() {}', ...numbered(4, caller) });
  const text = blastText(await project.blast('f.ts#f'));
  expect(text.split('\n')[0]).toMatch(/^f\.ts#f: \w+ risk/);
  expect(text).toContain('use/u0.ts:2, use/u1.ts:2, use/u2.ts:2, use/u3.ts:2  each calls f.ts#f');
});

test('paging from a folded list goes on with the first dependent that it left out', async () => {
  const project = await projectOf({ 'f.ts': 'export function f() {}', ...numbered(70, caller) });
  const blast = await project.blast('f.ts#f');
  const first = blastText(blast);
  const offset = Number(/only="dependents", offset=(\d+)/.exec(first)?.[1]);
  const named = (text) => text.split('\n\n').find((section) => section.startsWith('Dependents'));
  const paths = (named(first) + named(blastText(blast, { only: 'dependents', offset }))).match(/use\/u\d+\.ts/g);
  expect(paths?.sort()).toEqual(blast.dependents.map(({ path }) => path).sort());
});

test('every changed file is shown, however many dependents want the room', async () => {
  const changed = (value) =>
    numbered(120, (at) => [`changed/file-number-${at}.ts`, `export const c = () => ${value};`]);
  const root = makeRepo({ 'f.ts': 'export function f() {}', ...numbered(200, caller), ...changed(1) });
  writeFiles(root, { 'f.ts': 'export function f() { return 1; }', ...changed(2) });
  const text = diffText(await (await openAt(root)).diff());
  for (const path of Object.keys(changed(2))) expect(text).toContain(`  ${path}: c`);
  expect(text).toContain('only="dependents"');
});
