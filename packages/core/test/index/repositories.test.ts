import { mkdirSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { dependentsOf, gapsIn } from '#test/graph.js';
import { openAt } from '#test/project.js';

const lib = (one = 1, two = 2) => `export function one() { return ${one}; }\nexport function two() { return ${two}; }`;
const testOf = (name, from) => `import { ${name} } from '${from}'; test('${name}', () => ${name}());`;
const APP = {
  'one.test.ts': testOf('one', './vendor/lib/lib'),
  'two.test.ts': testOf('two', './vendor/lib/lib'),
  'own.ts': 'export function own() {}',
  'own.test.ts': testOf('own', './own'),
};
const ALL_TESTS = ['one.test.ts', 'own.test.ts', 'two.test.ts'];
const filesOf = async (project) => (await project.graph()).files;
const changedIn = async (project, range = {}) =>
  (await project.diff(range)).changed.map(({ path, status, symbols }) => `${path} ${status} ${symbols}`.trim());
const submodule = (root, ...args) => git(root, '-c', 'protocol.file.allow=always', 'submodule', ...args);

function initAt(folder, files) {
  writeFiles(folder, files);
  git(folder, 'init', '-q', '-b', 'main');
  commitAll(folder);
  return folder;
}

function withSubmodule(origin = makeRepo({ 'lib.ts': lib() })) {
  const root = makeRepo(APP);
  submodule(root, 'add', origin, 'vendor/lib');
  submodule(root, 'update', '--init', '--recursive');
  git(root, 'config', '-f', '.gitmodules', 'submodule.vendor/lib.ignore', 'all');
  commitAll(root);
  return { root, inner: join(root, 'vendor/lib') };
}

function bump(root, inner) {
  writeFiles(inner, { 'lib.ts': lib(5) });
  commitAll(inner);
  git(root, 'update-index', '--cacheinfo', `160000,${git(inner, 'rev-parse', 'HEAD').trim()},vendor/lib`);
}

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['with git', makeRepo],
  ['without git', makeFolder],
])('%s', (_, make) => {
  test('nested repositories are indexed under their own ignore rules, unless they are ignored', async () => {
    const root = make({ 'a.ts': '', '.gitignore': 'cache/\n*.gen.ts', 'cograph.json': '{ "ignore": ["third/"] }' });
    const inner = initAt(join(root, 'inner'), { 'b.ts': "import '../a';", 'c.gen.ts': '', '.gitignore': 'out/' });
    writeFiles(inner, { 'out/d.ts': '', 'private.ts': '', '.git/info/exclude': 'private.ts' });
    for (const folder of ['inner/deeper', 'inner/out/clone', 'cache/clone', 'third'])
      initAt(join(root, folder), { 'e.ts': '' });
    git(inner, 'worktree', 'add', '-q', join(root, 'another-checkout'));
    const project = await openAt(root);
    expect(await filesOf(project)).toEqual(['a.ts', 'inner/b.ts', 'inner/c.gen.ts', 'inner/deeper/e.ts']);
    expect(await dependentsOf(project, 'a.ts')).toEqual(['inner/b.ts']);
  });

  test.skipIf(process.platform !== 'linux')(
    'source with a Latin-1 name is an unknown until it is renamed',
    async () => {
      const root = make({ ...APP, 'tool.py': '' });
      const misnamed = Buffer.from(join(root, 'café.ts'), 'latin1');
      writeFileSync(misnamed, "export * from './own';");
      if (make === makeRepo) commitAll(root);
      const project = await openAt(root);
      expect(await project.blast('own.ts')).toMatchObject({
        tests: ALL_TESTS,
        risk: { level: 'medium' },
        unknowns: [{ path: 'caf\ufffd.ts', reason: expect.stringContaining('not valid UTF-8') }],
      });
      expect((await project.blast('tool.py')).unknowns).toEqual([]);
      unlinkSync(misnamed);
      expect(await project.blast('own.ts')).toMatchObject({ tests: ['own.test.ts'], unknowns: [] });
    },
  );
});

test("the project's own worktrees stay out of the graph and the diff, even if git took one for a submodule", async () => {
  const root = makeRepo({ 'a.ts': '' });
  git(root, 'worktree', 'add', '-q', 'trees/added');
  git(root, 'add', '-A');
  git(root, 'worktree', 'add', '-q', 'trees/untracked');
  writeFiles(root, { 'trees/untracked/a.ts': 'export const a = 1;' });
  const project = await openAt(root);
  expect(await filesOf(project)).toEqual(['a.ts']);
  expect(await project.diff()).toMatchObject({ changed: [], unknowns: [] });
});

describe('a submodule under ignore = all', () => {
  test('is compared symbol by symbol: edited, bumped, staged and committed', async () => {
    const { root, inner } = withSubmodule();
    const project = await openAt(root);
    const expectOne = async (range = {}) => {
      expect(await changedIn(project, range)).toEqual(['vendor/lib/lib.ts modified one']);
      expect(await project.tests([], range)).toMatchObject({ tests: ['one.test.ts'], complete: true, unknowns: [] });
    };
    expect(await changedIn(project)).toEqual([]);
    writeFiles(inner, { 'lib.ts': lib(5) });
    await expectOne();
    expect(await changedIn(project, { staged: true })).toEqual([]);
    bump(root, inner);
    await expectOne();
    await expectOne({ staged: true });
    git(root, 'commit', '-qm', 'bump', '--allow-empty');
    expect(await changedIn(project)).toEqual([]);
    await expectOne({ base: 'HEAD~1' });
    writeFiles(inner, { 'lib.ts': lib(5, 6), 'new.ts': '' });
    await expectOne({ base: 'HEAD~1..HEAD' });
    expect(await changedIn(project, { base: 'HEAD~1' })).toEqual([
      'vendor/lib/lib.ts modified one,two',
      'vendor/lib/new.ts added',
    ]);
  });

  test("is read through its own submodules, from a subfolder, and apart from a hook's index", async () => {
    const origin = makeRepo();
    submodule(origin, 'add', makeRepo({ 'lib.ts': lib() }), 'deep');
    commitAll(origin);
    const { root, inner } = withSubmodule(origin);
    writeFiles(inner, { 'deep/lib.ts': lib(1, 6) });
    vi.stubEnv('GIT_INDEX_FILE', join(root, '.git/index'));
    expect(await changedIn(await openAt(root))).toEqual(['vendor/lib/deep/lib.ts modified two']);
    expect(await changedIn(await openAt(join(root, 'vendor')))).toEqual(['lib/deep/lib.ts modified two']);
  });

  test.each([
    ['not checked out', (root) => submodule(root, 'deinit', '-f', '--all'), 'git submodule update --init'],
    ['removed', (root) => git(root, 'rm', '-qf', 'vendor/lib'), 'was removed'],
    [
      'without its earlier commit',
      (_, inner) => {
        writeFiles(inner, { '.git': null });
        initAt(inner, {});
      },
      'git fetch',
    ],
  ])('selects every test and says why when it is bumped and %s', async (_, spoil, cause) => {
    const { root, inner } = withSubmodule();
    bump(root, inner);
    git(root, 'commit', '-qm', 'bump', '--allow-empty');
    spoil(root, inner);
    const { tests, unknowns, risk } = await (await openAt(root)).diff({ base: 'HEAD~1' });
    expect(tests).toEqual(ALL_TESTS);
    expect(unknowns).toContainEqual({
      path: 'vendor/lib',
      line: 1,
      code: 'unread_part',
      reason: expect.stringContaining(cause),
    });
    expect(risk.level).not.toBe('low');
  });

  test('that is not checked out is an unknown for code, and selects the tests that may lead into it', async () => {
    const { root } = withSubmodule();
    writeFiles(root, { 'README.md': 'Words', 'apart.test.ts': "test('apart', () => {});" });
    commitAll(root);
    submodule(root, 'deinit', '-f', '--all');
    const project = await openAt(root);
    const unknowns = [
      { path: 'vendor/lib', line: 1, code: 'unread_part', reason: expect.stringContaining('not checked out') },
    ];
    expect(await project.tests(['own.ts'])).toMatchObject({ tests: ALL_TESTS, complete: true, unknowns });
    expect((await project.callers('own')).unknowns).toEqual(unknowns);
    expect((await project.blast('README.md')).unknowns).toEqual([]);
    expect((await project.diff()).unknowns).toEqual([]);
    submodule(root, 'update', '--init');
    expect(await project.tests(['own.ts'])).toMatchObject({ tests: ['own.test.ts'], complete: true, unknowns: [] });
  });

  test.skipIf(process.platform === 'win32')('is not entered once a symlink has taken its place', async () => {
    const { root, inner } = withSubmodule();
    writeFiles(root, { 'vendor/lib': null });
    symlinkSync(makeRepo({ 'lib.ts': lib() }), inner);
    expect(await filesOf(await openAt(root))).not.toContain('vendor/lib/lib.ts');
  });

  test('is watched, under its own rules', async () => {
    const { root, inner } = withSubmodule();
    mkdirSync(join(inner, 'empty'));
    const project = await openAt(root, { watch: true });
    const after = async (change) => {
      await project.graph();
      await delay(400);
      await project.graph();
      change();
      return (await filesOf(project)).filter((path) => path.includes('/'));
    };
    const exclude = git(inner, 'rev-parse', '--path-format=absolute', '--git-path', 'info/exclude').trim();
    expect(await after(() => writeFiles(inner, { 'empty/new.ts': '' }))).toContain('vendor/lib/empty/new.ts');
    expect(await after(() => writeFileSync(exclude, 'new.ts'))).toEqual(['vendor/lib/lib.ts']);
    expect(await after(() => initAt(join(root, 'clone'), { 'x.ts': '' }))).toContain('clone/x.ts');
    expect(await after(() => submodule(root, 'deinit', '-f', '--all'))).toEqual(['clone/x.ts']);
  });
});

test("an untracked clone is compared with its own last commit, or with its own ref of the base's name", async () => {
  const root = makeRepo(APP);
  git(root, 'branch', 'only-outside');
  const inner = initAt(join(root, 'vendor/lib'), { 'lib.ts': lib() });
  git(inner, 'checkout', '-qb', 'feature');
  writeFiles(inner, { 'lib.ts': lib(5) });
  commitAll(inner);
  writeFiles(inner, { 'lib.ts': lib(5, 6) });
  const project = await openAt(root);
  expect(await changedIn(project)).toEqual(['vendor/lib/lib.ts modified two']);
  expect(await changedIn(project, { base: 'main' })).toEqual(['vendor/lib/lib.ts modified one,two']);
  expect(await changedIn(project, { base: 'only-outside' })).toEqual(['vendor/lib/lib.ts added one,two']);
});

test('a folder of clones has a diff, unless some of its code is in none of them', async () => {
  const root = makeFolder({ 'README.md': '' });
  initAt(join(root, 'app'), { 'one.test.ts': testOf('one', '../lib/lib') });
  writeFiles(initAt(join(root, 'lib'), { 'lib.ts': lib() }), { 'lib.ts': lib(5) });
  const project = await openAt(root);
  expect((await project.tests()).tests).toEqual(['app/one.test.ts']);
  writeFiles(root, { 'loose.ts': '' });
  await expect(project.tests()).rejects.toThrow('not in a git repository');
});

test('source outside a sparse checkout is one unknown a folder, and no test of its language is ruled out', async () => {
  const root = makeRepo({
    'core/a.ts': 'export function a() {}',
    'core/through.test.ts': testOf('b', '../web/src/b'),
    'core/tool.py': '',
    'web/src/b.ts': "import { a } from '../../core/a'; export const b = () => a();",
    'web/src/c.ts': '',
    'docs/guide.md': '',
  });
  writeFiles(root, { 'web/src/c.ts': 'export const c = 1;' });
  commitAll(root);
  git(root, 'sparse-checkout', 'set', '--cone', 'core');
  const project = await openAt(root);
  const web = { path: 'web', reason: expect.stringContaining('sparse checkout') };
  expect(await project.blast('core/a.ts')).toMatchObject({
    tests: ['core/through.test.ts'],
    risk: { level: 'medium' },
    unknowns: [web],
  });
  expect(await project.tests([], { base: 'HEAD~1' })).toMatchObject({
    tests: ['core/through.test.ts'],
    unknowns: [web, { path: 'web/src/c.ts' }],
  });
  expect((await project.tables()).unknowns).toMatchObject([web]);
  expect(gapsIn(await project.blast('core/tool.py'))).toEqual([]);
  git(root, 'sparse-checkout', 'disable');
  expect((await project.blast('core/a.ts')).unknowns).toEqual([]);
});
