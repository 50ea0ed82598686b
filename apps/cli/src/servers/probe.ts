import { listToolNames } from '@cograph/mcp/internal';
import { MEMORY_URL } from '../team-store.js';
import { argumentsToRun, runtimePath, type ServerKind, serverScript } from './installation.js';

/** Starts a server of this installation as an editor would, and counts the tools that it lists. */
export async function countTools(server: ServerKind, root: string): Promise<number> {
  const args = [...argumentsToRun(serverScript(server)), '--root', root];
  // A check must not share anything.
  const env = { [MEMORY_URL]: '' };
  return (await listToolNames({ command: runtimePath(), args, env })).length;
}
