// Deletes all that `unused` calls exact, and runs a check before and after: npm run bench -- impact/unused-deleted <checkout> --check <command> [--tidy <command>] [--folder <folder>]
// --tidy is given the edited files, to drop the imports that are no longer needed. The checkout has to be clean, and
// is restored at the end. The check's output goes to unused-before.log and unused-after.log in the current folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: 'string' }, tidy: { type: 'string' }, folder: { type: 'string' } },
});
const [root] = positionals;
if (!root || !values.check) {
  console.error('Give a checkout, and with --check the command that builds and tests it.');
  process.exit(1);
}
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });
if (git('status', '--porcelain', '--untracked-files=no')) {
  console.error(`${root} has changes, which restoring it would lose.`);
  process.exit(1);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

function run(command, ...args) {
  return spawnSync('sh', ['-c', `{ ${command}\n} 2>&1`, 'sh', ...args], { cwd: root, maxBuffer: 2 ** 28 });
}

function check(when) {
  const { status, stdout } = run(values.check);
  writeFileSync(`unused-${when}.log`, stdout);
  console.log(`${when}: exit code ${status}`);
  return status;
}

/** With each declaration go the comment above it and a statement that only exports it. */
function deleteDeclarations(path, findings) {
  const lines = readFileSync(join(root, path), 'utf8').split('\n');
  const gone = new Set();
  for (const { line, endLine, symbol } of findings) {
    for (let at = line - 1; at < endLine; at++) gone.add(at);
    for (let at = line - 2; /^\s*(\/\/|\/?\*|#\[)/.test(lines[at] ?? ''); at--) gone.add(at);
    gone.add(
      lines.findIndex((text) => [`export default ${symbol}`, `export { ${symbol} }`].includes(text.replace(/;$/, ''))),
    );
  }
  writeFileSync(join(root, path), lines.filter((_, at) => !gone.has(at)).join('\n'));
}

const project = await openProject({ root });
const exact = (await project.unused(values.folder)).unused.filter(({ confidence }) => confidence === 'exact');
await project.close();
for (const [kind, all] of groupBy(exact, ({ kind }) => kind)) console.log(`${kind}: ${all.length}`);

const before = check('before');
try {
  for (const { path, kind } of exact) if (kind === 'file') rmSync(join(root, path));
  const edited = groupBy(
    exact.filter(({ kind }) => kind !== 'file'),
    ({ path }) => path,
  );
  for (const [path, findings] of edited) deleteDeclarations(path, findings);
  if (values.tidy && edited.size > 0) run(`${values.tidy} "$@"`, ...edited.keys());
  console.log(git('diff', '--shortstat').trim());
  process.exitCode = check('after') === before ? 0 : 1;
} finally {
  git('checkout', '--', '.');
}
