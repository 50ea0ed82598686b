// Makes traces of what `collector.cjs` noted while Vitest or Jest ran.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { CodeLine, Job, Trace } from '../../model/runner.js';
import collector from './collector.cjs?raw';
import { originOf, type Script, type Span } from './compiled-script.js';

export interface Recording {
  /** To add to the runner's command and environment. */
  args: string[];
  env: Record<string, string>;
  /** By test file, once the runner has ended. */
  traces(): Map<string, Trace>;
}

/** One run of a test file, which has several if several projects hold it. */
interface Run {
  test?: string;
  /** Missing if it ran unwatched. One without `script` ran in a way that could not be followed. */
  scripts?: { path: string; script?: string; entered?: Span[] }[];
  /** The programs and threads that it started. */
  started?: string[];
  problem?: string;
}

/** Compilers and loaders of native modules start these, and none runs a project's code. */
const INERT_PROGRAM = /^(esbuild|getconf|ldd|uname)(\.exe)?$/;

const isWhole = ({ scripts, started = [] }: Run): boolean =>
  scripts !== undefined && started.every((program) => INERT_PROGRAM.test(basename(program)));

/** Writes the collector, and beside it the file that ties it to a runner, whose path is returned. */
export function installCollector(job: Job, name: string, text: string): string {
  const folder = folderOf(job);
  for (const part of ['runs', 'scripts']) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, 'settings.json'), JSON.stringify({ root: job.root }));
  writeFileSync(join(folder, 'collector.cjs'), collector);
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const folderOf = (job: Job): string => join(job.scratch, 'recording');

const readJson = <T>(...parts: string[]): T => JSON.parse(readFileSync(join(...parts), 'utf8'));

/** Each script is mapped once, however many test files loaded it, and only its lines are kept. */
interface Mapped {
  copies: string[];
  lines?: Map<string, number | undefined>;
}

export function readTraces(job: Job): Map<string, Trace> {
  const folder = folderOf(job);
  const runs = readdirSync(join(folder, 'runs')).map((name) => readJson<Run>(folder, 'runs', name));
  for (const problem of new Set(runs.flatMap((run) => run.problem ?? [])))
    job.warn(`A test file could not be recorded: ${problem}`);
  const mapped = mapScripts(job, runs.filter(isWhole));
  const traces = new Map<string, Trace>();
  for (const test of job.files) {
    const own = runs.filter((run) => run.test === test);
    if (own.length > 0 && own.every(isWhole)) traces.set(test, traceOf(own, mapped));
  }
  return traces;
}

const keyOf = ([start, end]: Span): string => `${start}-${end}`;

function mapScripts(job: Job, runs: Run[]): Map<string, Mapped> {
  const wanted = new Map<string, { path: string; spans: Map<string, Span> }>();
  for (const { path, script, entered = [] } of runs.flatMap((run) => run.scripts ?? [])) {
    if (!script) continue;
    const entry = wanted.get(script) ?? { path, spans: new Map() };
    wanted.set(script, entry);
    for (const span of entered) entry.spans.set(keyOf(span), span);
  }
  return new Map(
    [...wanted].map(([name, { path, spans }]) => {
      const { copies, lineOf } = originOf(job, path, readJson<Script>(folderOf(job), 'scripts', name));
      return [name, { copies, lines: lineOf && new Map([...spans].map(([key, span]) => [key, lineOf(span)])) }];
    }),
  );
}

function traceOf(runs: Run[], mapped: Map<string, Mapped>): Trace {
  const linesByPath = new Map<string, Set<number>>();
  // A file that also ran in some way that was not followed does not count as seen.
  const hidden = new Set<string>();
  for (const { path, script = '', entered = [] } of runs.flatMap((run) => run.scripts ?? [])) {
    const { copies = [], lines } = mapped.get(script) ?? {};
    for (const copy of copies) hidden.add(copy);
    if (!lines) {
      hidden.add(path);
      continue;
    }
    const own = linesByPath.get(path) ?? new Set();
    linesByPath.set(path, own);
    for (const span of entered) {
      const line = lines.get(keyOf(span));
      if (line !== undefined) own.add(line);
    }
  }
  return {
    seen: [...linesByPath.keys()].filter((path) => !hidden.has(path)).sort(),
    entered: [...linesByPath].flatMap(([path, lines]) => [...lines].map((line): CodeLine => [path, line])),
  };
}
