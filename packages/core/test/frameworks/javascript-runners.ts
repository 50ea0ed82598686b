import type { Files } from '#test/folders.js';
import { projectOf } from '#test/project.js';

/** A project in which each of these tests calls `add` of `add.js`, after the text that is given for it. */
export async function suiteOf(files: Files, tests: string[] | Record<string, string>) {
  const headers = Array.isArray(tests) ? tests.map((path) => [path, '']) : Object.entries(tests);
  const texts = headers.map(([path, header]) => {
    const up = '../'.repeat(path.split('/').length - 1) || './';
    return [path, `${header}\nimport { add } from '${up}add.js';\nadd(1, 2);\n`];
  });
  const project = await projectOf({
    'add.js': 'export function add(a, b) { return a + b; }',
    ...Object.fromEntries(texts),
    ...files,
  });
  const { commands, withoutRunner, tests: selected } = await project.tests(['add.js']);
  return {
    project,
    selected,
    withoutRunner,
    /** As `folder: words`. */
    commands: commands.map(({ cwd, argv }) => `${cwd || '.'}: ${argv.join(' ')}`).sort(),
    governedBy: async (path: string) => (await project.tests([path])).tests,
  };
}

export const manifest = (scripts: object, more: object = {}) => JSON.stringify({ scripts, ...more });
export const SETUP = 'globalThis.ready = true;';
