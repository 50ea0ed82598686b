import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

async function effectsOf(files, target) {
  const { effects } = await (await projectOf(files)).effects(target);
  return effects.map(({ kind, name, confidence }) => `${kind} ${name}${confidence === 'possible' ? '?' : ''}`);
}

describe('side effects', () => {
  test('a symbol has its own, not those of its neighbours or of types', async () => {
    const files = {
      'a.ts': `import type { Api } from './b';\nconsole.log(process.env.MODE);
        export const add = (api: Api) => [1].map(Math.abs);\nexport const send = () => fetch('/');`,
      'b.ts': `export class Api { constructor() { fetch('/'); } }`,
    };
    expect(await effectsOf(files, 'a.ts#add')).toEqual([]);
    expect(await effectsOf(files, 'a.ts')).toEqual(['network fetch', 'environment MODE', 'import a.ts']);
  });

  test('a local name is not the global, and an alias is the original', async () => {
    const files = {
      'a.js': `const { promises: disk } = require('fs');\nconst fetch = () => 1;
        exports.run = async () => { const { HOME } = process.env; fetch(); return (await disk.readFile(HOME)).toString(); };`,
    };
    expect(await effectsOf(files, 'run')).toEqual(['filesystem node:fs#promises.readFile', 'environment HOME']);
  });

  test('callbacks, constructors and recursion are followed; dispatch and guesses are possible', async () => {
    const files = {
      'a.ts': `import { spawn } from 'node:child_process';
        interface Sink { emit(): void }
        export class Remote implements Sink { emit() { fetch('/'); } }
        export class Shell { constructor() { spawn('ls'); } unused() { process.env.UNUSED; } }
        export class Loose { flush() { process.env.LOOSE; } }
        const each = (): unknown => [new Shell(), each()];
        export function run(sink: Sink, any) { [1].map(each); sink.emit(); any.flush(); }`,
    };
    expect(await effectsOf(files, 'run')).toEqual([
      'network fetch?',
      'process node:child_process#spawn',
      'environment LOOSE?',
    ]);
  });

  test('loading a file runs the initialisers of what it imports', async () => {
    const project = await projectOf({
      'a.ts': `import { unused } from './b';`,
      'b.ts': `import { load } from './c';\nconst settings = load(), ping = fetch('/');\nexport const unused = () => fetch('/');`,
      'c.ts': `import fs from 'node:fs';\nexport const load = () => fs.readFileSync('x');`,
    });
    const { effects } = await project.effects('a.ts');
    expect(effects.filter(({ kind }) => kind !== 'import')).toMatchObject([
      { kind: 'network', onImport: true, line: 2, chain: ['a.ts', 'b.ts#ping'] },
      { kind: 'filesystem', onImport: true, direct: false, chain: ['a.ts', 'b.ts', 'c.ts#load'] },
    ]);
  });

  test('says where it cannot see', async () => {
    const project = await projectOf({
      'model.ts': `import { Model } from 'objection';\nexport class User extends Model {}\nUser.init({});`,
      'a.ts': `import { User } from './model';\nexport const all = () => User.findAll();`,
      'notes.txt': 'text',
    });
    expect((await project.effects('all')).unknowns).toContainEqual({
      code: 'unread_orm',
      path: 'model.ts',
      line: 1,
      reason: expect.stringContaining('Objection'),
    });
    expect((await project.effects('notes.txt')).unknowns).toHaveLength(1);
    await expect(project.effects('b.ts')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});
