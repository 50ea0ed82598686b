// For a cache, which only saves time: a disk or a database that cannot be used is no failure.
import { codeOf } from './errors.js';

function unlessOfStorage(error: unknown): undefined {
  if (!/^(E[A-Z]+$|SQLITE_)/.test(codeOf(error))) throw error;
  return undefined;
}

export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    return unlessOfStorage(error);
  }
}

export const whenPossible = <T>(work: () => Promise<T>): Promise<T | undefined> => work().catch(unlessOfStorage);
