import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maskSecrets } from '@cograph/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { HARMLESS, random, SECRETS } from './secret-samples.js';

test('each secret is masked, whole, and nothing around it', () => {
  expect(SECRETS.map(([text]) => maskSecrets(text))).toEqual(
    SECRETS.map(([text, secret]) =>
      text
        .replace(secret, '[secret]')
        // All of a webhook's path, and all cookies, count as the secret.
        .replace(/(?<=hooks\/)\d+\/|theme=dark; sid=/, '')
        .replace(/https:\/\/hooks\.slack.*/, (address) => (secret ? '[secret]' : address)),
    ),
  );
});

test('prose about passwords, placeholders, references and code are left as they are', () => {
  expect(HARMLESS.map(maskSecrets)).toEqual(HARMLESS);
});

test('sync holds back every note with a secret, and shares all the others', async () => {
  const { root, memory } = await openAt(makeRepo());
  const texts = [...SECRETS.map(([text]) => text), ...HARMLESS];
  await memory.graph.createEntities(texts.map((text, at) => ({ name: `note ${at}`, observations: [text] })));
  const { heldBack } = await memory.sync();
  const folder = join(root, '.cograph-memory');
  const shared = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join();
  expect(texts.filter((text) => shared.includes(JSON.stringify(text)))).toEqual(HARMLESS);
  expect(heldBack).toHaveLength(SECRETS.length);
});

test('a secret is found among any other lines, however long it is', () => {
  const others = fc.array(fc.constantFrom(...HARMLESS), { maxLength: 4 });
  fc.assert(
    fc.property(
      others,
      fc.constantFrom(...SECRETS),
      others,
      fc.constantFrom('\n', '\r\n'),
      (above, [text, secret], below, end) => {
        expect(maskSecrets([...above, text, ...below].join('\n').replaceAll('\n', end))).not.toContain(secret);
      },
    ),
    { seed: seedOf(13), numRuns: 500 },
  );
  expect(maskSecrets(`DB_PASS=${random(2000, 'abc!')} next`)).toBe('DB_PASS=[secret] next');
});

// At this length a pattern that took quadratic time would need minutes, and the test's own limit would end it.
test('a long run of any opening is read to its end', () => {
  const runs = [
    'a',
    'A1',
    ' ',
    '-',
    '|',
    '"',
    'pwd=$',
    'a://a:',
    'eyJ-',
    'sk-',
    'xoxb-',
    'curl ',
    'SG.',
    '/hooks',
    '\n',
  ];
  for (const run of runs) {
    const text = `password ${run.repeat(300_000 / run.length)}\n\nDB_PASS=swordfish`;
    expect(maskSecrets(text).slice(-16)).toBe('DB_PASS=[secret]');
  }
});

test("the vendors' rules also load where Node cannot require an ES module", () => {
  const script = `const { maskSecrets } = await import(process.argv[1]);
    await import('@secretlint/secretlint-rule-preset-recommend');
    await new Promise(setImmediate);
    console.log(maskSecrets('use ' + 'dapi' + '0a'.repeat(16)));`;
  const core = new URL('../../dist/internal.js', import.meta.url);
  const flags = ['--no-experimental-require-module', '--input-type=module', '-e', script, core.href];
  const { stdout, stderr } = spawnSync(process.execPath, flags, { cwd: new URL('.', core), encoding: 'utf8' });
  expect(stdout + stderr).toBe('use [secret]\n');
});
