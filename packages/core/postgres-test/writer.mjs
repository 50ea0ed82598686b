// A client that saves and syncs until it is killed. It prints each name once that is saved, and again once it is sent.
import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openProject } from '../dist/index.js';

const [root, label] = process.argv.slice(2);
const { memory } = await openProject({ root, teamStore: { url: process.env.COGRAPH_MEMORY_URL } });
for (let count = 0; ; count++) {
  const name = `${label} ${count}`;
  await memory.graph.createEntities([{ name, observations: [name] }]);
  writeSync(1, `saved ${name}\n`);
  try {
    await memory.sync();
    writeSync(1, `sent ${name}\n`);
  } catch (error) {
    if (!['BACKEND_UNAVAILABLE', 'BUSY'].includes(error.code)) throw error;
  }
  await sleep(500);
}
