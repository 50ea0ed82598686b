import { describe, expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { projectOf } from '#test/project.js';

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

describe('the precise pass', { timeout: 60_000 }, () => {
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
