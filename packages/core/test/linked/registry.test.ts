import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { stateFolder } from '@cograph/core/internal';
import { expect, test } from 'vitest';
import { git, makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';

const linksAt = async (root: string) => (await openAt(root)).links();
const foldersAt = async (root: string) => (await linksAt(root)).map(({ repository }) => repository);

function addWorktree(root: string) {
  const folder = join(makeFolder(), 'fix');
  git(root, 'worktree', 'add', '-q', '--detach', folder);
  return folder;
}

test('a link holds both ways, is written into neither repository, and goes on both sides', async () => {
  const [api, web] = [makeRepo({ 'a.ts': '' }), makeRepo({ 'b.ts': '' })];
  const project = await openAt(api);
  expect(await project.link(relative(api, web))).toEqual({ repository: web, sharesDatabase: false });
  await project.link(web);
  expect(await project.links()).toEqual([{ repository: web, sharesDatabase: false }]);
  expect(await foldersAt(web)).toEqual([api]);
  expect([git(api, 'status', '--short', '--ignored'), git(web, 'status', '--short', '--ignored')]).toEqual(['', '']);
  await (await openAt(web)).unlink(api);
  expect(await project.links()).toEqual([]);
});

test('that two share a database stays until it is set again, from either side', async () => {
  const [api, web] = [makeFolder(), makeFolder()];
  await (await openAt(api)).link(web, { sharesDatabase: true });
  expect(await (await openAt(web)).link(api)).toEqual({ repository: api, sharesDatabase: true });
  await (await openAt(web)).link(api, { sharesDatabase: false });
  expect(await linksAt(api)).toEqual([{ repository: web, sharesDatabase: false }]);
});

test('what cannot be linked or unlinked is refused with the reason', async () => {
  const root = makeRepo({ 'src/a.ts': '' });
  const project = await openAt(root);
  await expect(project.link('../nowhere')).rejects.toThrow('../nowhere is not a folder');
  await expect(project.link('src/a.ts')).rejects.toThrow('is not a folder');
  await expect(project.link(' ')).rejects.toMatchObject({ code: 'INVALID_INPUT' });
  await expect(project.link('.')).rejects.toThrow('is this project');
  await expect(project.link(addWorktree(root))).rejects.toThrow('or a worktree of it');
  await expect(project.link('src')).rejects.toThrow('lies inside the other');
  await expect(project.link('..')).rejects.toThrow('lies inside the other');
  await expect(project.unlink(makeFolder())).rejects.toThrow('is not linked');
  expect(await project.links()).toEqual([]);
});

test('a folder that has gone is listed with what to do, and can be unlinked', async () => {
  const top = makeFolder({ 'api/a.ts': '', 'my web/b.ts': '' });
  const project = await openAt(join(top, 'api'));
  symlinkSync(join(top, 'my web'), join(top, 'alias'));
  await project.link('../alias');
  renameSync(join(top, 'my web'), join(top, 'moved'));
  expect(await project.links()).toEqual([
    {
      repository: join(top, 'my web'),
      sharesDatabase: false,
      problem: expect.stringContaining('cograph unlink "../my web"'),
    },
  ]);
  await project.unlink('../my web');
  expect(await project.links()).toEqual([]);
});

test('a worktree has its repository’s links, and may choose a checkout of its own', async () => {
  const [api, web] = [makeRepo({ 'a.ts': '' }), makeRepo({ 'b.ts': '' })];
  const [apiFix, webFix] = [addWorktree(api), addWorktree(web)];
  await (await openAt(api)).link(web);
  expect([await foldersAt(apiFix), await foldersAt(webFix)]).toEqual([[web], [api]]);

  await (await openAt(apiFix)).link(webFix);
  expect(await Promise.all([api, apiFix, web, webFix].map(foldersAt))).toEqual([[web], [webFix], [api], [apiFix]]);

  git(web, 'worktree', 'remove', '--force', webFix);
  expect(await linksAt(apiFix)).toEqual([{ repository: web, sharesDatabase: false }]);
  await (await openAt(apiFix)).unlink(web);
  expect(await Promise.all([api, apiFix, web].map(foldersAt))).toEqual([[], [], []]);
});

test('the checkout that was named last is the one that is followed', async () => {
  const [api, web] = [makeRepo({ 'a.ts': '' }), makeRepo({ 'b.ts': '' })];
  const project = await openAt(api);
  for (const folder of [web, addWorktree(web), web]) {
    await project.link(folder);
    expect(await foldersAt(api)).toEqual([folder]);
  }
  await (await openAt(addWorktree(web))).link(api);
  expect(await foldersAt(api)).toEqual([web]);
});

test('a link that was made in a worktree outlives it', async () => {
  const [api, web] = [makeRepo({ 'a.ts': '' }), makeRepo({ 'b.ts': '' })];
  const fix = addWorktree(api);
  await (await openAt(fix)).link(web);
  git(api, 'worktree', 'remove', '--force', fix);
  expect([await foldersAt(api), await foldersAt(web)]).toEqual([[web], [api]]);
});

test('a record that cannot be read is a problem of its two projects alone', async () => {
  const [api, web, other] = [makeFolder(), makeFolder(), makeFolder()];
  await (await openAt(api)).link(web);
  const folder = join(stateFolder(), 'links');
  const file = readdirSync(folder)
    .map((name) => join(folder, name))
    .find((path) => readFileSync(path, 'utf8').includes(JSON.stringify(web))) as string;
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(await foldersAt(api)).toEqual([web]);
  writeFileSync(file, '{"format": 1, "ends": [');
  expect(await linksAt(web)).toMatchObject([{ repository: file, problem: expect.stringContaining('delete it') }]);
  expect(await linksAt(other)).toEqual([]);
  await (await openAt(api)).link(web);
  expect(await linksAt(web)).toEqual([{ repository: api, sharesDatabase: false }]);
});

test('processes that link at once lose no link', async () => {
  const hub = makeFolder();
  const top = makeFolder();
  const groups = ['a', 'b', 'c'].map((name) => Array.from({ length: 15 }, (_, at) => join(top, `${name}${at}`)));
  for (const folder of groups.flat()) mkdirSync(folder);
  const library = new URL('../../dist/index.js', import.meta.url).href;
  const script = `const project = await (await import(${JSON.stringify(library)})).openProject({ root: process.argv[1] });
    for (const folder of process.argv.slice(2)) await project.link(folder);`;
  const exits = groups.map((folders) =>
    once(spawn(process.execPath, ['--input-type=module', '-e', script, hub, ...folders], { stdio: 'inherit' }), 'exit'),
  );
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0]);
  expect(await foldersAt(hub)).toEqual(groups.flat().sort());
  rmSync(top, { recursive: true });
  expect((await linksAt(hub)).every(({ problem }) => problem)).toBe(true);
});
