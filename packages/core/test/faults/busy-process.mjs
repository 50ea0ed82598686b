// Queries, indexes and writes memory until it is killed. It prints each write once that is acknowledged.
import { writeSync } from 'node:fs';
import { openProject } from '../../dist/index.js';

const [root, name] = process.argv.slice(2);
const project = await openProject({ root, watch: name.endsWith('0') });
for (let round = 0; ; round++) {
  const { dependents } = await project.blast('hub.ts');
  if (!dependents.some(({ path }) => path === 'steady.ts'))
    throw new Error('A dependent that never changed is missing.');
  const content = `note ${name} ${round}`;
  await project.memory.add({ content });
  writeSync(1, `${content}\n`);
}
