import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { belongsToProject, hasNativeChecker } from '../../src/languages/typescript/checker/native-install.js';

// Generic functions hide a receiver's type from syntax, so only the checker can bind these calls.
const FILES = {
  'package.json': '{ "workspaces": ["packages/*"] }',
  'packages/db/package.json': '{ "name": "@shop/db", "exports": "./dist/index.js" }',
  'packages/db/src/index.ts': `export * from './repos.js';`,
  'packages/db/src/repos.ts': `export interface Store { save(): void; load(): void }
export interface Saver { save(): void }
export class Repo implements Store { save() {} load() {} }
export class Draft { save() {} }
export function helper() {}
export const make = <T>(build: () => T): T => build();
export const nested = () => ({ inner: { deep() {} }, helper });`,
  'app/tsconfig.json': '{ "compilerOptions": { "paths": { "~/*": ["../packages/db/src/*"] } } }',
  'app/main.ts': `import { make, Repo, type Store, type Saver } from '@shop/db'; import { Draft, nested } from '~/repos';
export function run(loose: any, store: Store, saver: Saver) {
  make(() => new Repo()).save();
  make(() => new Draft()).save();
  loose.save();
  make(() => store).save();
  make(() => saver).save();
  const { save } = make(() => new Draft());
  save();
  make(nested).inner.deep();
  make(nested).helper();
  make(() => document.createElement('canvas').getContext('2d'))?.save();
}`,
};

const summary = ({ callers }) => callers.map(({ line, confidence }) => `${line} ${confidence}`);

test('the native checker is never one that the project installed', async () => {
  const { root } = await projectOf({ 'app/a.ts': '' });
  const manifestIn = (folder: string) => join(folder, 'node_modules/typescript/package.json');
  expect(belongsToProject(manifestIn(root), root)).toBe(true);
  expect(belongsToProject(manifestIn(join(root, 'app')), root)).toBe(true);
  expect(belongsToProject(manifestIn(join(root, '..')), root)).toBe(true);
  expect(belongsToProject(manifestIn(`${root}-tools`), root)).toBe(false);
  expect(hasNativeChecker(root)).toBe(true);
  expect(hasNativeChecker(import.meta.dirname)).toBe(false);
});

describe.each(['on', 'off'])('the precise pass, with the native checker %s', { timeout: 60_000 }, (setting) => {
  beforeAll(() => void vi.stubEnv('COGRAPH_NATIVE_CHECKER', setting));
  afterAll(() => void vi.unstubAllEnvs());

  test('reads scripts, components and other encodings in one question', async () => {
    const use = `import { make, Repo } from './repo';\n/* é😀\r\u2028 */\nmake(() => new Repo()).save();`;
    const project = await projectOf({
      'repo.ts': 'export class Repo { save() {} }\nexport const make = <T>(build: () => T) => build();',
      'a.js': use,
      'b.vue': `<script setup lang="ts">${use}</script>`,
      'c.ts': `\ufeff${use.replaceAll('\n', '\r\n')}`,
    });
    writeFileSync(join(project.root, 'd.ts'), `\ufeff${use}`, 'utf16le');
    const { callers } = await project.callers('Repo.save', { precise: true });
    expect(callers.map(({ path, line, confidence }) => `${path}:${line} ${confidence}`)).toEqual(
      ['a.js', 'b.vue', 'c.ts', 'd.ts'].map((path) => `${path}:4 exact`),
    );
  });

  test('follows each file’s own aliases where two in a folder disagree', async () => {
    const use = `import { make } from '~/store';\nmake(1).save();`;
    const store = 'export class Store { save() {} }\nexport const make = <T>(of: T): T extends 0 ? T : Store => null!;';
    const config = (file: string) =>
      JSON.stringify({ files: [`app/${file}.ts`], compilerOptions: { paths: { '~/*': [`./${file}/*`] } } });
    const project = await projectOf({
      'tsconfig.json':
        '{ "files": [], "references": [{ "path": "./tsconfig.a.json" }, { "path": "./tsconfig.b.json" }] }',
      'tsconfig.a.json': config('a'),
      'tsconfig.b.json': config('b'),
      'a/store.ts': store,
      'b/store.ts': store,
      'app/a.ts': use,
      'app/b.ts': use,
    });
    const { calls } = await project.graph({ precise: true });
    expect(calls.filter(({ symbol }) => symbol === 'Store.save').map(({ from, to }) => `${from} ${to}`)).toEqual([
      'app/a.ts a/store.ts',
      'app/b.ts b/store.ts',
    ]);
  });

  test('binds, rules out and leaves open, across workspaces and aliases with nothing installed', async () => {
    const project = await projectOf(FILES);
    const before = await project.callers('Repo.save');
    expect(before.callers.every(({ confidence }) => confidence === 'possible')).toBe(true);

    const [repo, draft] = await Promise.all(
      ['Repo.save', 'Draft.save'].map((name) => project.callers(name, { precise: true })),
    );
    expect(summary(repo)).toEqual(['3 exact', '6 exact', '5 possible', '7 possible']);
    expect(repo.callers[1].through).toBe('Store.save');
    expect(summary(draft)).toEqual(['4 exact', '8 exact', '5 possible', '7 possible']);

    const { calls } = await project.graph({ precise: true });
    const at = (line) =>
      calls
        .filter((call) => call.line === line && call.from === 'app/main.ts' && call.symbol !== 'make')
        .map(({ symbol, confidence }) => `${symbol} ${confidence}`);
    expect(at(3)).toEqual(['Repo exact', 'Repo.save exact']);
    expect(at(10)).toEqual(['nested.inner.deep exact']);
    expect(at(11)).toEqual(['helper exact']);
    expect(at(12)).toEqual([]);
    expect(await project.callers('Repo.save')).toEqual(before);
  });

  test('forgets its verdicts at a change in another file', async () => {
    const factory = (name) =>
      `import { make, ${name} } from '@shop/db';\nexport const open = () => make(() => new ${name}());`;
    const project = await projectOf({
      ...FILES,
      'app/open.ts': factory('Repo'),
      'app/main.ts': `import { open } from './open';\r\n// \u2028\r\nopen().save();`,
    });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual(['3 exact']);
    writeFiles(project.root, { 'app/open.ts': factory('Draft') });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual([]);
  });

  test('reads installed declarations, and keeps what a missing package hides', async () => {
    const project = await projectOf({
      'package.json': '{ "dependencies": { "here": "1", "absent": "1" } }',
      'node_modules/here/index.d.ts':
        'export declare class File { save(): void }\nexport declare function open(): File;',
      'repo.ts': 'export class Repo { save() {} }',
      'main.ts': `import { open } from 'here';\nimport { find } from 'absent';\nopen().save();\nfind().save();`,
    });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual(['4 possible']);
  });

  test('knows the globals and augmentations of modules that no name leads into', async () => {
    const project = await projectOf({
      '.gitignore': 'node_modules',
      'repo.ts': `export class Repo { save() {} }\nexport class Draft { save() {} }\nexport interface Shelf {}`,
      'main.ts': `import './setup'; import type { Shelf } from './repo'; import { box } from 'box';
declare const shelf: Shelf;
fromModule().save();
fromScript().save();
shelf.draft.save();
box.added.save();
fromReference.save();`,
      'setup.ts': `export * from './far';`,
      'far.ts': `import 'plug-in'; import 'unused'; import './script'; import type { Draft, Repo } from './repo';
declare global { function fromModule(): Repo }
declare module './repo' { interface Shelf { draft: Draft } }`,
      'script.ts': `declare function fromScript(): import('./repo').Draft;`,
    });
    writeFiles(project.root, {
      'node_modules/box/index.d.ts': 'export interface Box {}\nexport const box: Box;',
      'node_modules/plug-in/index.d.ts': `export * from './inner';`,
      'node_modules/plug-in/inner.d.ts': `/// <reference path="./more.d.ts" />
export {};
declare module 'box' { interface Box { added: { save(): void; other: 1 } } }`,
      'node_modules/plug-in/more.d.ts': `import './last';`,
      'node_modules/plug-in/last.d.ts': 'declare const fromReference: { save(): void; other: 1 };',
      // Too deep for a parser that runs in Node.
      'node_modules/unused/index.d.ts': `export type Deep = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
    });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual(['3 exact']);
    expect(summary(await project.callers('Draft.save', { precise: true }))).toEqual(['4 exact', '5 exact']);
  });

  test('a later question brings the globals of its own files', async () => {
    const project = await projectOf({
      'repo.ts': 'export class Repo { save() {} load() {} }',
      'first.ts': 'export const run = (loose: any) => loose.save();',
      'second.ts': `import './globals';\ncurrent().load();`,
      'globals.ts': `import type { Repo } from './repo';\ndeclare global { function current(): Repo }`,
    });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual(['1 possible']);
    expect(summary(await project.callers('Repo.load', { precise: true }))).toEqual(['2 exact']);
  });

  test('other calls are answered while the checker is at work', async () => {
    // Each line of `z.ts` takes the checker as far as it will go, so this check ends only when it is cancelled.
    const endless = Array.from({ length: 2000 }, (_, at) => `grow<${at}>().save();`).join('\n');
    const project = await projectOf({
      'repo.ts': `export class Repo { save() {} }
type Tree<T, N extends 0[] = []> = N['length'] extends 40 ? T : Tree<[T, 0], [...N, 0]> | Tree<[T, 1], [...N, 0]>;
export declare function grow<T>(): Tree<T>;`,
      'a.ts': `import './repo';\nexport const run = (loose: any) => loose.save();`,
      'z.ts': `import { grow } from './repo';\n${endless}`,
    });
    const stop = new AbortController();
    let check: Promise<unknown> | undefined;
    await new Promise<void>((isAtWork) => {
      check = project.callers('Repo.save', {
        precise: true,
        signal: stop.signal,
        onProgress: ({ phase, done }) => phase === 'checking types' && done > 0 && isAtWork(),
      });
    });
    writeFiles(project.root, { 'new.ts': `import { run } from './a';\nrun(1);` });
    expect((await project.callers('run')).callers).toMatchObject([{ path: 'new.ts', line: 2 }]);
    stop.abort();
    await expect(check).rejects.toMatchObject({ code: 'ABORTED' });
  });

  test('can be cancelled, and answers the next call', async () => {
    const project = await projectOf(FILES);
    const controller = new AbortController();
    const onProgress = ({ phase }) => phase === 'checking types' && controller.abort();
    await expect(
      project.callers('Repo.save', { precise: true, signal: controller.signal, onProgress }),
    ).rejects.toMatchObject({ code: 'ABORTED' });
    expect(summary(await project.callers('Repo.save', { precise: true }))).toContain('3 exact');
  });

  test('closing the project ends a check that is under way', async () => {
    const project = await projectOf(FILES);
    const onProgress = ({ phase }) => phase === 'checking types' && project.close();
    await expect(project.graph({ precise: true, onProgress })).rejects.toMatchObject({ code: 'ABORTED' });
  });
});

test.runIf(process.platform === 'linux')('a native checker that has died is replaced', async () => {
  const project = await projectOf(FILES);
  const before = summary(await project.callers('Repo.save', { precise: true }));
  const checkers = readdirSync('/proc/self/task')
    .flatMap((thread) => readFileSync(`/proc/self/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .filter((id) => readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(project.root));
  expect(checkers).toHaveLength(1);
  process.kill(Number(checkers[0]), 'SIGKILL');
  writeFiles(project.root, { 'new.ts': 'export const other = 1;' });
  expect(summary(await project.callers('Repo.save', { precise: true }))).toEqual(before);
});
