// A write-ahead log relies on memory that its processes share, so two hosts that open one over a network can corrupt
// the database. A rollback journal needs only file locks. It is slower, but safe on any disk.
import { realpathSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from './errors.js';
import { lazyModule } from './lazy.js';
import type { Database } from './sqlite.js';

const childProcess = lazyModule<typeof import('node:child_process')>('node:child_process');

/** What Linux's `statfs` gives for file systems that another host, or a virtual machine's host, may have open too. */
const SHARED_ON_LINUX: Record<string, number> = {
  nfs: 0x6969,
  smb: 0x517b,
  smb2: 0xfe534d42,
  cifs: 0xff534d42,
  afs: 0x5346414f,
  kafs: 0x6b414653,
  ceph: 0x00c36400,
  coda: 0x73757245,
  lustre: 0x0bd00bd0,
  gfs2: 0x01161970,
  ocfs2: 0x7461636f,
  gpfs: 0x47504653,
  beegfs: 0x19830326,
  '9p': 0x01021997,
  virtualbox: 0x786f4256,
  vmware: 0xbacbacbc,
  parallels: 0x7c7c6673,
  // sshfs, GlusterFS and virtiofs cannot be told from a local file system in user space.
  fuse: 0x65735546,
};

export const isSharedLinuxType = (type: bigint): boolean =>
  Object.values(SHARED_ON_LINUX).includes(Number(BigInt.asUintN(32, type)));

/** `\\server\share` or `\\?\UNC\server\share`, but not `\\?\C:\`. The real path of a mapped drive has this form. */
export const isUncPath = (path: string): boolean => /^[\\/]{2}(?:[?.][\\/]UNC[\\/]|(?![?.][\\/]))/i.test(path);

/** Reads the output of macOS's `mount`, whose lines are like `/dev/disk3s5 on /Volumes/Data (apfs, local)`. */
export function isRemoteMount(mounts: string, folder: string): boolean {
  const [nearest] = [...mounts.matchAll(/ on (\/.*) \((.*)\)$/gm)]
    .map(([, point = '', flags = '']) => ({ point: point.replace(/\/?$/, '/'), flags: flags.split(', ') }))
    .filter(({ point }) => `${folder}/`.startsWith(point))
    .sort((a, b) => b.point.length - a.point.length);
  return nearest !== undefined && !nearest.flags.includes('local');
}

function isOnNetworkDisk(path: string): boolean {
  try {
    const folder = realpathSync.native(dirname(path));
    if (process.platform === 'win32') return isUncPath(folder);
    const { type } = statfsSync(folder, { bigint: true });
    if (process.platform !== 'darwin') return isSharedLinuxType(type);
    // macOS numbers its file systems as it loads them, so only the system disk's number is known to be local.
    if (type === statfsSync('/', { bigint: true }).type) return false;
    const mounts = childProcess().execFileSync('/sbin/mount', { encoding: 'utf8', timeout: 5000 });
    return isRemoteMount(mounts, folder);
  } catch (error) {
    if (!codeOf(error)) throw error;
    // A disk that will not say what it is gets the journal that is safe everywhere.
    return true;
  }
}

const RETRY_MS = 20;

/** A switch fails at once, whatever the busy timeout, while another process is using the file. */
function switchTo(db: Database, mode: 'WAL' | 'DELETE', attempts: number): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.exec(`PRAGMA journal_mode = ${mode}`);
      return;
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || attempt === attempts) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/**
 * Gives a database that was just opened the journal that suits its disk. Only a new database, or a new copy of one, gets a
 * write-ahead log: a file server sees its own disk as local, and must not undo what its clients chose.
 */
export function chooseJournal(db: Database, path: string, warn?: (message: string) => void, isCopy = false): void {
  if (!isOnNetworkDisk(path)) {
    const isNew = isCopy || db.sql('SELECT 1 FROM sqlite_schema LIMIT 1').get() === undefined;
    if (isNew) switchTo(db, 'WAL', 500);
    return;
  }
  try {
    switchTo(db, 'DELETE', 10);
    // A long write that spilled its pages early would lock readers out until it ended.
    db.exec('PRAGMA cache_spill = OFF');
  } catch (error) {
    if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
    const advice = 'Stop the other cograph processes once, and until then use it from one machine only.';
    warn?.(`${path} is on a network disk, and cannot be made safe for that while it is open elsewhere. ${advice}`);
  }
}
