import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { openMemory } from '@cograph/core';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { isRemoteMount, isSharedLinuxType, isUncPath } from '../../src/support/journal-mode.js';
import { contents, newMemory } from './stores.js';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

function pretendNfs() {
  vi.spyOn(fs, 'statfsSync').mockReturnValue({ type: 0x6969n });
  syncBuiltinESMExports();
}

/** The header's 19th byte is 2 in a database that has a write-ahead log. */
const usesWal = (path: string) => fs.readFileSync(path)[18] === 2;

test('network disks are known on each system', () => {
  const [nfs, cifsOn32Bits, ext4, overlay] = [0x6969n, -11317950n, 0xef53n, 0x794c7630n];
  expect([nfs, cifsOn32Bits, ext4, overlay].map(isSharedLinuxType)).toEqual([true, true, false, false]);
  const paths = ['\\\\nas\\code', '\\\\?\\UNC\\nas\\code', '\\\\wsl$\\Ubuntu', '\\\\?\\C:\\code', 'C:\\code'];
  expect(paths.map(isUncPath)).toEqual([true, true, true, false, false]);
  const mounts = `/dev/disk3s1 on / (apfs, sealed, local, journaled)
//me@nas/code on /Volumes/My code (smbfs, nodev, nosuid, mounted by me)
/dev/disk5s1 on /Volumes/My code 2 (exfat, local, nodev)`;
  const folders = ['/Volumes/My code', '/Volumes/My code/app', '/Volumes/My code 2/app', '/Users/me'];
  expect(folders.map((folder) => isRemoteMount(mounts, folder))).toEqual([true, true, false, false]);
});

test.runIf(process.platform === 'linux')(
  'a store on a network disk gives up its write-ahead log for good',
  async () => {
    const path = join(makeFolder(), 'memory.jsonl');
    const earlier = newMemory(path);
    await earlier.add({ content: 'one' });
    const database = (await earlier.health()).path;

    pretendNfs();
    const onWarning = vi.fn();
    const memory = openMemory({ path, onWarning });
    onTestFinished(() => memory.close());
    await memory.add({ content: 'two' });
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining('network disk')]]);
    for (const open of [earlier, memory]) open.close();
    expect(usesWal(database)).toBe(true);
    await memory.add({ content: 'three' });
    expect([usesWal(database), fs.existsSync(`${database}-shm`)]).toEqual([false, false]);

    const born = newMemory();
    await born.add({ content: 'new' });
    expect(usesWal((await born.health()).path)).toBe(false);

    // The file server itself sees a local disk.
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    await earlier.add({ content: 'four' });
    expect(usesWal(database)).toBe(false);
    expect(await contents(memory)).toEqual(['four', 'three', 'two', 'one']);
  },
);

test.runIf(process.platform === 'linux')(
  'under the rules of Windows, a restore waits for others to let go',
  async () => {
    const path = join(makeFolder(), 'memory.jsonl');
    const [server, repairer] = [newMemory(path), newMemory(path)];
    await server.add({ content: 'precious' });
    const database = (await server.health()).path;
    server.close();
    const file = fs.openSync(database, 'r+');
    fs.writeSync(file, Buffer.alloc(4096, 7), 0, 4096, 4096 * 2);
    fs.closeSync(file);

    const isOpen = (name: string) =>
      fs
        .readdirSync('/proc/self/fd')
        .some((fd) => fs.existsSync(`/proc/self/fd/${fd}`) && fs.readlinkSync(`/proc/self/fd/${fd}`) === name);
    const rename = fs.renameSync;
    const renames = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (isOpen(from)) throw Object.assign(new Error('resource busy or locked'), { code: 'EBUSY' });
      rename(from, to);
    });
    syncBuiltinESMExports();
    vi.stubEnv('XDG_STATE_HOME', join(process.env.HOME, '.local', 'state'));
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');

    await server.checkpoints.list();
    expect((await repairer.restore('latest')).setAside).toContain('.damaged-');
    expect(renames.mock.results.some(({ type }) => type === 'throw')).toBe(true);
    expect(await contents(server)).toEqual(['precious']);
  },
);

test.runIf(process.platform === 'linux')('the index has a write-ahead log only on a local disk', async () => {
  const files = { 'a.ts': 'export const a = 1;' };
  const local = await projectOf(files);
  const { indexPath } = await local.index();
  await local.close();
  expect(usesWal(indexPath)).toBe(true);
  pretendNfs();
  for (const project of [await openAt(local.root), await projectOf(files)]) {
    expect(usesWal((await project.index()).indexPath)).toBe(false);
  }
});
