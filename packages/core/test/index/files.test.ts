import { readdirSync, readFileSync, statSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { callersOf, dependentsOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const X = 'export const x = 1;';
const PAIR = { 'a.ts': 'export function a() {}', 'b.ts': "import { a } from './a'; export const b = () => a();" };

describe.each([
  ['with git', makeRepo],
  ['without git', makeFolder],
])('%s', (_, make) => {
  test('ignored files, dependencies and secrets are left out', async () => {
    const root = make();
    writeFiles(root, {
      '.gitignore': '\ufeffbuild/\r\n*.gen.ts\r\n',
      'src/.gitignore': '!kept.gen.ts\n/local.ts',
      'cograph.json': '{ "ignore": ["vendor"] }',
      ...Object.fromEntries(
        'src/a.ts src/kept.gen.ts src/deep/local.ts src/local.ts b.gen.ts build/c.ts vendor/d.ts node_modules/e/index.js'
          .split(' ')
          .map((path) => [path, X]),
      ),
      '.env': 'TOKEN=hunter2hunter2',
      'keys/server.pem': 'hunter2hunter2',
      'notes.txt': '-----BEGIN RSA PRIVATE KEY-----\nhunter2hunter2\n',
    });
    const project = await openAt(root);
    expect((await project.graph()).files).toEqual(['src/a.ts', 'src/deep/local.ts', 'src/kept.gen.ts']);
    await project.close();
    for (const name of readdirSync(join(root, '.cograph')))
      expect(readFileSync(join(root, '.cograph', name), 'latin1')).not.toContain('hunter');
  });

  test.skipIf(process.platform === 'win32')('a symlink never leads outside, and a loop is harmless', async () => {
    const root = make(PAIR);
    const outside = makeFolder({ 'secret.ts': X });
    symlinkSync(join(outside, 'secret.ts'), join(root, 'leak.ts'));
    symlinkSync(outside, join(root, 'folder'));
    symlinkSync(root, join(root, 'loop'));
    symlinkSync('self.ts', join(root, 'self.ts'));
    expect((await (await openAt(root)).graph()).files).toEqual(['a.ts', 'b.ts']);
  });
});

test('the index ignores itself in git, and follows checkouts', async () => {
  const root = makeRepo(PAIR);
  const project = await openAt(root);
  await project.index();
  expect(git(root, 'status', '--porcelain')).toBe('');
  git(root, 'checkout', '-qb', 'other');
  writeFiles(root, { 'b.ts': null, 'c.ts': PAIR['b.ts'] });
  commitAll(root);
  expect(await dependentsOf(project, 'a.ts')).toEqual(['c.ts']);
  git(root, 'checkout', '-q', 'main');
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
});

test('an edit that keeps the size and the modification time is seen', async () => {
  const root = makeFolder({ ...PAIR, 'c.ts': PAIR['a.ts'] });
  const project = await openAt(root);
  utimesSync(join(root, 'b.ts'), 1000, 1000);
  await project.index();
  writeFiles(root, { 'b.ts': PAIR['b.ts'].replace('./a', './c') });
  utimesSync(join(root, 'b.ts'), 1000, 1000);
  expect(await dependentsOf(project, 'c.ts')).toEqual(['b.ts']);
});

const TEXT = "// é\nimport { café } from './é 中/a';\n\nexport const b = () => café();\n";
test.each([
  ['a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['CR', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Latin-1', Buffer.from(TEXT.replace('中', '\\u4e2d'), 'latin1')],
])('a file saved with %s reads as a clean one', async (_, bytes) => {
  const project = await projectOf({ 'é 中/a.ts': 'export function café() {}', 'b.ts': bytes });
  expect((await project.callers('café')).callers).toMatchObject([{ path: 'b.ts', line: 4, symbol: 'b' }]);
});

test('binary, minified, oversized and bottomless files are skipped, and the answers say so', async () => {
  const project = await projectOf({
    ...PAIR,
    'binary.ts': Buffer.from([0, 0, 0, 0, 255, 254, 1]),
    'bundle.js': 'var a=f(1);'.repeat(1000),
    'deep.ts': `const a = ${'[\n'.repeat(10_000)}${']\n'.repeat(10_000)}`,
    'huge.ts': `import './a';\n${'// padding\n'.repeat(100_000)}`,
    'apart.ts': '// padding\n'.repeat(100_000),
  });
  const { skipped } = await project.index();
  expect(skipped.map(({ path, reason }) => `${path} ${reason.split(' (')[0]}`)).toEqual([
    'apart.ts oversized',
    'binary.ts binary',
    'bundle.js minified',
    'deep.ts cannot be parsed',
    'huge.ts oversized',
  ]);
  expect((await project.blast('a.ts')).unknowns.map(({ path }) => path)).toEqual(['binary.ts', 'deep.ts', 'huge.ts']);
});

test('a project large enough for worker threads gives the same answers, with progress, and can be cancelled', async () => {
  const chain = Object.fromEntries(
    Array.from({ length: 400 }, (_, at) => [`link${at}.ts`, `export * from './link${at + 1}';`]),
  );
  const project = await projectOf({
    ...chain,
    'link400.ts': PAIR['a.ts'],
    'b.ts': PAIR['b.ts'].replace('./a', './link0'),
  });
  const controller = new AbortController();
  await expect(
    project.index({ signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toMatchObject({ code: 'ABORTED' });
  const phases = new Set();
  expect(await project.index({ onProgress: ({ phase }) => phases.add(phase) })).toMatchObject({
    files: 402,
    changed: 402,
  });
  expect([...phases]).toEqual(['parsing', 'linking']);
  expect(await callersOf(project, 'a')).toEqual(['b.ts b']);
});

test('a chain of named re-exports that is too long to follow is reported', async () => {
  const chain = Object.fromEntries(
    Array.from({ length: 120 }, (_, at) => [`link${at}.ts`, `export { a } from './link${at + 1}';`]),
  );
  const project = await projectOf({
    ...chain,
    'link120.ts': PAIR['a.ts'],
    'b.ts': PAIR['b.ts'].replace('./a', './link0'),
  });
  expect((await project.callers('a')).unknowns).toContainEqual({
    code: 'long_reexport_chain',
    path: 'b.ts',
    line: 1,
    reason: expect.stringContaining('re-exports'),
  });
});

test.each([
  ['garbage', (path) => writeFileSync(path, 'not a database'.repeat(999))],
  ['a cut', (path) => truncateSync(path, statSync(path).size >> 1)],
  ['nothing', (path) => truncateSync(path)],
  ['overwritten pages', (path) => writeFileSync(path, readFileSync(path).fill(0x5a, 16_384))],
])('an index damaged by %s is rebuilt quietly', async (_, damage) => {
  const root = makeFolder(PAIR);
  const first = await openAt(root);
  const { indexPath } = await first.index();
  await first.close();
  damage(indexPath);
  expect(await dependentsOf(await openAt(root), 'a.ts')).toEqual(['b.ts']);
});

test.skipIf(process.platform === 'win32')('an index that is deleted under an open project is rebuilt', async () => {
  const root = makeFolder(PAIR);
  const project = await openAt(root);
  await project.index();
  writeFiles(root, { '.cograph': null, 'c.ts': PAIR['b.ts'] });
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts', 'c.ts']);
});

test('a root that cannot hold the index gets one elsewhere, with a warning', async () => {
  const warnings = [];
  const project = await projectOf(
    { ...PAIR, '.cograph': 'a file in the way' },
    { onWarning: (message) => warnings.push(message) },
  );
  expect(await dependentsOf(project, 'a.ts')).toEqual(['b.ts']);
  expect(warnings).toEqual([expect.stringContaining('Cannot write to')]);
});

test.each([
  ['{ "ignore": [1] }', '"ignore" must be a list of strings'],
  ['{ "ignroe": [] }', '"ignroe" is not a setting'],
  ['{\n"ignore": [', 'line 2'],
])('a faulty cograph.json is an error that names the cause', async (text, cause) => {
  const project = await projectOf({ ...PAIR, 'cograph.json': text });
  await expect(project.index()).rejects.toMatchObject({
    code: 'INVALID_CONFIG',
    message: expect.stringContaining(cause),
  });
});
