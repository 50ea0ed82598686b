// Prints what the documents of a checkout give as memories, for labelling: each audit finding, and a sample of the
// statements that turn up beside its files. Arguments: the checkout, and how many statements to sample.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { openProject } from '../../packages/core/dist/index.js';

const [root, sampled = '20'] = process.argv.slice(2);
const project = await openProject({ root, watch: true });
const placeText = ({ path, symbol, table }) => [table ?? path, symbol].filter(Boolean).join('#');

const { checked, memories } = await project.memory.audit();
console.log(`${checked} statements were audited, and ${memories.length} name code that is gone.`);
for (const { name, content, anchors } of memories) {
  const gone = anchors.filter(({ status }) => status === 'missing');
  console.log(`${name} ${content}\n  ${gone.map((anchor) => `${placeText(anchor)}: ${anchor.reason}`).join('\n  ')}`);
}

const files = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 })
  .split('\0')
  .filter((path) => /\.(?:[jt]sx?|py|go|rs|java)$/.test(path));
const shown = new Map();
let withAny = 0;
for (const path of files) {
  const found = await project.memory.anchoredAt([{ path }]);
  if (found.length > 0) withAny++;
  for (const memory of found) shown.set(memory.id, memory);
}
console.log(`\n${withAny} of ${files.length} source files have a statement, and ${shown.size} statements turn up.`);
// By a hash, so that the sample is the same in each run and owes nothing to the order of the files.
const hashOf = ({ name }) => createHash('sha256').update(name).digest('hex');
for (const memory of [...shown.values()].sort((a, b) => hashOf(a).localeCompare(hashOf(b))).slice(0, Number(sampled)))
  console.log(`${memory.name} ${memory.content.slice(0, 260)}\n  at ${memory.anchors.map(placeText).join(', ')}`);
await project.close();
