import { cpSync } from 'node:fs';
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { applyEdit, edit, everything, startingFiles } from './random-edits.js';

test('after any edits, renames, deletions and config changes the graph equals a fresh build', async () => {
  await fc.assert(
    fc.asyncProperty(startingFiles, fc.array(edit, { minLength: 3, maxLength: 7 }), async (files, edits) => {
      const root = makeFolder(files);
      const project = await openProject({ root });
      for (const one of edits) {
        await project.graph();
        applyEdit(root, one);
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
