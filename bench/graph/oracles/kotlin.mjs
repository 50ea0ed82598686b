// What the Kotlin compiler says about a checkout. KOTLIN_HOME names the folder that has its `lib`.
import { readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from './tools.mjs';

/** Takes a file that holds the class path, then the source folders, Java's too. */
export function kotlin(root, [classPathFile, ...folders]) {
  const jar = (name) => join(process.env.KOTLIN_HOME, 'lib', `${name}.jar`);
  const classPath = [jar('kotlin-stdlib'), readFileSync(classPathFile, 'utf8').trim()].join(delimiter);
  const program = fileURLToPath(new URL('./KotlinTruth.java', import.meta.url));
  const output = run(
    'java',
    [
      '-Xmx6g',
      '-Xss16m',
      '-XX:+UseSerialGC',
      '-XX:TieredStopAtLevel=1',
      '-cp',
      jar('kotlin-compiler'),
      program,
      classPath,
      ...folders,
    ],
    {
      cwd: root,
    },
  );
  const rows = output.split('\n').map((row) => {
    const [kind, from = '', line, to = '', symbol] = row.split('\t');
    return {
      kind,
      from: relative(root, from),
      line: Number(line),
      to: to.length > 1 ? relative(root, to) : to,
      symbol,
    };
  });
  const sources = rows.filter(({ kind }) => kind === 'file').map(({ from }) => from);
  const bound = rows.filter(({ to }) => to.length > 1);
  const calls = rows.filter(({ kind, to }) => kind === 'call' && to !== '?');
  return {
    files: [...new Set([...sources, ...bound.map(({ to }) => to)])],
    sources,
    uses: [...new Set(bound.map(({ from, to }) => `${from}\t${to}`))].map((pair) => pair.split('\t')),
    calls: [
      ...calls,
      ...rows.filter(({ kind, to }) => kind === 'implied' && to.length > 1).map((row) => ({ ...row, isImplied: true })),
      ...rows
        .filter(({ to }) => to === '?')
        .map(({ from, line, symbol }) => ({ from, line, unsure: true, written: symbol })),
    ],
  };
}
