import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLI, cograph, cographJson } from '#test/cli.js';
import { commitAll, git, makeFolder, makeRepo, writeFiles } from '#test/folders.js';

const CODE_CHANGE = { 'src/a.mjs': 'export const a = () => 2;' };

const testOf = (name) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport { ${name} } from '../src/${name}.mjs';\ntest('${name} ran', () => assert(${name}() > 0));`;

/** A repository whose `feature` branch makes the change, while `main` has moved on. */
function upstreamWith(change, prepare = () => {}) {
  const root = makeRepo({
    'src/a.mjs': 'export const a = () => 1;',
    'src/b.mjs': 'export const b = () => 1;',
    'test/my a.test.mjs': testOf('a'),
    'test/b.test.mjs': testOf('b'),
  });
  prepare(root);
  commitAll(root);
  git(root, 'checkout', '-q', '-b', 'feature');
  writeFiles(root, change);
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  writeFiles(root, { 'src/b.mjs': 'export const b = () => 3;' });
  commitAll(root);
  return root;
}

function cloneOf(upstream, ...flags) {
  const root = makeFolder();
  git(root, 'clone', '-q', '--branch', 'feature', ...flags, pathToFileURL(upstream).href, '.');
  return root;
}

test.each([
  ['lacks the base', 'origin/main', []],
  ['lacks a base named without its remote', 'main', []],
  ['lacks the merge base', 'origin/main', ['--no-single-branch']],
  ['lacks the start of a range', 'origin/main..HEAD', []],

  ['lacks the parent commit', 'HEAD~1', []],
])('a shallow clone that %s is told what to fetch, and that works', (_, base, flags) => {
  const root = cloneOf(upstreamWith(CODE_CHANGE), '--depth', '1', ...flags);
  const { status, stdout, stderr } = cograph(root, ['diff', '--base', base, '--format', 'markdown']);
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('shallow clone'),
  });
  git(root, .../`git (fetch .*?)`/.exec(stderr)[1].split(' '));
  expect(cographJson(root, 'diff', '--base', base).changed).toMatchObject([{ path: 'src/a.mjs', symbols: ['a'] }]);
});

describe.runIf(process.platform === 'linux')('the workflow in the manual', () => {
  const manual = readFileSync(new URL('../../../../docs/pull-requests.md', import.meta.url), 'utf8');
  const job = parse(/```yaml\n(.*?)```/s.exec(manual)[1]).jobs.impact;

  /** Runs its steps as GitHub's runner does, with stand-ins for `gh` and npm that note their arguments. */
  function runnerIn(root) {
    const note = 'printf "%s\\n" "$@" >> "$0.log"';
    const programs = {
      cograph: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`,
      gh: `#!/bin/sh\nif [ "$2" = --paginate ]; then printf %s "$EARLIER"; else ${note}; fi`,
      npm: `#!/bin/sh\n${note}`,
    };
    const temp = makeFolder(programs);
    for (const name of Object.keys(programs)) chmodSync(join(temp, name), 0o755);
    const env = {
      ...process.env,
      PATH: temp + delimiter + process.env.PATH,
      RANGE: job.env.RANGE.replace('${{ github.base_ref }}', 'main'),
      ...{ RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: join(temp, 'summary'), GITHUB_REPOSITORY: 'o/r', PR: '7' },
    };
    const scriptOf = (name) => job.steps.find((step) => step.name === name).run;
    const run = (name, more) =>
      spawnSync('bash', ['-e', '-c', scriptOf(name)], { cwd: root, env: { ...env, ...more }, encoding: 'utf8' });
    return {
      step: (name, more) => run(name, more).status,
      output: (name) => run(name).stdout,
      read: (name) => (existsSync(join(temp, name)) ? readFileSync(join(temp, name), 'utf8') : undefined),
    };
  }

  test('reports with the team’s memories, comments once, and runs the selected tests', () => {
    const share = (root) => {
      cographJson(root, 'memory', 'add', 'One is assumed by billing', '--anchor', 'src/a.mjs#a');
      cographJson(root, 'memory', 'sync');
    };
    const { step, read, output } = runnerIn(cloneOf(upstreamWith(CODE_CHANGE, share)));
    expect(['Report', 'Comment', 'Test', 'Gate'].map((name) => step(name))).toEqual([0, 0, 0, 0]);
    expect(read('summary')).toMatch(/1 changed file.*One is assumed by billing/s);
    expect(output('Test').match(/\b[ab] ran/g)).not.toContain('b ran');
    expect(output('Test')).toContain('PASSED: 1 test file');
    step('Comment', { EARLIER: '41' });
    expect(read('gh.log')).toMatch(
      /^api\n--silent\nrepos\/o\/r\/issues\/7\/comments\n.*PATCH\nrepos\/o\/r\/issues\/comments\/41\n/s,
    );
  });

  test("runs to its end for a fork's pull request, which gets no variables, secrets or right to comment", () => {
    const { step, read } = runnerIn(cloneOf(upstreamWith(CODE_CHANGE)));
    const forForks = job.steps.filter((each) => each.run && !each.if);
    expect(JSON.stringify([job.env, forForks])).not.toMatch(/\b(vars|secrets)\.|github\.token/);
    const GITHUB_PATH = join(makeFolder(), 'path');
    for (const { name, env } of forForks) expect(step(name, { ...env, GITHUB_PATH }), name).toBe(0);
    expect(read('npm.log')).toMatch(/^install\n--allow-git=root\n.*\ngit\+https:\S+\nci\n$/s);
    expect([read('summary'), read('gh.log')]).toEqual([expect.stringContaining('1 changed file'), undefined]);
  });

  test('runs no test when none is selected, and fails when selection does', () => {
    const { step, output } = runnerIn(cloneOf(upstreamWith({ 'README.md': '# Words' })));
    expect([step('Report'), step('Test'), step('Test', { RANGE: 'origin/absent..HEAD' })]).toEqual([0, 0, 1]);
    expect(output('Test')).toBe('No test is selected, so none was run.\n');
  });

  test('fails when the change breaks a test', () => {
    expect(runnerIn(cloneOf(upstreamWith({ 'src/a.mjs': 'export const a = () => 0;' }))).step('Test')).toBe(1);
  });
});
