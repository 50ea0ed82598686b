import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID, scryptSync } from 'node:crypto';
import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { CographError } from '@cograph/core';
import { LEAN } from '@cograph/tools/text';
import { teamStoreUrl } from '../team-store.js';
import { askHealth, isPortFree, type ServerState, stateOf } from './health.js';
import {
  argumentsToRun,
  FOLLOW_WORKTREE,
  runtimePath,
  SERVERS,
  type ServerKind,
  serverScript,
} from './installation.js';
import * as records from './records.js';
import { backendEnvironment, portOf, urlAt } from './settings.js';

const POLL_MS = 25;
const START_LIMIT_MS = 20_000;
const STOP_LIMIT_MS = 5000;
const EXIT_LIMIT_MS = 1500;
const STRANGER_PATIENCE_MS = 1000;

export interface StartSettings {
  /** For the context server. Of these the blast server has only `lean`. */
  toolsets?: string;
  readOnly?: boolean;
}

export interface ServerStatus {
  name: string;
  state: ServerState;
  url?: string;
  pid?: number;
  startedAt?: string;
}

export async function serverStatus(root: string): Promise<ServerStatus[]> {
  const recorded = records.readRecord(root)?.servers ?? [];
  return Promise.all(
    SERVERS.map(async ({ name }): Promise<ServerStatus> => {
      const server = recorded.find((candidate) => candidate.name === name);
      const state = server ? await stateOf(server) : 'stopped';
      if (!server || state === 'stopped') return { name, state };
      return { name, state, url: urlAt(server.port), pid: server.pid, startedAt: server.startedAt };
    }),
  );
}

function argumentsFor(server: ServerKind, root: string, { toolsets, readOnly }: StartSettings): string[] {
  const own = server.name === 'contextgraph' ? toolsets : toolsets?.split(',').find((name) => name.trim() === LEAN);
  const chosen = own ? ['--toolsets', own] : [];
  const where = ['--http', '--port', String(portOf(server)), '--root', root, FOLLOW_WORKTREE];
  return [...argumentsToRun(serverScript(server)), ...where, ...chosen, ...(readOnly ? ['--read-only'] : [])];
}

/** The scripts' times are part of it, so that an upgrade restarts the servers. */
function digestOf(root: string, settings: StartSettings): string {
  const { OPENAI_API_KEY, COGRAPH_TOKEN, MEMORY_FILE_PATH } = process.env;
  const backend = backendEnvironment();
  const key = backend.EMBEDDING_BACKEND === 'openai' ? OPENAI_API_KEY : undefined;
  const launches = SERVERS.map((server) => [
    argumentsFor(server, root, settings),
    statSync(serverScript(server)).mtimeMs,
  ]);
  // A person chose the URL's password. These few bits show that it changed, and are too few to test guesses against.
  const url = teamStoreUrl();
  const team = url && scryptSync(url, root, 2).toString('hex');
  return records.digest(JSON.stringify([launches, backend, key, COGRAPH_TOKEN, MEMORY_FILE_PATH, team]));
}

async function refuseIfTaken(server: ServerKind): Promise<void> {
  const port = portOf(server);
  if (await isPortFree(port)) return;
  const health = await askHealth(port, STRANGER_PATIENCE_MS);
  const choose = `set ${server.portVariable} to a free port and register again`;
  if (typeof health !== 'object' || !health.projectRoot) {
    throw new CographError('CONFLICT', `Port ${port} is taken by another program. Stop that program, or ${choose}.`);
  }
  const { projectRoot, instance, pid } = health;
  const isRecorded = records.readRecord(projectRoot)?.servers.some((recorded) => recorded.instance === instance);
  const free = isRecorded
    ? `Run \`cograph stop --root "${projectRoot}"\``
    : `End that server${pid ? ` (process ${pid})` : ''}`;
  throw new CographError('CONFLICT', `Port ${port} is held for the project ${projectRoot}. ${free}, or ${choose}.`);
}

/** Waits until the condition holds, and says whether it did in time. */
async function eventually(limitMs: number, holds: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await delay(POLL_MS)) {
    if (await holds()) return true;
  }
  return false;
}

interface Launch {
  child: ChildProcess;
  record: records.ServerRecord;
  /** Resolves once the server answers. */
  answer(): Promise<void>;
}

function launch(server: ServerKind, root: string, settings: StartSettings): Launch {
  const instance = randomUUID();
  const logPath = records.logPath(root, server.name);
  const log = openSync(logPath, 'w');
  const child = spawn(runtimePath(), argumentsFor(server, root, settings), {
    cwd: root,
    env: { ...process.env, COGRAPH_INSTANCE: instance },
    stdio: ['ignore', log, log],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  child.unref();
  const startedAt = new Date().toISOString();
  const record = { name: server.name, pid: child.pid ?? 0, port: portOf(server), instance, startedAt };
  async function answer(): Promise<void> {
    const hasEnded = (): boolean => child.exitCode !== null || child.signalCode !== null;
    const settled = await eventually(START_LIMIT_MS, async () => hasEnded() || (await stateOf(record)) === 'running');
    if (settled && !hasEnded()) return;
    const cause = readFileSync(logPath, 'utf8').trim() || `It wrote nothing to ${logPath}.`;
    throw new CographError('CONFLICT', `${server.name} did not start. ${cause}`);
  }
  return { child, record, answer };
}

async function launchBoth(root: string, settings: StartSettings): Promise<void> {
  const launched = SERVERS.map((server) => launch(server, root, settings));
  try {
    records.writeRecord({ root, settings: digestOf(root, settings), servers: launched.map(({ record }) => record) });
    await Promise.all(launched.map(({ answer }) => answer()));
  } catch (error) {
    for (const { child } of launched) child.kill();
    records.removeRecord(root);
    throw error;
  }
}

async function stopOne(server: records.ServerRecord): Promise<boolean> {
  const state = await stateOf(server);
  if (state === 'not answering') {
    const doubt = `${server.name} does not answer on port ${server.port}, so process ${server.pid} may not be ours`;
    throw new CographError(
      'BUSY',
      `${doubt} and was left alone. Try again, or check that process and end it yourself.`,
    );
  }
  if (state === 'stopped') return false;
  process.kill(server.pid, 'SIGTERM');
  // The port shows the end sooner than the process id, which lingers until somebody collects the exit status.
  if (!(await eventually(STOP_LIMIT_MS, () => isPortFree(server.port)))) process.kill(server.pid, 'SIGKILL');
  await eventually(EXIT_LIMIT_MS, async () => !records.isAlive(server.pid));
  return true;
}

async function stopRecorded(root: string): Promise<string[]> {
  const servers = records.readRecord(root)?.servers ?? [];
  const stopped = await Promise.all(servers.map(stopOne));
  records.removeRecord(root);
  return servers.filter((_server, at) => stopped[at]).map(({ name }) => name);
}

/** Stops a project's servers, and gives the names of those that were running. */
export const stopServers = (root: string): Promise<string[]> => records.oneAtATime(() => stopRecorded(root));

export function startServers(
  root: string,
  settings: StartSettings = {},
): Promise<'started' | 'restarted' | 'unchanged'> {
  if (new Set(SERVERS.map(portOf)).size < SERVERS.length) {
    throw new CographError('INVALID_INPUT', 'PORT_CG and PORT_BR name the same port. Each server needs its own.');
  }
  return records.oneAtATime(async () => {
    const live = (await serverStatus(root)).filter(({ state }) => state !== 'stopped');
    const isSame = records.readRecord(root)?.settings === digestOf(root, settings);
    if (isSame && live.length === SERVERS.length) return 'unchanged';
    // Servers that work are not stopped for the sake of a port that cannot be had.
    for (const server of SERVERS) {
      if (!live.some(({ url }) => url === urlAt(portOf(server)))) await refuseIfTaken(server);
    }
    await stopRecorded(root);
    await launchBoth(root, settings);
    return live.length > 0 ? 'restarted' : 'started';
  });
}
