// What each language's own tools say about a checkout: `files`, pairs of `imports` and `uses`, and `calls`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const run = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: ['pipe', 'pipe', 'inherit'], ...options });
const oracle = (name) => fileURLToPath(new URL(`./${name}`, import.meta.url));

const SAMPLED_LINES = 600;

/** jedi is slow, so it judges evenly spaced lines from those that have a call of either confidence. */
export function python(root, packages, graph) {
  const lines = [
    ...new Set(graph.calls.filter(({ from }) => from.endsWith('.py')).map(({ from, line }) => `${line} ${from}`)),
  ];
  const asked = {};
  for (const entry of lines.filter((_, at) => at % Math.ceil(lines.length / SAMPLED_LINES) === 0)) {
    const from = entry.slice(entry.indexOf(' ') + 1);
    asked[from] = [...(asked[from] ?? []), Number.parseInt(entry, 10)];
  }
  const input = JSON.stringify(asked);
  const truth = JSON.parse(
    run(process.env.PYTHON ?? 'python3', ['-P', oracle('python.py'), root, ...packages], { input }),
  );
  return { ...truth, judged: asked };
}

export const go = (root) => JSON.parse(run('go', ['run', oracle('truth.go'), root]));

/** Takes a file that holds the class path, then the source folders and any generated files. */
export function java(root, [classPathFile, ...folders]) {
  const scratch = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
  const listed = run('git', ['ls-files', '-co', '--', ...folders], { cwd: root }).split('\n');
  const files = listed.filter((path) => /(?<!-info)\.java$/.test(path));
  writeFileSync(join(scratch, 'sources'), files.join('\n'));
  const classPath = readFileSync(classPathFile, 'utf8').trim();
  const output = run('java', [oracle('Truth.java'), scratch, classPath, join(scratch, 'sources')], { cwd: root });
  const rows = (kind) =>
    output
      .split('\n')
      .filter((row) => row.startsWith(`${kind}\t`))
      .map((row) => row.split('\t').slice(1));
  const homes = new Map(rows('class').map(([file, name]) => [name, file]));
  const homeOf = (name) => homes.get(name) ?? homes.get(name.split('$')[0]);
  const compiled = run('jdeps', ['-v', '-filter:none', '--ignore-missing-deps', scratch]);
  rmSync(scratch, { recursive: true });
  return {
    files,
    compiled: [...compiled.matchAll(/^ +(\S+) +-> (\S+)/gm)].map(([, from, to]) => [homeOf(from), homeOf(to)]),
    uses: rows('use').map(([file, name]) => [file, homeOf(name)]),
    calls: rows('call').map(([from, line, name, symbol]) => ({ from, line: Number(line), to: homeOf(name), symbol })),
  };
}
