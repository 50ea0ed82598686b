import { listToolNames } from '@cograph/mcp/internal';
import { argumentsToRun, runtimePath, type ServerKind, serverScript } from './installation.js';

/** Starts a server of this installation as an editor would, and counts the tools that it lists. */
export async function countTools(server: ServerKind, root: string): Promise<number> {
  const args = [...argumentsToRun(serverScript(server)), '--root', root];
  return (await listToolNames({ command: runtimePath(), args })).length;
}
