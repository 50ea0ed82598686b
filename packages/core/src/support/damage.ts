// The one policy for a damaged database. It is told by SQLite's code, never by a message, and it is renamed aside, never
// deleted. A database that can be rebuilt is set aside at once. Memory stays where it is until the user restores it.
import { renameSync } from 'node:fs';
import { codeOf } from './errors.js';

export const isDamagedDatabase = (error: unknown): boolean =>
  /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(codeOf(error));

/**
 * Moves a database that this process has closed, with its journals. Another process that has it open notices, and opens
 * the new one. False if it will not move, as on Windows for as long as any process has it open.
 */
export function setAside(path: string, target: string): boolean {
  for (const suffix of ['-wal', '-shm', '-journal', '']) {
    try {
      renameSync(path + suffix, target + suffix);
    } catch (error) {
      if (/^(EBUSY|EPERM|EACCES|EISDIR)$/.test(codeOf(error))) return false;
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  return true;
}
