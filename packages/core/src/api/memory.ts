import { openMemoryBeside } from '../memory/open.js';
import type { Memory } from './types/memory.js';

/**
 * A memory without a project, for the file or folder of another memory server. Our database lives beside or inside
 * it, takes its contents in at first use, and never changes it.
 */
export function openMemory({ path, onWarning }: { path: string; onWarning?: (message: string) => void }): Memory {
  return openMemoryBeside(path, onWarning);
}
