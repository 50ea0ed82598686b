// Indexes 500 files of each language again and again in one process, and reports time and memory.
// npm run bench -- speed/stability <folder>… [--rounds n]
import { appendFileSync, copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';

const FILES_PER_LANGUAGE = 500;
const EXTENSIONS = ['.py', '.go', '.java', '.rs', '.c', '.cpp', '.cs', '.rb', '.php', '.sh'];
const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '3' } },
  allowPositionals: true,
});

const root = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
const copies = new Map(EXTENSIONS.map((extension) => [extension, []]));
for (const [at, folder] of positionals.entries()) {
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    const taken = copies.get(extname(name));
    if (
      !taken ||
      taken.length === FILES_PER_LANGUAGE ||
      !statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()
    )
      continue;
    const copy = join(root, String(at), name);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(join(folder, name), copy);
    taken.push(copy);
  }
}
console.log(
  `Node ${process.version}: ${[...copies].map(([extension, taken]) => `${taken.length} ${extension}`).join(', ')}`,
);

const project = await openProject({ root });
for (let round = 1; round <= Number(values.rounds); round++) {
  const before = process.cpuUsage();
  const { changed, skipped } = await project.index();
  const { user, system } = process.cpuUsage(before);
  globalThis.gc?.();
  const { rss, heapUsed, external } = process.memoryUsage();
  const megabytes = (bytes) => `${Math.round(bytes / 2 ** 20)} MB`;
  const failed = skipped.filter(({ reason }) => reason.startsWith('cannot be parsed'));
  console.log(
    `round ${round}: ${changed} files, ${((user + system) / 1e6).toFixed(1)} s of CPU, ${failed.length} failed; resident ${megabytes(rss)}, heap ${megabytes(heapUsed)}, outside the heap ${megabytes(external)}`,
  );
  for (const { path, reason } of failed) console.log(`  ${path} ${reason}`);
  for (const copy of [...copies.values()].flat()) appendFileSync(copy, '\n');
}
await project.close();
rmSync(root, { recursive: true });
