import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export interface ServerCommand {
  command: string;
  args: string[];
  /** Added to this process's environment. */
  env?: Record<string, string>;
}

const LIMIT_MS = 30_000;

/** Starts a server as an editor would, and asks for its tools. If it fails, the error holds what it wrote to stderr. */
export async function listToolNames({ command, args, env: added }: ServerCommand): Promise<string[]> {
  // The SDK would pass on only a few variables, and the server's settings are among the rest.
  const env = { ...(process.env as Record<string, string>), ...added };
  const transport = new StdioClientTransport({ command, args, env, stderr: 'pipe' });
  let complaint = '';
  transport.stderr?.on('data', (piece: Buffer) => {
    complaint += piece.toString();
  });
  const client = new Client({ name: 'cograph', version: '0' });
  try {
    await client.connect(transport, { timeout: LIMIT_MS });
    const { tools } = await client.listTools(undefined, { timeout: LIMIT_MS });
    return tools.map(({ name }) => name);
  } catch (error) {
    throw complaint.trim() ? new Error(complaint.trim(), { cause: error }) : error;
  } finally {
    await client.close();
  }
}
