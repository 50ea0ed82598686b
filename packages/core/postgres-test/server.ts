// A PostgreSQL of the test file's own, on loopback and in a scratch folder.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect } from 'vitest';

export const PASSWORD = 'tr0ub4dor@/:?&%ü';

// The driver and PostgreSQL's programs would otherwise follow the developer's own settings.
for (const name of Object.keys(process.env)) if (name.startsWith('PG')) delete process.env[name];

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql';
const newest = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const BIN = newest.map((version) => join(DEBIAN, version, 'bin')).find((bin) => existsSync(join(bin, 'initdb'))) ?? '';

/** It refuses to run as root. */
const NOBODY = 65_534;
const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

export const ACCESS = 'host all admin 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n';

export class Postgres {
  port = 0;
  folder = '';
  private child?: ChildProcess;
  private databases = 0;

  async create() {
    this.folder = mkdtempSync(join(tmpdir(), 'cograph-postgres-'));
    if (USER) chownSync(this.folder, USER.uid, USER.gid);
    const args = ['-D', 'data', '-U', 'admin', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
    execFileSync(join(BIN, 'initdb'), args, { ...USER, cwd: this.folder, stdio: 'pipe' });
    this.write('pg_hba.conf', ACCESS);
    this.port = await freePort();
    await this.start();
    await this.sql('postgres', `CREATE ROLE team LOGIN PASSWORD '${PASSWORD}'`);
  }

  /** A file in the data folder. */
  write(name: string, content: string | Buffer) {
    const path = join(this.folder, 'data', name);
    writeFileSync(path, content, { mode: 0o600 });
    if (USER) chownSync(path, USER.uid, USER.gid);
  }

  async start(...settings: string[]) {
    const all = ['listen_addresses=127.0.0.1', `port=${this.port}`, 'unix_socket_directories=', ...settings];
    const args = ['-D', 'data', ...all.flatMap((setting) => ['-c', setting])];
    const answers = () => {
      // After a kill it refuses to start until the last of its old processes has gone.
      if (this.child?.exitCode !== null || this.child.signalCode)
        this.child = spawn(join(BIN, 'postgres'), args, { ...USER, cwd: this.folder, stdio: 'ignore' });
      return this.sql('postgres', 'SELECT 1').then(() => 'ready', String);
    };
    const deadline = Date.now() + 60_000;
    for (let state = await answers(); state !== 'ready'; state = await answers()) {
      expect(Date.now(), state).toBeLessThan(deadline);
      await new Promise((done) => setTimeout(done, 100));
    }
  }

  async stop() {
    await this.end('SIGINT');
  }

  /** As a crash: no process of it gets to finish anything. */
  async kill() {
    const pid = this.child?.pid;
    this.child?.kill('SIGSTOP');
    const list = `/proc/${pid}/task/${pid}/children`;
    const children = existsSync(list) ? readFileSync(list, 'utf8').split(' ').filter(Boolean) : [];
    for (const child of children) process.kill(Number(child), 'SIGKILL');
    await this.end('SIGKILL');
  }

  async connect(database: string) {
    const client = new pg.Client({ host: '127.0.0.1', port: this.port, user: 'admin', database });
    // Some tests end the server under it. A query that is running then fails by itself.
    client.on('error', () => undefined);
    await client.connect();
    return client;
  }

  async sql(database: string, text: string, values?: unknown[]) {
    const client = await this.connect(database);
    try {
      return (await client.query(text, values)).rows;
    } finally {
      await client.end();
    }
  }

  /** An empty database. */
  async database(clauses = 'OWNER team') {
    const name = `db${++this.databases}`;
    await this.sql('postgres', `CREATE DATABASE ${name} ${clauses}`);
    const client = (program: string, args: string[], input?: Buffer) => {
      const where = ['-h', '127.0.0.1', '-p', String(this.port), '-U', 'admin', '-d', name];
      return execFileSync(join(BIN, program), [...where, ...args], { input, stdio: 'pipe' });
    };
    const urlOf = ({ user = 'team', password = PASSWORD, host = '127.0.0.1', port = this.port } = {}) =>
      `postgres://${user}:${encodeURIComponent(password)}@${host}:${port}/${name}`;
    return {
      name,
      url: urlOf(),
      urlOf,
      sql: (text: string, values?: unknown[]) => this.sql(name, text, values),
      /** All that it holds. */
      text: () => client('pg_dump', ['--data-only']).toString(),
      dump: () => client('pg_dump', ['--format=custom']),
      restore: (dump: Buffer) => client('pg_restore', ['--clean', '--if-exists', '--single-transaction'], dump),
    };
  }

  private async end(signal: NodeJS.Signals) {
    const { child } = this;
    if (child?.exitCode !== null || child.signalCode) return;
    child.kill(signal);
    await once(child, 'exit');
  }
}

export function usePostgres() {
  const server = new Postgres();
  beforeAll(() => server.create());
  afterAll(async () => {
    await server.stop();
    rmSync(server.folder, { recursive: true, force: true });
  });
  return server;
}
