// Installs and builds whatever is missing or out of date, on a machine that has only Node and npm.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest, TOP, workspacePackages } from './workspace.mjs';

const STAMP = join(TOP, 'node_modules', '.cograph-built');
const SHARED_INPUTS = ['package.json', 'pnpm-lock.yaml', 'tsconfig.base.json', 'turbo.json', 'scripts'];

/** From Node 22.16, cograph can use Node's own SQLite, so nothing has to be downloaded or compiled. */
const [MAJOR, MINOR] = process.versions.node.split('.').map(Number);
const NEEDS_BINDING = !(MAJOR >= 24 || (MAJOR === 22 && MINOR >= 16));

const COMPILER_ADVICE = 'Compiling SQLite needs Python, make and a C++ compiler. Node 22.16 or later needs none.';

const say = (message) => process.stderr.write(`${message}\n`);
const readIfThere = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

/** node-gyp downloads Node's headers unless it is shown some, which fails offline. */
function ownHeaders() {
  const prefix = dirname(dirname(realpathSync(process.execPath)));
  const version = readIfThere(join(prefix, 'include', 'node', 'node_version.h'));
  const fits = version?.includes(`#define NODE_MAJOR_VERSION ${MAJOR}\n`);
  return fits ? { npm_config_nodedir: prefix } : {};
}

export const TOOL_ENVIRONMENT = { ...ownHeaders(), JOBS: 'max', TURBO_TELEMETRY_DISABLED: '1' };

/** Runs a command, showing its output only if it fails. It must be our own text: npm needs a shell on Windows. */
export async function runTool(command, env = {}, cwd = TOP) {
  const child = spawn(command, {
    cwd,
    shell: true,
    // npm hands its own --silent down, which would hide the cause of a failure.
    env: { ...TOOL_ENVIRONMENT, ...process.env, npm_config_loglevel: 'info', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  const hear = (chunk) => {
    if (!output.includes('gyp info') && String(chunk).includes('gyp info')) {
      say(
        'No ready-made SQLite binary could be downloaded, so it is being compiled. This takes about 90 seconds, once.',
      );
    }
    output += chunk;
  };
  child.stdout.on('data', hear);
  child.stderr.on('data', hear);
  const [status] = await once(child, 'close');
  if (status === 0) return;
  const advice = output.includes('gyp ERR!') ? ` ${COMPILER_ADVICE}` : '';
  say(`${output}\n"${command}" failed.${advice}`);
  process.exit(1);
}

const pnpm = (args) => runTool(`npx --yes --prefer-offline ${readManifest(TOP).packageManager} ${args}`);

function fingerprint() {
  const packageInputs = workspacePackages().flatMap(({ path }) =>
    ['package.json', 'tsconfig.json', 'src', 'dist'].map((name) => `${path}/${name}`),
  );
  const hash = createHash('sha256').update(process.versions.modules);
  const add = (path) => {
    const stat = statSync(path, { throwIfNoEntry: false });
    if (stat?.isDirectory()) for (const name of readdirSync(path).sort()) add(join(path, name));
    else hash.update(`${path} ${stat?.size} ${stat?.mtimeMs}\n`);
  };
  for (const input of [...SHARED_INPUTS, ...packageInputs]) add(join(TOP, input));
  return hash.digest('hex');
}

function isInstalled() {
  const locked =
    readIfThere(join(TOP, 'node_modules', '.pnpm', 'lock.yaml')) === readIfThere(join(TOP, 'pnpm-lock.yaml'));
  const folders = [TOP, ...workspacePackages().map(({ folder }) => folder)];
  return (
    locked &&
    folders.every((folder) => {
      const { dependencies, devDependencies, optionalDependencies } = readManifest(folder);
      return Object.keys({ ...dependencies, ...devDependencies, ...(NEEDS_BINDING && optionalDependencies) }).every(
        (name) => existsSync(join(folder, 'node_modules', name)),
      );
    })
  );
}

/** False after a change of Node, or an install that was interrupted while it compiled. */
function sqliteLoads() {
  return spawnSync(process.execPath, ['-e', "new (require('better-sqlite3'))(':memory:')"], { cwd: TOP }).status === 0;
}

async function install() {
  const flags = '--frozen-lockfile --prod=false --reporter=append-only --config.confirmModulesPurge=false';
  say('Installing dependencies…');
  await pnpm(`install ${flags}${NEEDS_BINDING ? '' : ' --ignore-scripts'}`);
}

export async function makeReady() {
  if (!isInstalled()) await install();
  if (readIfThere(STAMP) === fingerprint()) return;
  if (NEEDS_BINDING && !sqliteLoads()) {
    say('Fitting SQLite to this Node…');
    // Unlike a rebuild of an optional package, this reports a failure. pnpm's shims work only from the real path.
    await runTool('npm run install', {}, realpathSync(join(TOP, 'node_modules', 'better-sqlite3')));
  }
  say('Building…');
  await pnpm('run build');
  writeFileSync(STAMP, fingerprint());
}
