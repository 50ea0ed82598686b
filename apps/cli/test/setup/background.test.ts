import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, makeRepo } from '#test/folders.js';
import { freePorts, makeUser, read, SOURCE } from './user.js';

const health = (port: string) => fetch(`http://127.0.0.1:${port}/health`).then((response) => response.json());
const pidsOf = ({ servers }) => servers.map(({ pid }) => pid);

test('start serves both, does nothing the second time, restarts for other settings, and stop ends them', async () => {
  const user = await makeUser();
  const first = await user.json(['start']);
  expect(await health(user.env.PORT_CG)).toMatchObject({
    status: 'ok',
    server: 'contextgraph',
    projectRoot: user.root,
  });
  expect(await health(user.env.PORT_BR)).toMatchObject({ status: 'ok', server: 'blastradius', projectRoot: user.root });

  expect(await user.run(['start', '--silent'])).toEqual({ status: 0, stdout: '', stderr: '' });
  expect((await health(user.env.PORT_CG)).pid).toBe(pidsOf(first)[0]);

  const changed = await user.json(['start'], { env: { COGRAPH_TOKEN: 'new' } });
  expect(changed.outcome).toBe('restarted');
  expect(pidsOf(changed)).not.toContain(pidsOf(first)[0]);

  expect((await user.run(['stop'])).stdout).toContain('Stopped contextgraph and blastradius');
  await expect(health(user.env.PORT_CG)).rejects.toThrow();
  expect((await user.run(['stop'])).stdout).toContain('No server was running');
});

test('terminals that open together start one pair', async () => {
  const user = await makeUser();
  const results = await Promise.all([1, 2, 3].map(() => user.json(['start'])));
  expect(results.map(({ outcome }) => outcome).sort()).toEqual(['started', 'unchanged', 'unchanged']);
});

test('outside any project, start serves the one last set up', async () => {
  const user = await makeUser();
  const before = await user.run(['start'], { cwd: user.home });
  expect([before.status, before.stderr]).toEqual([1, expect.stringContaining('--root')]);
  await user.json(['register', '--http']);
  expect(await user.json(['start'], { cwd: user.home })).toMatchObject({ root: user.root, outcome: 'started' });
  expect(await user.json(['start'], { cwd: makeFolder() })).toMatchObject({ root: user.root, outcome: 'unchanged' });
});

test('a port held for another project is named with the way out, and other ports serve both', async () => {
  const user = await makeUser();
  const other = makeRepo(SOURCE);
  await user.json(['start']);
  const { status, stderr } = await user.run(['start'], { cwd: other });
  expect(status).toBe(1);
  expect(stderr).toContain(`Port ${user.env.PORT_CG} is held for the project ${user.root}`);
  expect(stderr).toMatch(/cograph stop --root .* PORT_CG/);
  expect((await user.run(['stop'], { cwd: other })).stdout).toContain(`Servers are running for ${user.root}`);

  await user.json(['start'], { cwd: other, env: await freePorts() });
  expect((await health(user.env.PORT_CG)).projectRoot).toBe(user.root);
  expect((await user.json(['stop', '--all'])).stopped).toHaveLength(2);
});

test('a port that another program has is named, and nothing is left running', async () => {
  const user = await makeUser();
  const stranger = createServer((_request, response) => response.end('hello'));
  await once(stranger.listen(Number(user.env.PORT_BR), '127.0.0.1'), 'listening');
  onTestFinished(() => void stranger.close());
  const { status, stderr } = await user.run(['start']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(`Port ${user.env.PORT_BR} is taken.*PORT_BR`)]);
  await expect(health(user.env.PORT_CG)).rejects.toThrow();
});

test('a server that fails to start says why, and a bad port is refused', async () => {
  const user = await makeUser();
  expect((await user.run(['start', '--toolsets', 'nothing'])).stderr).toContain('There is no toolset "nothing"');
  expect((await user.run(['start'], { env: { PORT_CG: 'http' } })).stderr).toContain('PORT_CG must be a port number');
  await expect(health(user.env.PORT_BR)).rejects.toThrow();
});

test('stop leaves alone a process that has taken over a recorded id', async () => {
  const user = await makeUser();
  const state = makeFolder();
  const env = { XDG_STATE_HOME: state };
  await user.json(['start'], { env });
  const folder = join(state, 'cograph', 'servers');
  const name = readdirSync(folder).find((file) => file.endsWith('.json')) as string;
  const record = JSON.parse(read(folder, name));
  await user.json(['stop'], { env });

  const bystander = spawn(process.execPath, ['-e', 'process.stdin.pipe(process.stdout)']);
  onTestFinished(() => void bystander.kill());
  for (const server of record.servers) server.pid = bystander.pid;
  writeFileSync(join(folder, name), JSON.stringify(record));

  expect((await user.json(['stop'], { env })).stopped).toEqual([]);
  bystander.stdin.write('alive');
  expect(String(await once(bystander.stdout, 'data'))).toBe('alive');
});
