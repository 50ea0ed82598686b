import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { commitAll, makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const pathsOf = ({ results }) => results.map(({ path }) => path);
const firstFor = async (project, query, options) => pathsOf(await project.search(query, options))[0];

/** Two files that tie, so that `a/` comes first by its name alone. */
const RETRY = 'export function retryUpload() {\n  return backoff();\n}\n';
const TWINS = {
  'a/retry.ts': RETRY,
  'a/main.ts': "import { retryUpload as go } from './retry';\ngo();\n",
  'b/retry.ts': RETRY,
  'b/main.ts': "import { retryUpload as go } from './retry';\ngo();\n",
};

describe('relevance', () => {
  test('a definition comes before its uses, and source before tests unless tests are asked for', async () => {
    const uses = `import { parseToken } from './x';\nexport function check() {\n${'  parseToken();\n'.repeat(5)}}\n`;
    const project = await projectOf({
      'x.ts': 'export function parseToken() {}\n',
      'use.ts': uses,
      'use.test.ts': uses,
    });
    expect([...new Set(pathsOf(await project.search('parseToken')))]).toEqual(['x.ts', 'use.ts', 'use.test.ts']);
    expect(await firstFor(project, 'tests for check')).toBe('use.test.ts');
  });

  test.each([
    ['validation', 'validator'],
    ['composition', 'compose'],
    ['configuration', 'cfg'],
    ['web socket', 'websocket'],
    ['user id', 'USER_ID'],
  ])('"%s" finds %s', async (query, name) => {
    const project = await projectOf({ 'a.ts': 'export const other = 1;\n', 'b.ts': `export const ${name} = 1;\n` });
    expect(pathsOf(await project.search(query))).toEqual(['b.ts']);
  });

  test('a message as typed comes before code that only has its words', async () => {
    const project = await projectOf({
      'quota.ts': 'export function exceededQuota(storage) {\n  return storage.quota.exceeded;\n}\n',
      'x.ts': "export function put() {\n  throw new Error('Storage quota was exceeded');\n}\n",
    });
    expect(await firstFor(project, 'exceeded storage quota')).toBe('quota.ts');
    expect(await firstFor(project, 'Storage quota was exceeded')).toBe('x.ts');
  });

  test('words in a path count', async () => {
    const project = await projectOf({
      'a.ts': 'export function run() {}\n',
      'billing/refund.ts': 'export function run() {}\n',
    });
    expect(await firstFor(project, 'run a refund')).toBe('billing/refund.ts');
    expect(await firstFor(project, 'run billing')).toBe('billing/refund.ts');
  });

  test('a lock file is found by name, and its body is not searched', async () => {
    const project = await projectOf({ 'yarn.lock': `${'filler@1:\n'.repeat(5000)}leftpad@1:\n` });
    expect(await firstFor(project, 'yarn')).toBe('yarn.lock');
    expect((await project.search('leftpad')).results).toEqual([]);
  });

  test('words that occur nowhere are named, and lower the score', async () => {
    const project = await projectOf(TWINS);
    const partly = await project.search('retry zebra giraffe');
    expect(partly.unmatched).toEqual(['zebra', 'giraffe']);
    expect(partly.results[0].score).toBeLessThan(0.65);
    expect((await project.search('retry')).results[0].score).toBeGreaterThan(0.65);
  });

  test('the parts of a score add up to it', async () => {
    const { results } = await (await projectOf(TWINS)).search('retry', { explain: true, currentFile: 'b/main.ts' });
    expect(results).toHaveLength(4);
    for (const { score, parts } of results) {
      expect((parts.relevance + parts.proximity + parts.recency + parts.expansions) * parts.sameFile).toBeCloseTo(
        score,
      );
      expect(Object.values(parts.signals).reduce((sum, value) => sum + value)).toBeCloseTo(parts.relevance);
    }
  });
});

describe('what reorders results', () => {
  test('the current file, given or named in the query', async () => {
    const project = await projectOf(TWINS);
    expect(await firstFor(project, 'backoff')).toBe('a/retry.ts');
    expect(await firstFor(project, 'backoff', { currentFile: 'b/main.ts' })).toBe('b/retry.ts');
    expect((await project.search('backoff in b/main.ts')).currentFile).toBe('b/main.ts');
  });

  test.each(['', 'app'])('a later commit, then an uncommitted edit (root: "%s")', async (folder) => {
    vi.stubEnv('GIT_COMMITTER_DATE', '2024-01-01T00:00:00Z');
    const top = makeRepo(Object.fromEntries(Object.entries(TWINS).map(([path, text]) => [join(folder, path), text])));
    vi.unstubAllEnvs();
    const project = await openAt(join(top, folder));
    expect(await firstFor(project, 'backoff')).toBe('a/retry.ts');
    writeFiles(project.root, { 'b/retry.ts': `${RETRY}\n` });
    commitAll(top);
    expect(await firstFor(project, 'backoff')).toBe('b/retry.ts');
    writeFiles(project.root, { 'a/retry.ts': `${RETRY}\n` });
    expect(await firstFor(project, 'backoff')).toBe('a/retry.ts');
  });

  test('an expansion, for later processes too, and most under a like query', async () => {
    const project = await projectOf(TWINS);
    await project.expandChunk('b/retry.ts#retryUpload', { query: 'backoff' });
    const later = await openAt(project.root);
    const [[alike], [other]] = await Promise.all(
      ['backoff', 'upload'].map(async (query) => (await later.search(query, { explain: true })).results),
    );
    expect([alike.path, other.path]).toEqual(['b/retry.ts', 'b/retry.ts']);
    expect(alike.parts.expansions).toBeGreaterThan(other.parts.expansions);
    expect((await later.searchStatus()).expansions).toBe(1);
  });

  test('a damaged record of expansions is started afresh', async () => {
    const project = await projectOf(TWINS);
    await project.index();
    writeFileSync(join(project.root, '.cograph/expansions-v1.sqlite'), 'not a database'.repeat(100));
    await project.expandChunk('b/retry.ts#retryUpload');
    expect(await firstFor(project, 'backoff')).toBe('b/retry.ts');
  });
});

describe('arguments', () => {
  test('excluded ids make room for the next, and a path narrows the search', async () => {
    const project = await projectOf(TWINS);
    const ids = (await project.search('retry')).results.map(({ id }) => id);
    const rest = await project.search('retry', { limit: 2, exclude: ids.slice(0, 2) });
    expect([rest.total, ...rest.results.map(({ id }) => id)]).toEqual([4, ...ids.slice(2)]);
    expect(pathsOf(await project.search('retry', { path: 'b' }))).toEqual(['b/retry.ts', 'b/main.ts']);
  });

  test.each([
    [' ', {}, 'INVALID_INPUT'],
    ['retry', { limit: -1 }, 'INVALID_INPUT'],
    ['retry', { limit: 1e9 }, 'INVALID_INPUT'],
    ['retry', { currentFile: 'a/retri.ts' }, 'NOT_FOUND'],
    ['retry', { path: '../elsewhere' }, 'OUTSIDE_ROOT'],
    ['retry', { signal: AbortSignal.abort() }, 'ABORTED'],
  ])('bad input %# is refused', async (query, options, code) => {
    await expect((await projectOf(TWINS)).search(query, options)).rejects.toMatchObject({ code });
  });

  test('queries in other scripts, without accents or with punctuation find their text', async () => {
    const project = await projectOf({
      'zh.ts': '// 检查令牌是否过期\nexport const a = 1;\n',
      'ja.md': 'ユーザーの認証を行う\n',
      'fr.txt': 'Résumé du café\n',
      'url.ts': "export const b = '/api/sign-in';\n",
    });
    const found = [];
    for (const query of ['令牌过期', '認証', 'resume cafe', '"api/sign-in', 'sign-in* AND (NEAR'])
      found.push(await firstFor(project, query));
    expect(found).toEqual(['zh.ts', 'ja.md', 'fr.txt', 'url.ts', 'url.ts']);
  });

  test('any text is a query', async () => {
    const project = await projectOf(TWINS);
    const text = fc.string({
      unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'"*:-@.#\\\0')),
    });
    const property = fc.asyncProperty(text, async (noise) => {
      const { results } = await project.search(`${noise} backoff`);
      expect(results.filter(({ path, score }) => path.endsWith('retry.ts') && score > 0)).toHaveLength(2);
    });
    await fc.assert(property, { seed: seedOf(6), numRuns: 60 });
  });
});

test('after any edits, answers equal those of a fresh index', async () => {
  const word = fc.constantFrom('apple', 'berry', 'cherry', 'date');
  const body = fc
    .array(fc.tuple(word, word), { maxLength: 4 })
    .map((pairs) => pairs.map(([a, b], at) => `export function ${a}${at}() { ${b}(); }\n`).join(''));
  const edits = fc.array(
    fc.dictionary(
      word.map((name) => `${name}.ts`),
      fc.option(body),
    ),
    { minLength: 3, maxLength: 6 },
  );
  const property = fc.asyncProperty(edits, async (rounds) => {
    const project = await projectOf({});
    for (const files of rounds) {
      writeFiles(project.root, files);
      await project.search('apple');
    }
    const fresh = await projectOf(Object.assign({}, ...rounds));
    expect(await project.search('apple cherry')).toEqual(await fresh.search('apple cherry'));
  });
  await fc.assert(property, { seed: seedOf(6), numRuns: 12 });
});

test('a file that changes while the answer is being made is never shown at its old lines', async () => {
  const root = makeFolder({ 'a.ts': RETRY });
  let isEdited = false;
  const onProgress = () => {
    if (!isEdited) writeFiles(root, { 'a.ts': `export const other = 1;\n\n${RETRY}` });
    isEdited = true;
  };
  const [found] = (await (await openAt(root)).search('backoff', { onProgress })).results;
  expect(found).toMatchObject({ startLine: 3, text: RETRY.trimEnd() });
});

test('keys in secret or excluded files are in no answer and no database', async () => {
  const root = makeRepo({ 'a.ts': RETRY, '.env': 'KEY=hunterone\n', 'server.key': 'huntertwo\n' });
  writeFiles(root, { '.git/info/exclude': 'private.ts\n', 'private.ts': "export const key = 'hunterthree';\n" });
  const outside = makeFolder({ 'other.ts': RETRY });
  const project = await openAt(root);
  expect((await project.search('hunterone huntertwo hunterthree')).results).toEqual([]);
  for (const id of ['.env', 'server.key', 'private.ts#key', `../${basename(outside)}/other.ts`]) {
    await expect(project.expandChunk(id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
  const stored = readdirSync(join(root, '.cograph')).map((name) =>
    readFileSync(join(root, '.cograph', name), 'latin1'),
  );
  expect(stored.join()).toContain('backoff');
  expect(stored.join()).not.toContain('hunter');
});

describe('with memory', () => {
  const FILES = { 'a.ts': `${RETRY}\nexport function paint() {}\n` };

  test('a search brings the memories on its results, and not those on their neighbours', async () => {
    const project = await projectOf(FILES);
    await project.memory.add({ content: 'Gave up too early once.', anchors: ['a.ts#retryUpload'] });
    await project.memory.add({ content: 'Slow on phones.', anchors: ['a.ts#paint'] });
    expect((await project.search('backoff')).memories.map(({ content }) => content)).toEqual([
      'Gave up too early once.',
    ]);
  });

  test('a task brings recalled and anchored memories once each, and the last checkpoint', async () => {
    const project = await projectOf(FILES);
    await project.memory.add({ content: 'Gave up too early once.', anchors: ['a.ts#retryUpload'] });
    await project.memory.add({ content: 'The backoff is capped at a minute.', anchors: ['a.ts#retryUpload'] });
    await project.memory.add({ content: 'Any backoff needs jitter.' });
    await project.memory.checkpoints.save('Half of the backoff is done', ['Add jitter']);
    const { memories, checkpoint, results } = await project.startTask('change the backoff');
    expect(memories.map(({ content }) => content.slice(0, 4))).toEqual(['The ', 'Any ', 'Gave']);
    expect([checkpoint.openTasks, results[0].symbol]).toEqual([['Add jitter'], 'retryUpload']);
  });

  test('a damaged memory costs a notice, and not the code', async () => {
    const project = await projectOf(FILES);
    await project.memory.add({ content: 'Anything', anchors: ['a.ts'] });
    const { path } = await project.memory.health();
    await project.close();
    rmSync(`${path}-wal`, { force: true });
    writeFileSync(path, 'not a database'.repeat(1000));
    const { results, notices } = await (await openAt(project.root)).startTask('backoff');
    expect([results[0].symbol, notices]).toEqual(['retryUpload', [expect.stringContaining('Memories are left out')]]);
  });
});
