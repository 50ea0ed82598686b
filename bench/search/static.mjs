// Compares the `static` backend's vectors with those of the Python package model2vec.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { loadInternals } from '../support/internals.mjs';

const [modelFolder, python = 'python3'] = process.argv.slice(2);
if (!modelFolder) {
  console.error('Usage: npm run bench -- search/static <model folder> [a python that has model2vec]');
  process.exit(1);
}
const ENCODE = `import json, sys
from model2vec import StaticModel
print(json.dumps(StaticModel.from_pretrained(sys.argv[1]).encode(json.load(sys.stdin.buffer)).tolist()))`;

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const code = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.mjs'));
const texts = [
  ...JSON.parse(read('../memory/recall-labels.json')).memories,
  ...code.flatMap((name) => [read(name), ...read(name).split('\n\n')]),
  ...['', ' ', 'Crème brûlée', '令牌过期', 'emoji 🙂 and ☃', 'tab\tand\r\nnewline'],
];

const { staticEncoder } = await loadInternals();
const ours = await (await staticEncoder(modelFolder)).encode(texts);
const input = JSON.stringify(texts);
const theirs = JSON.parse(
  execFileSync(python, ['-c', ENCODE, modelFolder], { input, encoding: 'utf8', maxBuffer: 1 << 28 }),
);
const gaps = ours.map((vector, at) => Math.max(...vector.map((value, side) => Math.abs(value - theirs[at][side]))));
console.log(`${texts.length} texts; the largest difference in any dimension is ${Math.max(...gaps).toExponential(1)}`);
assert.deepEqual(
  texts.filter((_, at) => !(gaps[at] < 1e-3)),
  [],
);
