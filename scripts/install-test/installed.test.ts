// cograph as its users get it, run on a copy of this repository.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { git, makeFolder, writeFiles } from '#test/folders.js';
import { startCommand } from '#test/mcp.js';
import { TOP } from '../workspace.mjs';
import { machine, run, scratch, withDownload } from './machines.js';
import { BUN } from './outside-tools.js';

/** A PATH with Bun and git, and no Node. Bun also looks for one in the variables that npm sets. */
const BUN_ALONE = { PATH: join(scratch, 'bin'), NODE: undefined, npm_node_execpath: undefined };
let tarballs: string[];

beforeAll(() => {
  mkdirSync(BUN_ALONE.PATH);
  for (const name of ['bun', 'bunx']) symlinkSync(realpathSync(BUN), join(BUN_ALONE.PATH, name));
  symlinkSync(run(scratch, ['sh', '-c', 'command -v git']).trim(), join(BUN_ALONE.PATH, 'git'));
  tarballs = run(TOP, [process.execPath, 'scripts/pack.mjs', join(scratch, 'tarballs')])
    .trim()
    .split('\n');
});

const RUNNERS = {
  npx: { start: ['npx', '--no', '--'], runtime: 'Node' },
  bunx: { start: [BUN, 'x', '--no-install'], runtime: 'Node' },
  'Bun alone': { start: [join(BUN_ALONE.PATH, 'bunx'), '--no-install'], runtime: 'Bun' },
};

const TARBALLS = { library: '@cograph/core', command: () => ['npm', 'install', ...tarballs] };
const GIT = {
  library: 'cograph',
  command: () => ['npm', 'install', '--allow-git=root', `git+${pathToFileURL(TOP).href.replace(/\/$/, '')}`],
};

// Each Node and each npm at least once. None of these machines has a compiler.
const INSTALLS = [
  {
    name: 'git, on Node 20 with npm 11',
    ...GIT,
    machine: () => withDownload(machine(20, 11)),
    runners: ['npx', 'Bun alone'],
  },
  { name: 'git, on Node 24 with npm 12', ...GIT, machine: () => machine(24, 12), runners: ['npx'] },
  {
    name: 'the tarballs, on Node 22 with npm 10',
    ...TARBALLS,
    machine: () => machine(22, 10),
    runners: ['npx', 'bunx'],
  },
  {
    name: 'the tarballs, by Bun',
    ...TARBALLS,
    command: () => ['bun', 'add', '--ignore-scripts', ...tarballs],
    machine: () => BUN_ALONE,
    runners: ['Bun alone'],
  },
];

function realProject() {
  const root = makeFolder();
  git(root, 'clone', '-q', TOP, '.');
  writeFiles(root, {
    'py/tree.py': 'def flatten(t):\n    return t\n',
    'py/main.py': 'from tree import flatten\n\nflatten([])\n',
    'kt/tree.kt': 'fun flatten() = 1\n',
    'kt/main.kt': 'fun main() = flatten()\n',
  });
  return root;
}

describe.each(INSTALLS)('installed from $name', ({ command, machine: makeMachine, library, runners }) => {
  let machineEnv: Record<string, string | undefined>;
  const folder = mkdtempSync(join(scratch, 'user-'));
  beforeAll(() => {
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');
    machineEnv = makeMachine();
    run(folder, command(), machineEnv);
  });

  test.each(runners)('the CLI and both servers run through %s', async (runner) => {
    const { start, runtime } = RUNNERS[runner];
    const env = runtime === 'Bun' ? BUN_ALONE : machineEnv;
    const root = realProject();
    const cograph = (...args: string[]) =>
      JSON.parse(run(folder, [...start, 'cograph', ...args, '--root', root, '--json'], env));
    const dependentsOf = (target: string) => cograph('blast', target).dependents.map(({ path }) => path);

    expect(cograph('index').files).toBeGreaterThan(200);
    expect(dependentsOf('packages/mcp/src/run.ts')).toContain('apps/blast-mcp/src/main.ts');
    expect(dependentsOf('py/tree.py')).toEqual(['py/main.py']);
    expect(dependentsOf('kt/tree.kt')).toEqual(['kt/main.kt']);
    expect(cograph('callers', 'packages/mcp/src/host.ts#createHost', '--precise').callers).toMatchObject([
      { path: 'packages/mcp/src/run.ts', confidence: 'exact' },
    ]);
    cograph('memory', 'add', 'The host is shared by every client', '--anchor', 'packages/mcp/src/host.ts');
    const page = join(makeFolder(), 'graph.html');
    run(folder, [...start, 'cograph', 'view', '--no-open', '--out', page, '--root', root], env);
    expect(readFileSync(page, 'utf8')).toContain('cytoscape');

    writeFiles(root, { 'bunfig.toml': 'preload = ["./stop.js"]', 'stop.js': 'process.exit(7);' });
    cograph('setup', '--yes', '--client', 'cursor');
    expect(cograph('doctor').checks[0].check).toBe(runtime);
    const { mcpServers } = JSON.parse(readFileSync(join(root, '.cursor/mcp.json'), 'utf8'));
    const asRegistered = (name: string) =>
      startCommand(mcpServers[name].command, mcpServers[name].args, { cwd: root, env });
    const byName = (name: string) =>
      startCommand(start[0], [...start.slice(1), name, '--root', root], { cwd: folder, env });

    // An editor is given the lean tools.
    const [blast, context] = [await asRegistered('blastradius'), await asRegistered('contextgraph')];
    expect(await blast.text('impact', { target: 'py/tree.py' })).toContain('py/main.py');
    expect(await context.text('search', { query: 'createHost' })).toContain('packages/mcp/src/host.ts');
    expect(await context.text('notes', { query: 'host shared by clients' })).toContain('every client');

    const [fullBlast, fullContext] = [await byName('cograph-blast-mcp'), await byName('cograph-context-mcp')];
    expect(await fullBlast.text('analyze_impact', { file: 'py/tree.py' })).toContain('py/main.py');
    expect(await fullContext.text('search_context', { query: 'createHost' })).toContain('packages/mcp/src/host.ts');
    expect(await fullContext.text('recall', { topic: 'host shared by clients' })).toContain('every client');
    expect(context.stderr() + fullContext.stderr()).not.toContain('ExperimentalWarning');
  });

  test('a TypeScript program imports the library with its types', () => {
    writeFiles(folder, {
      'use.mts': `import { openProject } from '${library}';
        const project = await openProject({ root: ${JSON.stringify(makeFolder({ 'a.ts': 'export const a = 1;' }))} });
        const { files }: { files: number } = await project.index();
        // @ts-expect-error: with no types this would pass.
        project.root satisfies number;
        console.log(files);
        await project.close();`,
    });
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', ''];
    run(folder, [process.execPath, join(TOP, 'node_modules/typescript/bin/tsc'), ...options, 'use.mts']);
    expect(run(folder, [runners.includes('npx') ? 'node' : BUN, 'use.mjs'], machineEnv).trim()).toBe('1');
  });
});

test.each([
  ['install scripts are off', { npm_config_ignore_scripts: 'true' }, /run `npm run install --prefix "(.*)"`/],
  ['nothing could be downloaded or compiled', {}, /install cograph again with `(.*?)`/],
])('on Node 20, where %s, the error gives advice that works', (_cause, settings, advice) => {
  const env = { ...machine(20, 11), ...settings };
  const folder = makeFolder({ 'package.json': '{ "private": true }' });
  const index = ['node_modules/.bin/cograph', 'index', '--json', '--root', makeFolder({ 'a.ts': 'export {};' })];
  run(folder, TARBALLS.command(), env);
  const { status, stderr } = spawnSync(index[0], index.slice(1), {
    cwd: folder,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(advice)]);

  const named = advice.exec(stderr)[1];
  const remedy = named.startsWith('--') ? [...TARBALLS.command(), named] : ['npm', 'run', 'install', '--prefix', named];
  run(folder, remedy, withDownload(env));
  expect(JSON.parse(run(folder, index, env)).files).toBe(1);
});

test('a clone starts on Node 24 with npm 12, and on Node 20 once SQLite can be had', () => {
  const clone = makeFolder();
  git(clone, 'clone', '-q', TOP, '.');
  const start = ['npm', 'start', '--silent'];
  expect(run(clone, start, machine(24, 12))).toContain('src/orders/cart.ts');
  expect(() => run(clone, start, machine(20, 10))).toThrow('needs Python, make and a C++ compiler');
  expect(run(clone, start, withDownload(machine(20, 10)))).toContain('src/orders/cart.ts');
});
