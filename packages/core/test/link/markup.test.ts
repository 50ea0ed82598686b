import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { dependentsOf, importsOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { extractFacts } from '../../src/frameworks/registry.js';

const FENCE = '```';
const lib = { 'lib/a.ts': 'export const a = () => 1;\nexport const b = () => 2;', 'lib/shown.ts': 'export default 1;' };

test('markup imports in its expressions, and not in its text or comments', async () => {
  const project = await projectOf({
    ...lib,
    'A.svelte': `<p>import('./lib/shown')</p><!-- {import('./lib/shown')} -->
      {#await import(
        './lib/a') then m}{m.a()}{/await}`,
    'B.vue': `<template><c :is="lazy(() => import('./lib/a'))" title="import('./lib/shown')" /></template>`,
    'C.vue': `<template><img v-bind:src='require("./lib/a")'>{{ import('./Page.vue') }}</template>`,
    'D.astro': "---\nconst dir = './lib';\n---\n<Code code={`import('./lib/shown')`} />{import(`${dir}/a.ts`)}",
    'E.svelte': "{#each Object.keys(import.meta.glob('./lib/a*.ts')) as path}{path}{/each}",
    'Page.vue': '<template><p /></template>',
  });
  expect(await dependentsOf(project, 'lib/a.ts#a')).toEqual(['A.svelte', 'B.vue', 'C.vue', 'D.astro', 'E.svelte']);
  expect(await dependentsOf(project, 'Page.vue')).toEqual(['C.vue']);
  expect(await dependentsOf(project, 'lib/shown.ts')).toEqual([]);
  expect((await project.graph()).imports).toContainEqual(expect.objectContaining({ from: 'A.svelte', line: 2 }));
});

test('a computed import in markup is an unknown', async () => {
  const project = await projectOf({ ...lib, 'A.svelte': '{#await import(path)}{/await}' });
  expect((await project.blast('lib/a.ts')).unknowns).toMatchObject([{ path: 'A.svelte' }]);
});

describe('Markdown', () => {
  const example = `${FENCE}js\nimport shown from './lib/shown';\n\n<script>import shown from './lib/shown';</script>\n${FENCE}`;
  const script = "<script>\n  import { a } from './lib/a';\n  const s = `x`;\n</script>";
  const files = {
    ...lib,
    'post.mdx': `---\ntitle: A\n---\nimport {\n\n  a,\n} from './lib/a'\n\n# Brewing tea\n\nimport duties are due.\n\n${example}\n\n{a()}`,
    'again.mdx': "export * from './lib/a';\n\nexport const Box = () => <b>x</b>;",
    'post.svx': `${script}\n\n# Steeping leaves\n\n${example}\n\n\`{import('./lib/shown')}\``,
    'post.md': `# Title\n\n${example}\n\n${script}`.replaceAll('\n', '\r\n'),
    'README.md': `# Plain\n\nimport shown from './lib/shown';\n\n~~~~\n${example}\n~~~\n${script}\n~~~~\n\n    <script>import './lib/shown';</script>\n\n<!--\n${script}\n-->`,
    'page.md': '---\nlayout: ./Frame.astro\n---\n# Page',
    'Frame.astro': '<slot />',
    'post.test.ts': "import Post from './post.mdx'; test('a', () => Post());",
  };

  test('imports in statements and scripts, and not in examples or prose', async () => {
    const project = await projectOf(files);
    const { dependents, tests, unknowns } = await project.blast('lib/a.ts#a');
    expect(dependents.map(({ path }) => path).sort()).toEqual([
      'again.mdx',
      'post.md',
      'post.mdx',
      'post.svx',
      'post.test.ts',
    ]);
    expect({ tests, unknowns }).toEqual({ tests: ['post.test.ts'], unknowns: [] });
    expect(await dependentsOf(project, 'lib/a.ts#b')).toEqual(['again.mdx']);
    expect(await dependentsOf(project, 'lib/shown.ts')).toEqual([]);
    expect(await importsOf(project, 'page.md')).toEqual(['Frame.astro']);
  });

  test('stays a document', async () => {
    const project = await projectOf(files);
    // Memory tells a file without a fingerprint by its text.
    expect(await extractFacts('post.mdx', files['post.mdx'])).toMatchObject({ fingerprint: '', symbols: [] });
    expect((await project.graph()).files).not.toContain('README.md');
    expect(Object.keys((await project.index()).languages)).toEqual(['TypeScript']);
    for (const [query, path] of [
      ['Brewing tea', 'post.mdx'],
      ['Steeping leaves', 'post.svx'],
    ])
      expect((await project.search(query)).results[0]).toMatchObject({ path, kind: 'section' });
  });

  test('an edit to its prose selects the tests that import it, and its imports come and go', async () => {
    const root = makeRepo(files);
    const project = await openAt(root);
    writeFiles(root, { 'post.mdx': `${files['post.mdx']} More.` });
    expect((await project.tests()).tests).toEqual(['post.test.ts']);
    writeFiles(root, { 'post.mdx': '# None', 'README.md': script });
    expect(await dependentsOf(project, 'lib/a.ts#a')).toEqual(['README.md', 'again.mdx', 'post.md', 'post.svx']);
  });
});
