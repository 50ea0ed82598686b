import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cographJson } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';
import { openInBrowser } from '../../src/commands/view/browser.js';

const PROGRAMS = ['open', 'rundll32', 'wslview', 'xdg-open', 'firefox'];
const PAGE = '/pages/a & b #1.html';
const ADDRESS = 'file:///pages/a%20&%20b%20%231.html';

afterEach(() => vi.unstubAllEnvs());

/** Puts every opener first on PATH. Gives the name and the arguments of the one that was run. */
function fakeOpeners(env, exitCode = 0) {
  const script = `#!/bin/sh\nprintf '%s\\n' "\${0##*/}" "$@" > "\${0%/*}/log"\nexit ${exitCode}`;
  const bin = makeFolder(Object.fromEntries(PROGRAMS.map((name) => [name, script])));
  for (const name of PROGRAMS) chmodSync(join(bin, name), 0o755);
  const none = { BROWSER: '', DISPLAY: '', WAYLAND_DISPLAY: '', WSL_DISTRO_NAME: '' };
  for (const [name, value] of Object.entries({ ...none, PATH: bin + delimiter + process.env.PATH, ...env }))
    vi.stubEnv(name, value);
  const log = join(bin, 'log');
  return () => (existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : []);
}

// The fakes are shell scripts.
describe.skipIf(process.platform === 'win32')('opening the page', () => {
  test.each([
    ['darwin', {}, ['open']],
    ['win32', {}, ['rundll32', 'url.dll,FileProtocolHandler']],
    ['linux', { DISPLAY: ':0' }, ['xdg-open']],
    ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, ['xdg-open']],
    ['linux', { WSL_DISTRO_NAME: 'Ubuntu', DISPLAY: ':0' }, ['wslview']],
    ['freebsd', { DISPLAY: ':0' }, ['xdg-open']],
    ['darwin', { BROWSER: 'firefox' }, ['firefox']],
  ])('on %s with %j runs %j', async (platform, env, command) => {
    const ran = fakeOpeners(env);
    expect(await openInBrowser(PAGE, platform)).toBe(true);
    await expect.poll(ran).toEqual([...command, ADDRESS]);
  });

  test.each([
    ['linux', {}],
    ['darwin', { BROWSER: 'none' }],
    ['darwin', { PATH: '/absent' }],
  ])('on %s with %j runs nothing', async (platform, env) => {
    const ran = fakeOpeners(env);
    expect(await openInBrowser(PAGE, platform)).toBe(false);
    expect(ran()).toEqual([]);
  });

  test('an opener that fails has opened nothing', async () => {
    fakeOpeners({}, 3);
    expect(await openInBrowser(PAGE, 'darwin')).toBe(false);
  });

  test('the command hands its page to this system’s opener', async () => {
    const ran = fakeOpeners({ DISPLAY: ':0' });
    const { path, opened } = cographJson(makeFolder({ 'a.ts': 'export {};' }), 'view');
    expect(opened).toBe(true);
    await expect.poll(ran).toEqual([process.platform === 'darwin' ? 'open' : 'xdg-open', pathToFileURL(path).href]);
  });
});
