// A small repository and an empty home, in which the built programs are run to see what they answer.
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { workspacePackages } from '../workspace.mjs';
import { EDITS, FILES, LINKED_FILES } from './sample-project.mjs';

/** All that the programs inherit, so that no setting of the developer's shows in the report. */
const INHERITED = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR)$/i;

function write(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => String(server.address().port));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function scriptOf(checkout, program) {
  const owner = workspacePackages(checkout).find(({ manifest }) => manifest.bin?.[program]);
  if (!owner) throw new Error(`No package has the program ${program}.`);
  return join(owner.folder, owner.manifest.bin[program]);
}

/** Hands `work` a fresh sandbox, which has uncommitted edits, and removes it afterwards. */
export async function inSandbox(checkout, work) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-surface-')));
  const [cwd, home] = [join(folder, 'shop'), join(folder, 'home')];
  const [PORT_CG, PORT_BR] = await freePorts(2);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    ...{ HOME: home, USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home, GIT_CONFIG_NOSYSTEM: '1', PORT_CG, PORT_BR },
  };
  const script = (program) => scriptOf(checkout, program);
  const run = (program, args, { input, nodeFlags = [] } = {}) =>
    spawnSync(process.execPath, [...nodeFlags, script(program), ...args], { cwd, env, input, encoding: 'utf8' });
  try {
    write(home, { '.gitconfig': '[user]\nname = Ada\nemail = ada@example.invalid\n' });
    write(cwd, FILES);
    write(join(folder, 'till'), LINKED_FILES);
    for (const args of ['init -q', 'add -A', 'commit -qm start']) execFileSync('git', args.split(' '), { cwd, env });
    write(cwd, EDITS);
    return await work({ cwd, env, script, run });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
