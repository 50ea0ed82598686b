import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, makeFolder, writeFiles } from '#test/folders.js';
import { makeUser } from './user.js';

const LIBRARY = 'export function total(prices: number[]) {\n  return prices.length;\n}\n';

async function sideBySide() {
  const top = makeFolder({
    'money/package.json': '{ "name": "money", "version": "2.0.0", "main": "index.ts" }',
    'money/index.ts': LIBRARY,
    'web/package.json': '{ "dependencies": { "money": "1.0.0" } }',
    'web/cart.ts': "import { total } from 'money';\nexport const sum = () => total([1]);\n",
  });
  const [money, web] = [join(top, 'money'), join(top, 'web')];
  for (const root of [money, web]) {
    git(root, 'init', '-q', '-b', 'main');
    commitAll(root, root);
  }
  const user = await makeUser();
  const run = (cwd: string, ...args: string[]) => user.run(args, { cwd });
  return { top, money, web, user, run };
}

test('link says what it found, and the answers see across until unlink', async () => {
  const { money, web, user, run } = await sideBySide();
  expect((await run(money, 'link', '../web')).stdout).toBe(
    `Linked ${money} and ${web}.
  web uses money: it imports money
  web asks for money 1.0.0 in package.json, but the checkout money is at 2.0.0
`,
  );
  await run(web, 'memory', 'add', 'It sums in cents', '--anchor', 'cart.ts#sum');
  const { stdout } = await run(money, 'blast', 'total');
  expect(stdout).toContain(
    `In linked repositories (1)\n  1 file in ${web}\n  web/cart.ts:2  sum  calls index.ts#total in money`,
  );
  expect(stdout).toMatch(/is at 2\.0\.0\. This answer is about the checkout[\s\S]*In web, learning: It sums in cents/);
  expect((await run(money, 'callers', 'total')).stdout).toContain('web/cart.ts:2  sum  | export const sum');

  await run(web, 'link', money, '--shared-database');
  await run(web, 'link', money);
  expect((await user.json(['status'], { cwd: web })).links).toEqual([{ repository: money, sharesDatabase: true }]);
  await run(web, 'unlink', '../money');
  expect((await user.json(['blast', 'total'], { cwd: money })).elsewhere).toEqual([]);
  expect(await run(web, 'unlink', '../money')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not linked'),
  });
});

test('a broken line elsewhere trips the gate, and a comment and a page name no folder of the machine', async () => {
  const { top, money, web, run } = await sideBySide();
  await run(money, 'link', web);
  await run(web, 'memory', 'add', 'A private matter of web', '--anchor', 'cart.ts#sum');
  writeFiles(money, { 'index.ts': LIBRARY.replace('number[]', 'number[], currency: string') });
  const diff = await run(money, 'diff', '--fail-on', 'broken');
  expect([diff.status, diff.stdout]).toEqual([
    3,
    expect.stringMatching(/1 broken place[\s\S]*Now broken \(1\)\n {2}web\/cart.ts:2 {2}sum: `total`/),
  ]);

  const comment = (await run(money, 'diff', '--format', 'markdown')).stdout;
  expect(comment).toMatch(/This change breaks 1 place\n\n- `web\/cart.ts:2` in `sum`/);
  const output = join(makeFolder(), 'page.html');
  await run(money, 'view', 'total', '--no-open', '--out', output);
  const page = readFileSync(output, 'utf8');
  expect(page).toContain('calls index.ts#total in money');
  for (const text of [comment, page])
    expect([text.includes(top), text.includes('private matter')]).toEqual([false, false]);
});

test('setup links the repositories of a folder, and doctor says when one has gone', async () => {
  const { top, money, web, user, run } = await sideBySide();
  git(web, 'worktree', 'add', '-q', '--detach', join(top, 'web-fix'));
  expect((await run(top, 'setup', '--yes')).stdout).toMatch(/Links +linked money, web;/);
  renameSync(web, `${web}-moved`);
  const doctor = await run(money, 'doctor');
  expect([doctor.status, doctor.stdout]).toEqual([
    1,
    expect.stringMatching(/✗ Link .*folder has gone.*cograph unlink \.\.\/web/),
  ]);
  expect(await user.json(['blast', 'total'], { cwd: money })).toMatchObject({ complete: false });
});
