import { expect, test } from 'vitest';
import { cograph } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';
import { openAt } from '#test/project.js';

test.each([0, 500, 1201])('graph --json writes %i calls in pieces, as one object', async (calls) => {
  const root = makeFolder({ 'a.ts': `export function f() {}\n${'f();\n'.repeat(calls)}` });
  const { stdout } = cograph(root, ['graph', '--json']);
  const graph = await (await openAt(root)).graph();
  expect(graph.calls).toHaveLength(calls);
  expect(stdout).toBe(`${JSON.stringify(graph, null, 2)}\n`);
});
