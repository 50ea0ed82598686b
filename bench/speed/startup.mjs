// How long each server takes to answer `initialize` and `tools/list`, and how large its default and lean listings are.
// Usage: npm run bench -- speed/startup <project folder> [runs]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const [root, runs = '9'] = process.argv.slice(2);
if (!root) throw new Error('Usage: npm run bench -- speed/startup <project folder> [runs]');

const HANDSHAKE = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } };
const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

async function measure(app, ...flags) {
  const began = performance.now();
  const script = fileURLToPath(new URL(`../../apps/${app}/dist/main.js`, import.meta.url));
  const child = spawn(process.execPath, [script, '--root', root, ...flags], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout });
  const ask = async (id, method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    const [line] = await once(lines, 'line');
    return { line, at: performance.now() - began };
  };
  const initialized = await ask(1, 'initialize', HANDSHAKE);
  const listed = await ask(2, 'tools/list', {});
  child.stdin.end();
  await once(child, 'exit');
  return { initialized: initialized.at, listed: listed.at, line: listed.line };
}

console.log(`${root} ${existsSync(join(root, '.cograph')) ? 'has an index' : 'has no index'}; medians of ${runs} runs`);
const rows = {};
for (const app of ['blast-mcp', 'context-mcp']) {
  const samples = [];
  for (let run = 0; run < Number(runs); run++) samples.push(await measure(app));
  rows[app] = {
    'initialize ms': median(samples.map(({ initialized }) => initialized)),
    'tools/list ms': median(samples.map(({ listed }) => listed)),
    tools: JSON.parse(samples[0].line).result.tools.length,
    bytes: Buffer.byteLength(samples[0].line),
    'lean bytes': Buffer.byteLength((await measure(app, '--toolsets', 'lean')).line),
  };
}
console.table(rows);
