import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '@cograph/core/internal';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { dependentsOf } from '#test/graph.js';
import { openAt } from '#test/project.js';
import { tryGit } from '../../src/support/git.js';

const A = 'export function total(items) {\n  const count = items.length;\n  return count;\n}\n';
const PAIR = { 'a.ts': A, 'b.ts': "import { total } from './a'; export const b = () => total([]);" };
const PATIENTLY = { timeout: 30_000, interval: 10 };
const REMEDY = /dubious ownership.*git config --global --add safe\.directory/;

afterEach(() => vi.unstubAllEnvs());

function writeScript(folder, path, body) {
  writeFiles(folder, { [path]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(folder, path), 0o755);
}

/** Puts a git on the PATH that, asked for `command`, leaves the file `asked` and waits for the file `go`. */
function stallGitAt(command) {
  const folder = makeFolder();
  const wait = `touch '${folder}/asked'; while [ -d '${folder}' ] && [ ! -e '${folder}/go' ]; do sleep 0.02; done`;
  writeScript(folder, 'git', `case " $* " in *" ${command} "*) ${wait};; esac\nexec '${findProgram('git')}' "$@"`);
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  return {
    asked: () => expect.poll(() => existsSync(join(folder, 'asked')), PATIENTLY).toBe(true),
    go: () => writeFiles(folder, { go: '' }),
  };
}

/** A project in which only git can tell where a memory's file went. */
async function withRenamedAnchor(options = {}) {
  const root = makeRepo({ ...PAIR, 'notes.txt': 'one\ntwo\nthree\nfour\nfive\n' });
  const project = await openAt(root, options);
  const { id } = await project.memory.add({ content: 'Counted in words', anchors: ['notes.txt'] });
  writeFiles(root, { 'notes.txt': null, 'words.txt': 'one\ntwo\nthree\nfour\nfive\nsix\n' });
  return { root, project, id };
}

describe.skipIf(process.platform === 'win32')('with shell scripts', () => {
  test('a git that hangs is stopped at the time limit', async () => {
    stallGitAt('status');
    expect(await tryGit(makeFolder(), ['status'], { timeLimitMs: 50 })).toMatchObject({
      ok: false,
      obstacle: expect.stringContaining('did not answer within'),
    });
  });

  test('other queries are answered while memory waits for git', async () => {
    const { project } = await withRenamedAnchor();
    const stalled = stallGitAt('log');
    const waiting = project.blast('words.txt');
    await stalled.asked();
    expect((await project.callers('total')).callers).toHaveLength(1);
    stalled.go();
    expect((await waiting).memories).toMatchObject([{ content: 'Counted in words', status: 'changed' }]);
  });

  test('a call that waits for git on behalf of memory can be cancelled', async () => {
    const { project } = await withRenamedAnchor();
    const stalled = stallGitAt('log');
    const controller = new AbortController();
    const waiting = project.blast('words.txt', { signal: controller.signal });
    await stalled.asked();
    controller.abort();
    await expect(waiting).rejects.toMatchObject({ code: 'ABORTED' });
  });

  test('no program of the project is run, whatever the PATH or its hooks say', async () => {
    const { root, project, id } = await withRenamedAnchor();
    const programs = ['git', 'bin/git', 'node_modules/.bin/git', '.git/hooks/post-index-change'];
    for (const path of programs) writeScript(root, path, `touch '${root}/ran'`);
    vi.stubEnv('PATH', ['.', '', 'bin', join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter));
    expect((await project.memory.get(id)).anchors).toMatchObject([{ path: 'words.txt' }]);
    expect((await project.diff()).changed.map(({ path }) => path)).toContain('words.txt');
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });
});

test('a repository of another user is named as that, with the remedy', async () => {
  const warnings = [];
  const { root, project, id } = await withRenamedAnchor({ onWarning: (message) => warnings.push(message) });
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  await expect(project.diff()).rejects.toMatchObject({ code: 'GIT_FAILED', message: expect.stringMatching(REMEDY) });
  expect((await project.memory.get(id)).status).toBe('missing');
  expect(warnings.find((warning) => warning.includes('shown as missing'))).toMatch(REMEDY);
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
  expect(warnings.filter((warning) => warning.includes('without git'))).toEqual([expect.stringMatching(REMEDY)]);

  git(makeFolder(), 'config', '--global', '--add', 'safe.directory', root);
  expect((await project.memory.get(id)).anchors).toMatchObject([{ path: 'words.txt' }]);
});

test('without git, a diff says that it is not installed', async () => {
  const project = await openAt(makeRepo(PAIR));
  vi.stubEnv('PATH', makeFolder());
  await expect(project.diff()).rejects.toThrow('Git is not installed');
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
});
