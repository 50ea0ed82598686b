import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { cographJson } from '#test/cli.js';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { importsOf } from '#test/graph.js';
import { openAt } from '#test/project.js';

const ALIASED = '{ "compilerOptions": { "paths": { "@a": ["./a.ts"] } } }';

function linkTo(target, root, path) {
  writeFiles(root, { [path]: null });
  symlinkSync(target, join(root, path));
}

describe.skipIf(process.platform === 'win32')('symlinks', () => {
  test.each([
    ['lib', false],
    ['lib/deep', false],
    ['lib', true],
  ])('nothing is read beyond a tracked folder %s that leads outside (watch: %s)', async (folder, watch) => {
    const root = makeRepo({ 'a.ts': 'export const a = 1;', 'lib/deep/b.ts': 'export function inner() {}' });
    const outside = makeFolder({ 'lib/deep/b.ts': 'export function inner() {}\nexport function hunter() {}' });
    const project = await openAt(root, { watch });
    const { id } = await project.memory.add({ content: 'Kept short', anchors: ['lib/deep/b.ts'] });
    const [found] = (await project.search('inner')).results;
    if (watch) await delay(300);
    linkTo(join(outside, folder), root, folder);

    expect((await project.graph()).files).toEqual(['a.ts']);
    expect((await project.search('hunter')).results).toEqual([]);
    await expect(project.expandChunk(found.id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const diff = await project.diff();
    expect(diff.changed).toContainEqual(expect.objectContaining({ path: 'lib/deep/b.ts', status: 'deleted' }));
    expect(JSON.stringify(diff)).not.toContain('hunter');
    expect((await project.memory.get(id)).status).toBe('missing');
  });

  test('a config is read through a link only as far as the repository, or the store of a package', async () => {
    const outside = makeFolder({ 'base.json': ALIASED.replace('./a.ts', '../a.ts') });
    const root = makeRepo({
      'a.ts': '',
      'b.ts': "import '@a';",
      'tsconfig.json': '{ "extends": "./config/base.json" }',
      'config/base.json': ALIASED.replace('./a.ts', '../a.ts'),
      'node_modules/.keep': '',
    });
    const project = await openAt(root);
    expect(await importsOf(project, 'b.ts')).toEqual(['a.ts']);
    renameSync(join(root, 'config'), join(root, 'shared'));
    linkTo('shared', root, 'config');
    expect(await importsOf(project, 'b.ts')).toEqual(['a.ts']);
    linkTo(outside, root, 'config');
    expect(await importsOf(project, 'b.ts')).toEqual([]);

    linkTo(makeFolder({ 'base.json': ALIASED }), root, 'node_modules/preset');
    writeFiles(root, { 'tsconfig.json': '{ "extends": "preset/base.json", "compilerOptions": { "baseUrl": "." } }' });
    expect(await importsOf(project, 'b.ts')).toEqual(['a.ts']);
  });

  test("a .cograph that leads to another project's does not bring in its memory", async () => {
    const other = await openAt(makeFolder({ 'a.ts': '' }));
    await other.memory.add({ content: 'Of the other project' });
    const root = makeRepo({ 'a.ts': '' });
    linkTo(join(other.root, '.cograph'), root, '.cograph');
    expect((await (await openAt(root)).memory.list()).memories).toEqual([]);
  });

  test('the page is not written through a link in .cograph', () => {
    const outside = join(makeFolder({ profile: 'kept' }), 'profile');
    const root = makeRepo({ 'a.ts': '', '.cograph/.gitignore': '*' });
    linkTo(outside, root, '.cograph/view.html');
    const { path } = cographJson(root, 'view', '--no-open');
    expect(readFileSync(path, 'utf8')).toContain('<html');
    expect(readFileSync(outside, 'utf8')).toBe('kept');
  });

  test('a cograph.json that leads outside is refused, and not quoted', async () => {
    const root = makeRepo({ 'a.ts': '' });
    linkTo(join(makeFolder({ 'other.json': '{ "hunter": 1 }' }), 'other.json'), root, 'cograph.json');
    const project = await openAt(root);
    const refusal = { code: 'INVALID_CONFIG', message: expect.stringContaining('it is a symlink') };
    await expect(project.index()).rejects.toMatchObject(refusal);
    await expect(project.diff()).rejects.toMatchObject(refusal);
  });
});
