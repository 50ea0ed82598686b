// What cograph remembers of its background servers, in the user's state folder.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { CographError, findRoot } from '@cograph/core';
import { stateFolder } from '@cograph/core/internal';
import { printWarning } from '../terminal.js';
import { createIfAbsent, writeAtomically } from '../text-file.js';

export interface ServerRecord {
  name: string;
  pid: number;
  port: number;
  /** Random, and repeated by the server's /health. A process id alone may have passed to another program. */
  instance: string;
  startedAt: string;
}

export interface ProjectRecord {
  root: string;
  /** A digest of all that the servers were started with. */
  settings: string;
  servers: ServerRecord[];
}

const LOCK_POLL_MS = 50;
const LOCK_EXPIRY_MS = 60_000;

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 24);

const folder = (): string => join(stateFolder(), 'servers');
const recordPath = (root: string): string => join(folder(), `${digest(root)}.json`);
const lastProjectPath = (): string => join(stateFolder(), 'last-project');

export const logPath = (root: string, name: string): string => join(folder(), `${digest(root)}-${name}.log`);

function readRecordAt(path: string): ProjectRecord | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const record = JSON.parse(readFileSync(path, 'utf8'));
    if (typeof record.root === 'string' && Array.isArray(record.servers)) return record;
    throw new Error('it is not a record of servers');
  } catch (error) {
    printWarning(`${path} was passed over: ${error instanceof Error ? error.message : error}`);
    return undefined;
  }
}

export const readRecord = (root: string): ProjectRecord | undefined => readRecordAt(recordPath(root));
export const writeRecord = (record: ProjectRecord): void =>
  writeAtomically(recordPath(record.root), JSON.stringify(record));
export const removeRecord = (root: string): void => rmSync(recordPath(root), { force: true });

export function allRecords(): ProjectRecord[] {
  const names = existsSync(folder()) ? readdirSync(folder()).filter((name) => name.endsWith('.json')) : [];
  return names.flatMap((name) => readRecordAt(join(folder(), name)) ?? []);
}

export function isAlive(pid: number): boolean {
  try {
    // Signal 0 only asks. It fails for a process that has gone, and for another user's.
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function isAbandoned(path: string): boolean {
  try {
    const holder = readFileSync(path, 'utf8');
    return (holder !== '' && !isAlive(Number(holder))) || Date.now() - statSync(path).mtimeMs > LOCK_EXPIRY_MS;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return false;
  }
}

/** Several terminals that open together all run `cograph start`. They take turns. */
export async function oneAtATime<T>(work: () => Promise<T>): Promise<T> {
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  const path = join(folder(), 'lock');
  while (!createIfAbsent(path, String(process.pid))) {
    if (isAbandoned(path)) rmSync(path, { force: true });
    else await delay(LOCK_POLL_MS);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}

export function lastProject(): string | undefined {
  const root = existsSync(lastProjectPath()) ? readFileSync(lastProjectPath(), 'utf8') : undefined;
  return root && existsSync(root) ? root : undefined;
}

export const rememberProject = (root: string): void => writeAtomically(lastProjectPath(), root);

/** The project that is named or that we are in. Outside any project, the one last set up. */
export function servedRoot(named: string | undefined): string {
  if (named || process.env.PROJECT_ROOT) return findRoot({ root: named });
  try {
    const root = findRoot();
    const isProject = ['.git', '.cograph'].some((marker) => existsSync(join(root, marker))) || readRecord(root);
    return isProject ? root : (lastProject() ?? root);
  } catch (error) {
    const last = error instanceof CographError ? lastProject() : undefined;
    if (last) return last;
    throw error;
  }
}
