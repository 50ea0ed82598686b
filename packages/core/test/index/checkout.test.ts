import { join } from 'node:path';
import { findCheckout, followWorktree } from '@cograph/core/internal';
import { expect, test } from 'vitest';
import { git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';

const FILES = { 'web/src/a.ts': '', 'api/b.ts': '' };

function worktreeOf(repository, top = join(makeFolder(), 'work tree')) {
  git(repository, 'worktree', 'add', '-q', '--detach', top);
  return top;
}

test('a project is followed into the first place that is in its repository', () => {
  const main = makeRepo(FILES);
  const [beside, inside] = [worktreeOf(main), worktreeOf(main, join(main, '.claude/worktrees/x'))];
  const stranger = makeRepo(FILES);
  git(beside, 'init', '-q', 'nested');
  writeFiles(beside, { 'api/.cograph/x': '' });

  expect(followWorktree(main, [stranger, inside, beside])).toBe(inside);
  for (const place of ['web/src/a.ts', 'nested', 'api'])
    expect(followWorktree(main, [join(beside, place)])).toBe(beside);
  expect(followWorktree(beside, [main])).toBe(main);
  expect(followWorktree(join(main, 'web'), [inside])).toBe(join(inside, 'web'));
  expect(followWorktree(main, [stranger, makeFolder()])).toBe(main);
  const plain = makeFolder();
  expect(followWorktree(plain, [main])).toBe(plain);
});

test('of two projects in one repository, the one that holds the place is chosen, in a new worktree too', () => {
  const main = makeRepo(FILES);
  writeFiles(main, { 'web/.cograph/x': '' });
  const worktree = worktreeOf(main);
  for (const top of [main, worktree]) {
    expect(followWorktree(join(main, 'api'), [join(top, 'web/src')])).toBe(join(top, 'web'));
    expect(followWorktree(join(main, 'api'), [top])).toBe(join(top, 'api'));
  }
});

test("a checkout that lacks the project is an error, never another checkout's answer", () => {
  const main = makeRepo(FILES);
  const worktree = worktreeOf(main);
  writeFiles(worktree, { web: null, 'new/c.ts': '' });
  expect(() => followWorktree(join(main, 'web'), [worktree])).toThrow(`${worktree} has no folder web`);
  expect(followWorktree(join(main, 'new'), [worktree])).toBe(join(worktree, 'new'));
});

test('a bare repository stands for the main checkout, and is never served itself', () => {
  const bare = makeFolder();
  git(bare, 'clone', '-q', '--bare', makeRepo(FILES), '.');
  const worktree = worktreeOf(bare);
  expect(findCheckout(join(worktree, 'web'))).toEqual({ top: worktree, main: bare, repository: bare });
  expect(followWorktree(join(bare, 'web'), [worktree])).toBe(join(worktree, 'web'));
  expect(() => followWorktree(bare, [])).toThrow('no files checked out');
});
