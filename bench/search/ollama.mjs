// Runs the `ollama` and `openai` backends against a real Ollama, which it starts on loopback and stops again.
// It needs the `ollama` program and a folder with sentence-transformers/all-MiniLM-L6-v2.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { checkEmbedding, openProject } from '../../packages/core/dist/index.js';

const [modelFolder, program = 'ollama'] = process.argv.slice(2);
if (!modelFolder) {
  console.error('Usage: npm run bench -- search/ollama <model folder> [path of ollama]');
  process.exit(1);
}
const FILES = {
  'a.ts': 'export function removeOldPhotos(album: Photo[]) {\n  return album.filter((photo) => !photo.old);\n}\n',
  'b.ts':
    'export function chargeCreditCard(customer: Customer, price: number) {\n  return bank.debit(customer, price);\n}\n',
  'c.ts': 'export function forecastRain(clouds: Cloud[], wind: number) {\n  return clouds.length > wind;\n}\n',
  // More tokens than the model takes.
  'long.ts': `export const table = [${'1,'.repeat(1400)}];\n`,
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
}

/** `ollama create` leaves subfolders behind, so the pooling settings move into the main config. */
function flatCopy(from, to) {
  const read = (name) => JSON.parse(readFileSync(join(from, name), 'utf8'));
  const write = (name, value) => writeFileSync(join(to, name), JSON.stringify(value));
  mkdirSync(to);
  for (const name of ['model.safetensors', 'tokenizer.json', 'tokenizer_config.json'])
    copyFileSync(join(from, name), join(to, name));
  write('config.json', { ...read('config.json'), ...read('1_Pooling/config.json') });
  write(
    'modules.json',
    read('modules.json').map((module) => ({ ...module, path: '.' })),
  );
  return to;
}

async function withProject(env, work) {
  Object.assign(process.env, env);
  const project = await openProject({ root, onWarning: console.log });
  await work(project).finally(() => project.close());
}

async function checkBackend(project) {
  const { backend, chunks, embedded } = await project.embed();
  assert.equal(embedded, chunks);
  const { results, notices } = await project.search('payment billing');
  assert.deepEqual([results[0]?.symbol, notices], ['chargeCreditCard', []]);
  const { memories } = await project.memory.recall('virus detection');
  assert.match(memories[0]?.content ?? '', /malware/);
  console.log(`ok: ${backend} embedded ${embedded} chunks, and found code and a memory by meaning alone`);
}

const scratch = mkdtempSync(join(tmpdir(), 'cograph-ollama-'));
const root = join(scratch, 'project');
mkdirSync(root);
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
writeFileSync(join(scratch, 'Modelfile'), `FROM ${flatCopy(modelFolder, join(scratch, 'minilm'))}\n`);
const host = `127.0.0.1:${await freePort()}`;
Object.assign(process.env, {
  OLLAMA_HOST: host,
  OLLAMA_MODEL: 'minilm',
  EMBEDDING_MODEL: 'minilm',
  XDG_STATE_HOME: scratch,
});
Object.assign(process.env, { OPENAI_BASE_URL: `http://${host}/v1`, OPENAI_API_KEY: 'unused' });
const env = { ...process.env, HOME: scratch, OLLAMA_MODELS: join(scratch, 'models'), OLLAMA_NO_CLOUD: '1' };
const server = spawn(program, ['serve'], { env, stdio: 'ignore' });
const stopped = once(server, 'exit');

try {
  const isUp = () =>
    fetch(`http://${host}/api/version`).then(
      ({ ok }) => ok,
      () => false,
    );
  for (let tries = 0; !(await isUp()); tries++) {
    assert.ok(tries < 120, 'Ollama did not start.');
    await sleep(500);
  }
  await assert.rejects(checkEmbedding({ env: { ...process.env, EMBEDDING_BACKEND: 'ollama' } }), /ollama pull minilm/);
  console.log('ok: a missing model is named, with the command that gets it');
  execFileSync(program, ['create', 'minilm', '-f', join(scratch, 'Modelfile')], {
    env,
    stdio: 'pipe',
    encoding: 'utf8',
  });
  await withProject({ EMBEDDING_BACKEND: 'local' }, async ({ memory }) => {
    for (const content of ['Uploads are scanned for malware.', 'Prices are whole cents.'])
      await memory.add({ content });
  });
  await withProject({ EMBEDDING_BACKEND: 'ollama' }, checkBackend);
  await withProject({ EMBEDDING_BACKEND: '' }, checkBackend);
  for (const EMBEDDING_BACKEND of ['ollama', 'openai']) {
    const recall = new URL('../memory/recall.mjs', import.meta.url);
    execFileSync(process.execPath, [fileURLToPath(recall)], {
      env: { ...process.env, EMBEDDING_BACKEND },
      stdio: 'inherit',
    });
  }
  server.kill();
  await stopped;
  await withProject({ EMBEDDING_BACKEND: 'ollama' }, async (project) => {
    const { results, notices } = await project.search('credit card');
    assert.equal(results[0]?.symbol, 'chargeCreditCard');
    assert.match(notices[0], /text index alone/);
    console.log('ok: with Ollama stopped, search answers from the text index and says so');
  });
} finally {
  server.kill();
  await stopped;
  rmSync(scratch, { recursive: true, force: true });
}
