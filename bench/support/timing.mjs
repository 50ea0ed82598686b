import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

// A copy of a checkout would otherwise begin from the index of the copy before it.
process.env.COGRAPH_STARTERS = 'off';

export const appPath = (name) => fileURLToPath(new URL(`../../apps/${name}/dist/main.js`, import.meta.url));
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);
export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A scratch repository with a checkout's files under each of the given folders, so that the checkout stays as it is. */
export function copyCheckout(checkout, folders = [''], root = scratchFolder()) {
  for (const path of git(checkout, 'ls-files', '-z').split('\0')) {
    if (!statSync(join(checkout, path), { throwIfNoEntry: false })?.isFile()) continue;
    for (const folder of folders) write(join(root, folder, path), readFileSync(join(checkout, path)));
  }
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'copy');
  return root;
}

export const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20;

/** A line of /proc, in megabytes. Linux only. */
export function memoryOf(pid, field) {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;
}

function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return '';
    throw error;
  }
}

const withDescendants = (pid) => [
  pid,
  ...readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).flatMap(withDescendants),
];

/** User and system time of the children that have ended, with theirs, in seconds. /proc counts in hundredths. */
function childrenCpu() {
  const fields = readProc('self/stat')
    .replace(/^.*\) /s, '')
    .split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Runs a command to its end. `peak` is the high-water mark of its largest process. `cpu` holds if nothing else ends meanwhile. */
export async function run([command, ...args], cwd, env = {}) {
  const began = performance.now();
  const cpuBefore = childrenCpu();
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
  let stderr = '';
  let peak = 0;
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const poll = setInterval(() => {
    if (existsSync('/proc')) peak = Math.max(peak, ...withDescendants(child.pid).map((pid) => memoryOf(pid, 'VmHWM')));
  }, 50);
  const [code] = await once(child, 'exit');
  clearInterval(poll);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}: ${stderr}`);
  return { seconds: (performance.now() - began) / 1000, cpu: childrenCpu() - cpuBefore, peak };
}

export async function startBlastServer(root) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [appPath('blast-mcp'), '--root', root],
  });
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(transport);
  /** Milliseconds for one analyze_impact, as the client sees it. */
  const ask = async (file) => {
    const began = performance.now();
    const { isError, content } = await client.callTool({ name: 'analyze_impact', arguments: { file } }, undefined, {
      timeout: 600_000,
    });
    if (isError) throw new Error(content[0].text);
    return performance.now() - began;
  };
  return { ask, pid: transport.pid, close: () => client.close() };
}

/** Returns a function that changes a function's body in the file each time. Every edit moves all lines, and every other one changes a call. */
export function bodyEditor(path) {
  const original = readFileSync(path, 'utf8');
  let edits = 0;
  return () => {
    edits++;
    writeFileSync(
      path,
      `function benchEdit(): void {${'\n'.repeat(1 + (edits % 5))}${edits & 2 ? 'benchEdit();' : ''} void ${edits}; }\n${original}`,
    );
  };
}

export async function repeat(times, measure) {
  const samples = [];
  for (let at = 0; at < times; at++) samples.push(await measure(at));
  return samples;
}
