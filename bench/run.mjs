// `npm run bench -- <name> <its arguments>` builds what is stale and runs one benchmark. Without a name it lists them.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeReady } from '../scripts/ready.mjs';
import { TOP } from '../scripts/workspace.mjs';

const SUBJECTS = ['graph', 'impact', 'search', 'memory', 'speed', 'agents'];
/** The type checker needs room on a large checkout, and a measure of memory needs to collect garbage. */
const NODE_FLAGS = ['--max-old-space-size=6000', '--expose-gc'];

const scriptOf = (name) => join(TOP, 'bench', `${name}.mjs`);
const names = SUBJECTS.flatMap((subject) =>
  readdirSync(join(TOP, 'bench', subject))
    .filter((file) => file.endsWith('.mjs'))
    .map((file) => `${subject}/${file.slice(0, -'.mjs'.length)}`),
);

/** The first sentence of the script's opening comment. */
function purposeOf(name) {
  const [comment] = /^(\/\/.*\n)*/.exec(readFileSync(scriptOf(name), 'utf8'));
  return comment
    .replace(/^\/\/ /gm, '')
    .replaceAll('\n', ' ')
    .split(/[.:] /)[0];
}

const [name, ...args] = process.argv.slice(2);
if (names.includes(name)) {
  await makeReady();
  const options = { cwd: process.env.INIT_CWD, stdio: 'inherit' };
  process.exitCode = spawnSync(process.execPath, [...NODE_FLAGS, scriptOf(name), ...args], options).status ?? 1;
} else {
  if (name) console.error(`There is no benchmark "${name}".`);
  for (const known of names) console.log(`${known.padEnd(22)} ${purposeOf(known)}`);
  process.exitCode = name ? 1 : 0;
}
