// cograph as its users get it, run on a copy of this repository.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { git, makeFolder, writeFiles } from '#test/folders.js';
import { startCommand } from '#test/mcp.js';
import { TOOL_ENVIRONMENT } from '../ready.mjs';
import { TOP } from '../workspace.mjs';
import { BUN } from './outside-tools.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cograph-install-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function run(cwd: string, [command, ...args]: string[], env = {}) {
  return execFileSync(command, args, {
    cwd,
    env: { ...TOOL_ENVIRONMENT, ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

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
  npx: { start: ['npx', '--no', '--'], env: {}, runtime: 'Node' },
  bunx: { start: [BUN, 'x', '--no-install'], env: {}, runtime: 'Node' },
  'Bun alone': { start: [join(BUN_ALONE.PATH, 'bunx'), '--no-install'], env: BUN_ALONE, runtime: 'Bun' },
};

const INSTALLS = [
  {
    name: 'the tarballs',
    library: '@cograph/core',
    runners: Object.keys(RUNNERS),
    install: (folder: string) => run(folder, ['npm', 'install', ...tarballs]),
  },
  {
    name: 'git',
    library: 'cograph',
    runners: Object.keys(RUNNERS),
    install: (folder: string) => run(folder, ['npm', 'install', `git+${pathToFileURL(TOP).href.replace(/\/$/, '')}`]),
  },
  {
    name: 'the tarballs, by Bun',
    library: '@cograph/core',
    runners: ['Bun alone'],
    install: (folder: string) => run(folder, ['bun', 'add', '--ignore-scripts', ...tarballs], BUN_ALONE),
  },
];

function realProject() {
  const root = makeFolder();
  git(root, 'clone', '-q', TOP, '.');
  writeFiles(root, {
    'py/tree.py': 'def flatten(t):\n    return t\n',
    'py/main.py': 'from tree import flatten\n\nflatten([])\n',
  });
  return root;
}

describe.each(INSTALLS)('installed from $name', ({ install, library, runners }) => {
  const folder = mkdtempSync(join(scratch, 'user-'));
  beforeAll(() => {
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');
    install(folder);
  });

  test.each(runners)('the CLI and both servers run through %s', async (runner) => {
    const { start, env, runtime } = RUNNERS[runner];
    const root = realProject();
    const cograph = (...args: string[]) =>
      JSON.parse(run(folder, [...start, 'cograph', ...args, '--root', root, '--json'], env));
    const dependentsOf = (target: string) => cograph('blast', target).dependents.map(({ path }) => path);

    expect(cograph('index').files).toBeGreaterThan(200);
    expect(dependentsOf('packages/mcp/src/run.ts')).toContain('apps/blast-mcp/src/main.ts');
    expect(dependentsOf('py/tree.py')).toEqual(['py/main.py']);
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

    for (const blast of [await asRegistered('blastradius'), await byName('cograph-blast-mcp')]) {
      expect(await blast.text('analyze_impact', { file: 'py/tree.py' })).toContain('py/main.py');
    }
    for (const context of [await asRegistered('contextgraph'), await byName('cograph-context-mcp')]) {
      expect(await context.text('search_context', { query: 'createHost' })).toContain('packages/mcp/src/host.ts');
      expect(await context.text('recall', { topic: 'host shared by clients' })).toContain('every client');
    }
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
    expect(run(folder, [runners.includes('npx') ? process.execPath : BUN, 'use.mjs']).trim()).toBe('1');
  });
});
