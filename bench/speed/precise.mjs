// The first precise question of an open project: its processor time, and how long it holds the main thread. Linux only.
// npm run bench -- speed/precise <checkout> [target] [--core <another build's packages/core/dist/index.js>] [--out file]
// Without a target it asks for the whole graph.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { core: { type: 'string' }, out: { type: 'string' } },
});
const [root, target] = positionals;
const { openProject } = await import(values.core ? resolve(values.core) : '../../packages/core/dist/index.js');

const mainThreadMs = () => Number(readFileSync(`/proc/self/task/${process.pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;

/** Of every thread, and of the native checker's process. */
function processorSeconds() {
  const children = readdirSync('/proc/self/task').flatMap(
    (thread) => readFileSync(`/proc/self/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  const ticks = children.flatMap((id) => readFileSync(`/proc/${id}/stat`, 'utf8').split(' ').slice(13, 15));
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6 + ticks.reduce((sum, count) => sum + count / 100, 0);
}

async function measure(precise) {
  const began = processorSeconds();
  let last = mainThreadMs();
  let longest = 0;
  const turns = setInterval(() => {
    const now = mainThreadMs();
    longest = Math.max(longest, now - last);
    last = now;
  }, 5);
  const answer = await (target ? project.callers(target, { precise }) : project.graph({ precise }));
  await delay(10);
  clearInterval(turns);
  const seconds = (processorSeconds() - began).toFixed(2);
  console.log(`${precise ? 'precise' : 'plain'}: ${seconds} s, and the main thread held for ${Math.round(longest)} ms`);
  return answer;
}

const project = await openProject({ root });
await measure(false);
const answer = await measure(true);
if (values.out) writeFileSync(values.out, JSON.stringify(answer, undefined, 1));
await project.close();
