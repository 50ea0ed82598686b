import { join } from 'node:path';
import { type Files, makeFolder } from '#test/folders.js';
import { CONTEXT_SERVER, startServer } from '#test/mcp.js';

/** Every toolset, on a new project. */
export async function fullServer(files: Files = { 'a.ts': 'export const a = 1;' }) {
  const root = makeFolder(files);
  return { root, ...(await startServer(CONTEXT_SERVER, ['--root', root, '--toolsets', 'all'])) };
}

export const compatServer = (compat: string, path = join(makeFolder(), 'memory.jsonl')) =>
  startServer(CONTEXT_SERVER, ['--compat', compat], { env: { MEMORY_FILE_PATH: path } });

export const entity = (name: string, observations: string[] = [], more = {}) => ({
  name,
  entityType: 'thing',
  observations,
  ...more,
});

export const relation = (from: string, to: string, relationType = 'knows') => ({ from, to, relationType });

export const names = (found: { entities: { name: string }[] } | { name: string }[]) =>
  ('entities' in found ? found.entities : found).map(({ name }) => name);
