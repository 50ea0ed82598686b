import { linkSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { importsOf } from '#test/graph.js';
import { openAt } from '#test/project.js';
import { watchFiles } from '../../src/index/watch/file-watches.js';
import { eventsAreOrdered } from '../../src/index/watch/trust.js';

const FILES = { 'a.ts': '', 'b.ts': '', 'src/c.ts': '' };

/** Leaves the watches time to take over from scanning. */
async function settle(project) {
  for (let round = 0; round < 3; round++) {
    await project.graph();
    await delay(100);
  }
}

test('a write through a hard link that was made later, outside the root, is seen', async () => {
  const root = makeRepo(FILES);
  const project = await openAt(root, { watch: true });
  const replaceFile = () => {
    writeFiles(root, { 'src/draft': '' });
    renameSync(join(root, 'src/draft'), join(root, 'src/c.ts'));
  };
  const replaceFolder = () => {
    renameSync(join(root, 'src'), join(makeFolder(), 'src'));
    writeFiles(root, { 'src/c.ts': '' });
  };
  for (const change of [() => undefined, replaceFile, replaceFolder]) {
    change();
    await settle(project);
    const link = join(makeFolder(), 'link');
    linkSync(join(root, 'src/c.ts'), link);
    for (const name of ['a', 'b', 'a']) {
      writeFileSync(link, `import '../${name}';`);
      expect(await importsOf(project, 'src/c.ts')).toEqual([`${name}.ts`]);
    }
  }
});

test('two names for one file in the project change together', async () => {
  const root = makeRepo(FILES);
  linkSync(join(root, 'src/c.ts'), join(root, 'src/twin.ts'));
  const project = await openAt(root, { watch: true });
  await settle(project);
  writeFiles(root, { 'src/c.ts': "import '../a';" });
  expect(await importsOf(project, 'src/twin.ts')).toEqual(['a.ts']);
});

test.skipIf(!eventsAreOrdered(process.cwd()))('files beyond the budget of watches stay in doubt', () => {
  const watches = watchFiles(makeFolder(FILES), 2);
  onTestFinished(() => watches.close());
  const files = new Map(Object.keys(FILES).map((path) => [path, { path, stamp: 1 }]));
  expect(watches.takeDoubtful(files)).toEqual(['a.ts', 'b.ts', 'src/c.ts']);
  expect(watches.takeDoubtful(files)).toEqual(['src/c.ts']);
});
