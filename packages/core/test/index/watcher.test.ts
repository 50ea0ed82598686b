import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { eventsAreOrdered } from '../../src/index/watch/trust.js';
import { watchProject } from '../../src/index/watch/watcher.js';

const PATIENTLY = { timeout: 30_000, interval: 10 };

/** A watcher that has its watches and vouches for the tree. */
async function settledWatcher(root: string) {
  mkdirSync(join(root, '.cograph'), { recursive: true });
  const onChange = vi.fn();
  const watcher = watchProject(root, { onChange, onWarning: (message) => expect.unreachable(message) });
  onTestFinished(() => watcher.close());
  const settle = () => expect.poll(() => watcher.takeChanges(), PATIENTLY).toEqual(new Set());
  await settle();
  return { watcher, onChange, settle };
}

/** The folders under the root on which the kernel holds a watch for this process. */
function watchedFolders(root: string) {
  const info = readdirSync('/proc/self/fdinfo')
    .map((fd) => `/proc/self/fdinfo/${fd}`)
    .flatMap((path) => (existsSync(path) ? readFileSync(path, 'utf8') : []));
  const inodes = [...info.join('').matchAll(/^inotify wd:\w+ ino:(\w+)/gm)].map(([, hex]) => BigInt(`0x${hex}`));
  const paths = ['', ...readdirSync(root, { recursive: true, encoding: 'utf8' })];
  return paths.filter((path) => inodes.includes(statSync(join(root, path), { bigint: true }).ino)).sort();
}

describe.skipIf(!eventsAreOrdered(process.cwd()))('where events are ordered', () => {
  test('each write is reported by the very next call, with no scan', async () => {
    const root = makeRepo({ 'src/a.ts': '', 'src/deep/b.ts~': '' });
    const { watcher } = await settledWatcher(root);
    for (let round = 0; round < 100; round++) {
      const path = round % 2 ? 'src/a.ts' : 'src/deep/b.ts~';
      writeFileSync(join(root, path), String(round));
      expect(await watcher.takeChanges()).toEqual(new Set([path]));
    }
  });

  test.each([
    ['with git', makeRepo, ''],
    ['without git', makeFolder, ''],
    ["under a repository's top", makeRepo, 'app/'],
  ])('10 source folders are watched and 2,000 ignored ones are not, %s', async (_name, make, inside) => {
    const sources = Array.from({ length: 10 }, (_, at) => `s${at}`);
    const top = make({
      '.gitignore': 'build/\nlogs/*\n!logs/*.ts\n',
      [`${inside}cograph.json`]: '{"ignore": ["vendor/"]}',
      ...Object.fromEntries(sources.map((folder) => [`${inside}${folder}/a.ts`, ''])),
    });
    const root = join(top, inside).replace(/\/$/, '');
    for (let at = 0; at < 2000; at++) {
      mkdirSync(join(root, ['build', 'node_modules', 'vendor'][at % 3], `d${at}`), { recursive: true });
    }
    for (const empty of ['empty', 'logs']) mkdirSync(join(root, empty));
    await settledWatcher(root);
    expect(watchedFolders(root)).toEqual(['', '.cograph/watch', 'empty', 'logs', ...sources]);
  });

  test.each([
    ['a new repository', (root) => git(root, 'init', '-q', 'nested')],
    ['a changed ignore file', (root) => writeFiles(root, { 'src/.gitignore': 'x' })],
    ["git's own exclude file", (root) => writeFiles(root, { '.git/info/exclude': 'x' })],
    ['an ignored file added by force', (root) => git(root, 'add', '-f', 'build/c.ts')],
    [
      'a flood',
      (root) => writeFiles(root, Object.fromEntries(Array.from({ length: 2500 }, (_, at) => [`src/${at}`, '']))),
    ],
    ['the loss of the marker folder', (root) => writeFiles(root, { '.cograph/watch': null })],
  ])('it asks for a scan after %s, and then vouches again', async (_name, change) => {
    const root = makeRepo({ 'src/a.ts': '', '.gitignore': 'build/', 'build/c.ts': '' });
    const { watcher, settle } = await settledWatcher(root);
    change(root);
    expect(await watcher.takeChanges()).toBeUndefined();
    await settle();
    writeFiles(root, { 'src/a.ts': 'again' });
    expect(await watcher.takeChanges()).toEqual(new Set(['src/a.ts']));
  });

  test.each([
    ['with git', makeRepo],
    ['without git', makeFolder],
  ])('a folder that comes, moves or is replaced is reported and watched with no scan, %s', async (_name, make) => {
    const root = make({ 'src/a.ts': '', '.gitignore': 'build/' });
    const { watcher } = await settledWatcher(root);
    const steps: [change: () => void, folder: string, file: string][] = [
      [() => mkdirSync(join(root, 'empty')), 'empty', 'empty/a.ts'],
      [() => writeFiles(root, { 'new/deep/b.ts': '', 'new/build/c.ts': '' }), 'new', 'new/deep/b.ts'],
      [() => renameSync(join(root, 'new'), join(root, 'src/moved')), 'src/moved', 'src/moved/deep/b.ts'],
      [() => [{ src: null }, { 'src/a.ts': '' }].map((files) => writeFiles(root, files)), 'src', 'src/a.ts'],
    ];
    for (const [change, folder, file] of steps) {
      change();
      expect(await watcher.takeChanges()).toContain(folder);
      writeFiles(root, { [file]: 'edited' });
      expect(await watcher.takeChanges()).toContain(file);
      expect(watchedFolders(root).filter((path) => path.endsWith('build'))).toEqual([]);
    }
  });

  test('staging a file needs no scan, and one that is added by force is reported', async () => {
    const root = makeRepo({ 'src/a.ts': '', '.gitignore': '*.gen.ts', 'src/c.gen.ts': '' });
    const { watcher } = await settledWatcher(root);
    git(root, 'add', '-f', 'src/c.gen.ts');
    expect(await watcher.takeChanges()).toEqual(new Set(['src/c.gen.ts']));
    git(root, 'rm', '-q', '--cached', 'src/c.gen.ts');
    expect(await watcher.takeChanges()).toBeUndefined();
  });

  test('an edit is announced, and the deletion of the project is not', async () => {
    const root = makeRepo({ 'src/a.ts': '' });
    const { onChange } = await settledWatcher(root);
    await expect.poll(() => onChange, PATIENTLY).toHaveBeenCalledTimes(1);
    writeFiles(root, { 'src/a.ts': 'edited' });
    await expect.poll(() => onChange, PATIENTLY).toHaveBeenCalledTimes(2);
    rmSync(root, { recursive: true });
    await delay(400);
    expect(onChange).toHaveBeenCalledTimes(2);
  });
});
