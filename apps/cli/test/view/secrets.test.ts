import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

const TOKEN = `gh${'p'}_${'a1B2'.repeat(9)}`;

/** Every secret has `a1B2` or `swordfish` in it. The long texts put one across the point where they are cut. */
async function changedProject() {
  const root = makeRepo({
    'a.ts': 'export const connect = (...args: unknown[]) => 1;',
    'b.ts': "import { connect } from './a';\nexport const b = () => connect({ password: 'swordfish' });",
    'hook.ts': `import express from 'express';\nimport { connect } from './a';\nexpress().post('/hooks/${TOKEN}', () => connect());`,
    'c.ts': `import { connect } from './a';\nexport const c = () => connect('${'. '.repeat(77)}', '${TOKEN}');`,
  });
  const { memory } = await openAt(root);
  await memory.add({ content: `Deploy with ${TOKEN}`, anchors: ['a.ts'], tags: ['PASSWORD=swordfish'] });
  await memory.add({ content: `${'word '.repeat(77)}${TOKEN}`, anchors: ['a.ts'] });
  await memory.add({ content: 'The password is hashed first', anchors: ['a.ts'] });
  const [from, to] = ['postgres://app:swordfish@db', 'postgres://app:swordfish2@db'];
  await memory.graph.createRelations([{ from, to, relationType: 'with DB_PASS=swordfish' }], { createEnds: true });
  writeFiles(root, { 'a.ts': 'export const connect = (...args: unknown[]) => 2;' });
  return root;
}

test('the page masks secrets in lines of code, memories, tags, names and relations', async () => {
  const page = readFileSync(cographJson(await changedProject(), 'view', '--diff', '--no-open').path, 'utf8');
  const json = /id="data">(.*?)<\/script>/s.exec(page)[1];
  expect(json).not.toMatch(/a1B2|swordfish/);
  const { lines, impact, memories, relations } = JSON.parse(json);
  expect(lines['b.ts:2']).toBe("export const b = () => connect({ password: '[secret]' });");
  expect(impact.memories.map(({ content }) => content)).toEqual(
    expect.arrayContaining(['Deploy with [secret]', 'The password is hashed first']),
  );
  const [{ from, to }] = relations;
  expect(from).not.toBe(to);
  expect(memories.map(({ name }) => name)).toEqual(expect.arrayContaining([from, to]));
});

test('the pull-request comment masks what sync would hold back', async () => {
  const { stdout } = cograph(await changedProject(), ['diff', '--format', 'markdown']);
  expect(stdout).not.toMatch(/a1B2|swordfish/);
  expect(stdout).toContain('Deploy with \\[secret\\]');
  expect(stdout).toContain('The password is hashed first');
});
