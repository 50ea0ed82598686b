import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';

const FILES = {
  'src/a.ts': 'export const a = () => 1;',
  'src/b.ts': "import { a } from './a';\nexport const b = () => a();",
};

const dataIn = (path) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(readFileSync(path, 'utf8'))[1]);

test('by default the page goes where git does not see it', () => {
  const root = makeRepo(FILES);
  const { path, opened } = cographJson(join(root, 'src'), 'view', 'a.ts', '--no-open');
  expect({ path, opened }).toEqual({ path: join(root, '.cograph', 'view.html'), opened: false });
  expect(dataIn(path)).toMatchObject({
    impact: { target: 'src/a.ts' },
    lines: { 'src/b.ts:2': 'export const b = () => a();' },
  });
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('--staged shows a diff, and --no-memory leaves every memory out', () => {
  const root = makeRepo(FILES);
  cographJson(root, 'memory', 'add', 'A private hunch', '--anchor', 'src/a.ts');
  writeFiles(root, { 'src/a.ts': 'export const a = () => 2;' });
  git(root, 'add', '-A');
  const write = (...flags) =>
    cographJson(root, 'view', '--staged', '--no-open', '--out', 'new/page.html', ...flags).path;
  expect(dataIn(write()).impact).toMatchObject({
    changed: [{ path: 'src/a.ts' }],
    memories: [{ content: 'A private hunch' }],
  });
  expect(readFileSync(write('--no-memory'), 'utf8')).not.toContain('private hunch');
});

test.skipIf(process.platform === 'win32')('the browser gets the page’s address', () => {
  const bin = makeFolder({ browser: '#!/bin/sh\nprintf %s "$1" > "$0.log"' });
  chmodSync(join(bin, 'browser'), 0o755);
  const root = makeFolder(FILES);
  const { stdout } = cograph(root, ['view', '--out', 'a & b #1.html'], { env: { BROWSER: join(bin, 'browser') } });
  expect(stdout).toContain('Opened');
  expect(readFileSync(join(bin, 'browser.log'), 'utf8')).toBe(pathToFileURL(join(root, 'a & b #1.html')).href);
});

test('having no browser is no failure', () => {
  const root = makeFolder(FILES);
  const { status, stdout } = cograph(root, ['view'], { env: { BROWSER: join(root, 'absent') } });
  expect(status).toBe(0);
  expect(stdout).toContain(`Wrote ${join(root, '.cograph', 'view.html')}\nNo browser`);
});

test.each([
  [['view', '--no-open', 'src/nope.ts'], 'src/nope.ts'],
  [['view', '--no-open', 'src/a.ts', '--diff'], 'not both'],
  [['view', '--no-open', '--out', 'src/a.ts'], 'not an HTML file'],
  [['view', '--no-open', '--out', 'new.ts'], 'ends in .html'],
  [['view', '--no-open', '--out', 'new/page'], 'ends in .html'],
  [['view', '--no-open', '--out', 'src'], 'not an HTML file'],
  [['blast', 'src/a.ts', '--format', 'markdown'], 'text, mermaid, dot'],
  [['graph', '--format', 'dot', '--json'], 'cannot be used with'],
])('%j is refused, and writes nothing', (args, message) => {
  const root = makeRepo(FILES);
  expect(cograph(root, args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
  expect(existsSync(join(root, '.cograph', 'view.html'))).toBe(false);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test.skipIf(process.platform === 'win32')('--out does not write through a link to a source file', () => {
  const root = makeFolder(FILES);
  symlinkSync('src/a.ts', join(root, 'page.html'));
  expect(cograph(root, ['view', '--no-open', '--out', 'page.html']).stderr).toContain('not an HTML file');
  expect(readFileSync(join(root, 'src/a.ts'), 'utf8')).toBe(FILES['src/a.ts']);
});

test('--format reaches blast, diff and graph, and --fail-on still trips', () => {
  const root = makeRepo(FILES);
  writeFiles(root, { 'src/a.ts': 'export const a = () => 2;' });
  expect(cograph(root, ['blast', 'a', '--format', 'mermaid']).stdout).toMatch(/^flowchart .*n1 --> n0/s);
  expect(cograph(root, ['diff', '--format', 'dot']).stdout).toMatch(/^digraph .*n1 -> n0/s);
  expect(cograph(root, ['graph', '--format', 'dot']).stdout).toMatch(/^digraph .*n1 -> n0/s);
  const { status, stdout } = cograph(root, ['diff', '--format', 'markdown', '--fail-on', 'low']);
  expect({ status, stdout }).toEqual({ status: 3, stdout: expect.stringMatching(/^<!-- cograph -->\n### /) });
});

test('the comment has the chain of a transitive dependent, and --json has no chains', () => {
  const root = makeRepo({ ...FILES, 'src/c.ts': "import { b } from './b';\nexport const c = () => b();" });
  writeFiles(root, { 'src/a.ts': 'export const a = () => 2;' });
  expect(cograph(root, ['diff', '--format', 'markdown']).stdout).toContain(
    '`src/c.ts:2` `c calls b` → `src/b.ts:2` `b calls a`',
  );
  expect(cographJson(root, 'diff')).not.toHaveProperty('chains');
});

test('a step that many chains share is in the page once', () => {
  const users = Array.from({ length: 30 }, (_, at) => [`src/user${at}.ts`, "import { b } from './b';\nb();"]);
  const root = makeFolder({ ...FILES, ...Object.fromEntries(users) });
  const { steps, chains } = dataIn(cographJson(root, 'view', 'a', '--no-open').path).impact;
  expect([steps.length, chains.flat().length]).toEqual([31, 61]);
});

test.each([
  ['a call’s arguments', 'a(\n    1,\n\n    2,\n  );', 'a(\n  1,\n  2,\n);'],
  ['no block', 'if (a()) {\n    return;\n  }', 'if (a()) {'],
  ['no secret', "a({\n    password: 'swordfish',\n  });", "a({\n  password: '[secret]',\n});"],
])('the code of a step goes on over %s', (_, statement, shown) => {
  const root = makeFolder({ ...FILES, 'src/b.ts': `import { a } from './a';\nfunction b() {\n  ${statement}\n}` });
  expect(dataIn(cographJson(root, 'view', 'a', '--no-open').path).lines).toEqual({ 'src/b.ts:3': shown });
});
