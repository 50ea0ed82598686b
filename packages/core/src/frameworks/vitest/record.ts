import type { Job } from '../../model/runner.js';
import { installCollector, type Recording, readTraces } from '../javascript-runners/recording.js';
import provider from './coverage-provider.mjs?raw';

/** A provider of our own takes the place of the user's, so that neither its package nor its thresholds matter. */
export function prepareRecording(job: Job): Recording {
  const path = installCollector(job, 'coverage-provider.mjs', provider);
  return {
    args: ['--coverage.enabled', '--coverage.provider=custom', `--coverage.customProviderModule=${path}`],
    env: {},
    traces: () => readTraces(job),
  };
}
