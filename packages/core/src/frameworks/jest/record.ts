import type { Job } from '../../model/runner.js';
import { installCollector, type Recording, readTraces } from '../javascript-runners/recording.js';
import preload from './preload.cjs?raw';

const SETTING = 'NODE_OPTIONS=';

export function prepareRecording(job: Job): Recording {
  const path = installCollector(job, 'preload.cjs', preload);
  // The scripts of projects with ES modules set Node's options themselves.
  const options =
    job.argv.findLast((word) => word.startsWith(SETTING))?.slice(SETTING.length) ?? process.env.NODE_OPTIONS ?? '';
  return {
    // V8 keeps one set of counts, which Jest's own coverage would take first.
    args: ['--coverage=false'],
    env: { NODE_OPTIONS: `${options} --require ${JSON.stringify(path)}`.trim() },
    traces: () => readTraces(job),
  };
}
