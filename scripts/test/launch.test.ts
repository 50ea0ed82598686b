import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { BLAST_SERVER, CONTEXT_SERVER } from '#test/mcp.js';
import { readManifest, TOP } from '../workspace.mjs';

const PROGRAMS = [CLI, BLAST_SERVER, CONTEXT_SERVER];
const script = (name: string) => fileURLToPath(new URL(`../${name}.mjs`, import.meta.url));
const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test('an unsupported Node gets one line from every way in', () => {
  const older = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.18.3" })';
  for (const path of [...PROGRAMS, script('start'), script('test')]) {
    const { status, stdout, stderr } = node('--import', older, path, '--version');
    expect([status, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringMatching(/^cograph needs Node 20\.19.*20\.18\.3.*\n$/),
    ]);
  }
});

test("every program announces the manifest's version", () => {
  for (const path of PROGRAMS) expect(node(path, '--version').stdout.trim()).toBe(readManifest(TOP).version);
});
