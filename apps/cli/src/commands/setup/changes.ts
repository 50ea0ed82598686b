import type { FileChange } from '../../editors/config-file.js';
import { colors, printError } from '../../terminal.js';

export interface LabelledChange extends FileChange {
  label: string;
  notes?: string[];
}

const DONE = { written: 'wrote', removed: 'removed', unchanged: 'no change to' };
const PLANNED = { written: 'would write', removed: 'would remove', unchanged: 'no change to' };

/** The changes that went well, a line each with its notes. */
export function describeChanges(changes: LabelledChange[], dryRun = false): string[] {
  return changes.flatMap(({ label, path, outcome, notes = [] }) => {
    if (outcome === 'failed') return [];
    const line = `${colors.bold(label)}: ${(dryRun ? PLANNED : DONE)[outcome]} ${path}`;
    return [line, ...notes.map((note) => colors.dim(`  ${note}`))];
  });
}

/** Prints each change that failed, and makes the command fail. */
export function reportFailures(changes: LabelledChange[]): void {
  for (const { label, path, outcome, problem } of changes) {
    if (outcome !== 'failed') continue;
    printError(`${label}: ${path} was left as it is, because ${problem}. Correct that and run this again.`);
    process.exitCode = 1;
  }
}
