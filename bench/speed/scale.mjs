// Indexes a checkout once and ten times over, then edits under a running server. Linux only.
// npm run bench -- speed/scale <checkout> <a TypeScript file in it> <a symbol in that file>
import { join } from 'node:path';
import {
  appPath,
  bodyEditor,
  copyCheckout,
  median,
  memoryOf,
  quantile,
  repeat,
  run,
  startBlastServer,
} from '../support/timing.mjs';

const [checkout, file, symbol] = process.argv.slice(2);
const COPIES = 10;

async function editUnderServer(root, path, edits) {
  const server = await startBlastServer(root);
  const edit = bodyEditor(join(root, path));
  const memory = [];
  await server.ask(path);
  const times = await repeat(edits, (at) => {
    if (at % 100 === 99) memory.push(Math.round(memoryOf(server.pid, 'VmRSS')));
    edit();
    return server.ask(`${path}#${symbol}`);
  });
  await server.close();
  return { times, memory };
}

const one = copyCheckout(checkout);
const many = copyCheckout(
  checkout,
  Array.from({ length: COPIES }, (_, at) => `copy${at}`),
);
const index = (root) => run([process.execPath, appPath('cli'), 'index'], root);
const [small, large] = [await index(one), await index(many)];
console.log(
  `index: ${small.seconds.toFixed(1)} s once, ${large.seconds.toFixed(1)} s at ${COPIES} times (ratio ${(large.seconds / small.seconds).toFixed(1)}), peak ${Math.round(large.peak)} MB`,
);
const { times } = await editUnderServer(many, `copy0/${file}`, 41);
console.log(
  `edit, then answer, at ${COPIES} times: median ${Math.round(median(times))} ms, 95th percentile ${Math.round(quantile(times, 0.95))} ms`,
);
console.log(
  `server memory after each 100 of 1,000 edits, MB: ${(await editUnderServer(one, file, 1000)).memory.join(' ')}`,
);
