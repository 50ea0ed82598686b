import type { Job } from '../../model/runner.js';
import { installCollector, type Recording, readTraces } from '../javascript-runners/recording.js';
import preload from './preload.cjs?raw';

const SETTING = 'NODE_OPTIONS=';

/** Where a command that starts with `env` sets Node's options, as the scripts of projects with ES modules do. */
function settingIn(argv: readonly string[]): number {
  const program = argv.findIndex((word, index) => index > 0 && !word.includes('='));
  return argv[0] === 'env' ? argv.slice(0, program).findLastIndex((word) => word.startsWith(SETTING)) : -1;
}

/** The command, kept from undoing the options that a recording needs. */
export function withOptionsOf({ env }: Recording, argv: readonly string[]): readonly string[] {
  const at = settingIn(argv);
  return at === -1 ? argv : argv.with(at, `${SETTING}${env.NODE_OPTIONS}`);
}

export function prepareRecording(job: Job): Recording {
  const path = installCollector(job, 'preload.cjs', preload);
  const options = job.argv[settingIn(job.argv)]?.slice(SETTING.length) ?? process.env.NODE_OPTIONS ?? '';
  return {
    // V8 keeps one set of counts, which Jest's own coverage would take first.
    args: ['--coverage=false'],
    env: { NODE_OPTIONS: `${options} --require ${JSON.stringify(path)}`.trim() },
    traces: () => readTraces(job),
  };
}
