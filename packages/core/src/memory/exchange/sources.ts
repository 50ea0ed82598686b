import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const AGENTMEMORY_FILES = ['agentmemory.json', 'agentmemory.log.jsonl'];
const OTHER_FILES = ['memory.jsonl', 'memory.json', join('.contextgraph', 'index.sqlite')];

export const expandPath = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));

/** The files of other memory servers in a folder. AgentMemory's two count once, since either brings the other. */
export function sourcesIn(folder: string): string[] {
  const present = (names: string[]): string[] =>
    names.map((name) => join(folder, name)).filter((path) => existsSync(path));
  return [...present(OTHER_FILES), ...present(AGENTMEMORY_FILES).slice(0, 1)];
}

/** What other memory servers have left in the project, at `MEMORY_FILE_PATH` or in `~/.mcp`. */
export function findOldMemory(root: string | undefined): string[] {
  const named = process.env.MEMORY_FILE_PATH
    ? [expandPath(process.env.MEMORY_FILE_PATH)].filter((path) => existsSync(path))
    : [];
  return [...new Set([...(root ? sourcesIn(root) : []), ...named, ...sourcesIn(expandPath('~/.mcp'))])];
}
