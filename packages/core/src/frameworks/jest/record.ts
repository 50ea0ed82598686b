import type { Job } from '../../model/runner.js';
import { installCollector, type Recording, readTraces } from '../javascript-runners/recording.js';
import preload from './preload.cjs?raw';

export function prepareRecording(job: Job): Recording {
  const path = installCollector(job, 'preload.cjs', preload);
  return {
    // V8 keeps one set of counts, which Jest's own coverage would take first.
    args: ['--coverage=false'],
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(path)}`.trim() },
    traces: () => readTraces(job),
  };
}
