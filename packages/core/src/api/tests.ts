import { changeOfDiff, readDiff } from '../analysis/diff/diff.js';
import { type Change, changeOf } from '../analysis/impact/change.js';
import { listTests, type Plan, planTests, runnerOf } from '../analysis/tests/plan.js';
import { recordPath, writeRecord } from '../analysis/tests/record/file.js';
import { hashesOf, refreshedRecord } from '../analysis/tests/record/refresh.js';
import { describeRecord } from '../analysis/tests/record/select.js';
import { problemOf, runCommands } from '../analysis/tests/run/run.js';
import { allTests, checkRunnerName } from '../analysis/tests/suites.js';
import { RUNNERS } from '../frameworks/registry.js';
import type { Snapshot } from '../index/snapshot.js';
import { testProject } from '../index/suites.js';
import { resolveTargetOrRoute } from '../search/routes/targets.js';
import { CographError } from '../support/errors.js';
import type { Across } from './across.js';
import type { ProjectParts } from './parts.js';
import type { DiffRange } from './types/impact.js';
import type { RunOptions, TestMethods, TestOptions, TestRun } from './types/tests.js';

type Planner = (snapshot: Snapshot, across?: Across) => Plan;

const isAnyChange = ({ paths, known, columns, unknowns }: Change): boolean =>
  paths.length + known.length + columns.length + unknowns.length > 0;

function planRecording(snapshot: Snapshot, wanted: string | undefined): Plan {
  const tests = allTests(snapshot).filter(({ path }) => {
    const runner = runnerOf(snapshot, path);
    return runner?.records && (wanted === undefined || runner.name === wanted);
  });
  if (tests.length === 0) {
    const names = RUNNERS.flatMap(({ name, records }) => (records ? [name] : [])).sort();
    throw new CographError('NOT_FOUND', `There is no test to record. These runners can record: ${names.join(', ')}.`);
  }
  const { answer, commands } = listTests(
    snapshot,
    tests.map(({ path }) => ({ path, why: 'is to be recorded', depth: 0 })),
  );
  return { answer: { ...answer, complete: true, unknowns: [] }, commands };
}

export function testMethods({ root, options: project, read, readAcross, withDefaults }: ProjectParts): TestMethods {
  async function plannerFor(targets: readonly string[], options: DiffRange & TestOptions): Promise<Planner> {
    checkRunnerName(options.runner);
    const wantsDiff = targets.length === 0 || options.base !== undefined || options.staged;
    const files = wantsDiff ? await readDiff(root, options, withDefaults(options)) : [];
    return (snapshot, across) => {
      const found = targets.map((target) => resolveTargetOrRoute(snapshot, target, project.cwd));
      const [planned, made] = [changeOf(snapshot, found), changeOfDiff(snapshot, files).change];
      // A test here may come to the change by way of a linked repository, such as a client's package.
      const changes = across
        ? [across.followAcross(across.view, planned), across.followAcross(across.view, made, { files, broken: [] })]
        : [planned, made];
      return planTests(snapshot, changes.filter(isAnyChange), options.runner);
    };
  }

  async function run(
    planner: Planner,
    options: RunOptions,
    { allowSkipped = false, mustRecord = false },
  ): Promise<TestRun> {
    const { answer, commands, isRecording, before, ...setting } = await readAcross((snapshot, across) => {
      const plan = planner(snapshot, across);
      const isRecording =
        (mustRecord || plan.answer.record !== undefined) && plan.commands.some(({ runner }) => runner.records);
      return {
        ...plan,
        isRecording,
        before: isRecording ? hashesOf(snapshot) : undefined,
        project: testProject(snapshot),
      };
    }, options);
    const warn = (message: string): void => project.onWarning?.(message);
    const tests = answer.ranked.map(({ path }) => path);
    const report = await runCommands(tests, commands, {
      ...withDefaults(options),
      ...setting,
      root,
      isRecording,
      warn,
    });
    const record = before
      ? await read((snapshot) => {
          writeRecord(recordPath(root), refreshedRecord(snapshot, before, report.traced));
          return describeRecord(snapshot);
        }, options)
      : answer.record;
    const problems = [
      ...report.problems,
      ...report.results.flatMap(
        (result) => problemOf(result, !answer.withoutRunner.includes(result.path), allowSkipped) ?? [],
      ),
    ];
    return { ...answer, ...(record && { record }), passed: problems.length === 0, results: report.results, problems };
  }

  return {
    async tests(targets = [], options = {}) {
      return (await readAcross(await plannerFor(targets, options), options)).answer;
    },
    async runTests(targets = [], options = {}) {
      return run(await plannerFor(targets, options), options, { allowSkipped: options.allowSkipped });
    },
    async recordTests(options = {}) {
      checkRunnerName(options.runner);
      return run((snapshot) => planRecording(snapshot, options.runner), options, {
        allowSkipped: true,
        mustRecord: true,
      });
    },
  };
}
