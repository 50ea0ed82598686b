import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { makeFolder, makeRepo } from '#test/folders.js';
import { BLAST_SERVER, CONTEXT_SERVER, startHttpServer } from '#test/mcp.js';
import { BUN, CONFORMANCE } from './outside-tools.js';

/** The suite's other scenarios call tools and prompts that only its own sample server has. */
const FOR_ANY_SERVER = [
  'server-initialize',
  'ping',
  'tools-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
];

test.each([
  ['blast', BLAST_SERVER, FOR_ANY_SERVER],
  ['context', CONTEXT_SERVER, [...FOR_ANY_SERVER, 'resources-list']],
])('the %s server conforms', async (_name, script, scenarios) => {
  const { url } = await startHttpServer(script, ['--root', makeRepo({ 'a.ts': 'export {};' }), '--toolsets', 'all']);
  for (const scenario of scenarios) {
    // The suite needs Node 22, or Bun.
    const args = [CONFORMANCE, 'server', '--url', url.href, '--scenario', scenario];
    const { status, stdout, stderr } = spawnSync(BUN, args, { cwd: makeFolder(), encoding: 'utf8' });
    expect([status, stdout], `${scenario}: ${stderr}`).toEqual([
      0,
      expect.stringMatching(/Passed: ([1-9]\d*)\/\1, 0 failed/),
    ]);
  }
});
