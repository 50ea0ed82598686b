import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { type Files, makeFolder } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { statuses } from './support.js';

const AWKWARD = ['app/(shop)/[id]/x.test.js', 'a b/ünï $HOME.test.js', '-dash.test.js', 'c++/{a,b}.test.js'];

export async function projectWith(files: Files, modules?: string) {
  const root = makeFolder({ '.gitignore': 'node_modules\n', ...files });
  if (modules) symlinkSync(modules, join(root, 'node_modules'));
  return { root, project: await openAt(root) };
}

/** Runs the tests of a function while it works, once it is broken, and with a file that holds no test. */
export async function expectToCatchABreak(files: Files, header: string, modules?: string): Promise<void> {
  const testAt = (path: string, body = "test('adds', () => { if (add(1, 2) !== 3) throw new Error('wrong'); });") =>
    `${header}\nconst { add } = require('${'../'.repeat(path.split('/').length - 1) || './'}add.js');\n${body}\n`;
  const tests = Object.fromEntries(AWKWARD.map((path) => [path, testAt(path)]));
  const other = `${header}\ntest('is not selected', () => { throw new Error('ran'); });\n`;
  const works = 'exports.add = function add(a, b) { return a + b; };\n';
  const { root, project } = await projectWith({ ...files, ...tests, 'other.test.js': other, 'add.js': works }, modules);
  const all = (status: string) => Object.fromEntries(AWKWARD.map((path) => [path, status]));
  const output: string[] = [];
  const run = () => project.runTests(['add.js'], { onOutput: (line: string) => output.push(line) });

  const sound = await run();
  expect(statuses(sound), output.join('\n')).toEqual(all('passed'));
  expect(sound.problems, output.join('\n')).toEqual([]);

  writeFileSync(join(root, 'add.js'), works.replace('+', '-'));
  const broken = await run();
  expect([broken.passed, statuses(broken)]).toEqual([false, all('failed')]);

  writeFileSync(join(root, 'add.js'), works);
  mkdirSync(join(root, 'idle'));
  writeFileSync(join(root, 'idle/none.test.js'), testAt('idle/none.test.js', 'add(1, 2);'));
  writeFileSync(join(root, 'idle/off.test.js'), testAt('idle/off.test.js', "test.skip('adds', () => add(1, 2));"));
  const idle = await run();
  expect(idle.passed).toBe(false);
  expect(statuses(idle)).toMatchObject({
    'idle/none.test.js': expect.stringMatching(/empty|failed/),
    'idle/off.test.js': 'skipped',
  });
}
