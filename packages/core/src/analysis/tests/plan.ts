// From changes to the tests that they select: in order, with their commands, and with what is in doubt.

import type { RankedTest, TestCommand, TestList } from '../../api/types/impact.js';
import type { TestSelection } from '../../api/types/tests.js';
import type { Snapshot } from '../../index/snapshot.js';
import { compareText } from '../../support/collections.js';
import type { Change } from '../impact/change.js';
import { outlookOf } from '../impact/outlook.js';
import { findRadius } from '../reach/dependents.js';
import { completenessOf } from '../unknowns/completeness.js';
import { inOrder, rankTests } from './rank.js';
import { describeRecord, withRecord } from './record/select.js';
import { type Command, commandsFor, suiteOf } from './suites.js';

export const publicCommand = ({ runner, cwd, argv }: Command): TestCommand => ({
  runner: runner.name,
  cwd: cwd || '.',
  argv,
});

export interface Plan<Answer = TestSelection> {
  answer: Answer;
  commands: Command[];
}

export function listTests(snapshot: Snapshot, ranked: RankedTest[]): Plan<TestList> {
  const paths = ranked.map(({ path }) => path);
  const commands = commandsFor(snapshot, paths);
  const covered = new Set(commands.flatMap(({ files }) => files));
  const record = describeRecord(snapshot);
  const answer = {
    tests: paths.toSorted(compareText),
    ranked,
    commands: commands.map(publicCommand),
    withoutRunner: paths.filter((path) => !covered.has(path)),
    ...(record && { record }),
  };
  return { answer, commands };
}

export function runnerOf(snapshot: Snapshot, path: string): Command['runner'] | undefined {
  const file = snapshot.byPath.get(path);
  return file && suiteOf(snapshot, file)?.runner;
}

export function planTests(snapshot: Snapshot, changes: readonly Change[], runner: string | undefined): Plan {
  const outlooks = changes.map((change) => ({ change, ...outlookOf(snapshot, change) }));
  const ranked = inOrder(
    outlooks.flatMap(({ change, tests }) =>
      rankTests(snapshot, change, withRecord(snapshot, change, tests), findRadius(snapshot, change, false)),
    ),
  );
  const { answer, commands } = listTests(
    snapshot,
    ranked.filter(({ path }) => runner === undefined || runnerOf(snapshot, path)?.name === runner),
  );
  return { answer: { ...answer, ...completenessOf(...outlooks) }, commands };
}
