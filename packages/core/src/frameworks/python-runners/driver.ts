// Runs any of Python's runners through a launcher that makes it report on each file.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CodeLine, Driver, FileOutcome, Job, Trace } from '../../model/runner.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { pythonFor } from './environment.js';
import caches from './python/cograph_caches.py?raw';
import job from './python/cograph_job.py?raw';
import launch from './python/cograph_launch.py?raw';
import memos from './python/cograph_memos.py?raw';
import pytest from './python/cograph_pytest.py?raw';
import recorder from './python/cograph_recorder.py?raw';
import unittest from './python/cograph_unittest.py?raw';

const MODULES = { caches, job, launch, memos, pytest, recorder, unittest };

/** What one process saw. */
interface Recording extends Required<Omit<Trace, 'entered'>> {
  entered: Record<string, CodeLine[]>;
  /** Why code may have run unseen, by test file. The empty path stands for all. */
  unseen: Record<string, string>;
}

interface Event {
  path?: string;
  status?: 'passed' | 'failed' | 'skipped';
  warning?: string;
  /** A process says this as it starts, and gives its recording only if it ran to the end. */
  isRecording?: boolean;
  recording?: Recording;
}

/** A process that was killed may leave half a line. */
const eventsIn = (scratch: string): Event[] =>
  readdirSync(scratch)
    .filter((name) => name.endsWith('.report'))
    .flatMap((name) => readFileSync(join(scratch, name), 'utf8').split('\n').slice(0, -1))
    .map((line) => JSON.parse(line) as Event);

function outcomesOf(events: readonly Event[]): FileOutcome[] {
  const outcomes = new Map<string, FileOutcome>();
  for (const { path, status } of events) {
    if (path && status) getOrCreate(outcomes, path, () => ({ path, passed: 0, failed: 0, skipped: 0 }))[status]++;
  }
  return [...outcomes.values()];
}

const distinct = (lines: CodeLine[]): CodeLine[] => [...new Map(lines.map((line) => [line.join(), line])).values()];

function addTraces(outcomes: readonly FileOutcome[], events: readonly Event[], { warn }: Job): void {
  const recordings = events.flatMap(({ recording }) => recording ?? []);
  if (recordings.length < events.filter(({ isRecording }) => isRecording).length) {
    warn('Nothing was recorded, since the run was cut short.');
    return;
  }
  const seen = [...new Set(recordings.flatMap((recording) => recording.seen))];
  const shared = distinct(recordings.flatMap((recording) => recording.shared));
  const cached = distinct(recordings.flatMap((recording) => recording.cached));
  const keepers = distinct(recordings.flatMap((recording) => recording.keepers));
  const lost = new Map<string, string[]>();
  for (const outcome of outcomes) {
    const { path } = outcome;
    const own = recordings.filter(({ entered }) => entered[path]);
    const [reason] = own.flatMap(({ unseen }) => unseen[''] ?? unseen[path] ?? []);
    if (reason) pushTo(lost, reason, path);
    else if (own.length > 0)
      outcome.trace = {
        seen,
        shared,
        cached,
        keepers,
        entered: distinct(own.flatMap(({ entered }) => entered[path] ?? [])),
      };
  }
  for (const [reason, [first, ...others]] of lost)
    warn(`${first}${others.length > 0 ? ` and ${others.length} more` : ''} could not be recorded: ${reason}.`);
}

export const drive: Driver = async (run) => {
  const { root, scratch, cwd, argv, files, project, isRecording } = run;
  for (const [name, text] of Object.entries(MODULES)) writeFileSync(join(scratch, `cograph_${name}.py`), text);
  const sources = project.filesUnder('').filter((path) => path.endsWith('.py'));
  writeFileSync(join(scratch, 'job.json'), JSON.stringify({ root, tests: files, sources, isRecording }));
  const python = pythonFor(project, cwd);
  // Django's workers cannot be recorded. This holds back a runner that asks for one to each core.
  const env = { PYTHONUNBUFFERED: '1', ...(isRecording && { DJANGO_TEST_PROCESSES: '1' }) };
  await run.exec([...python, join(scratch, 'cograph_launch.py'), ...argv.slice(python.length)], { env });
  const events = eventsIn(scratch);
  for (const warning of new Set(events.flatMap(({ warning }) => warning ?? []))) run.warn(warning);
  const outcomes = outcomesOf(events);
  if (isRecording) addTraces(outcomes, events, run);
  return outcomes;
};
