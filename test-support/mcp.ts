import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

export const BLAST_SERVER = fileURLToPath(new URL('../apps/blast-mcp/dist/main.js', import.meta.url));
export const CONTEXT_SERVER = fileURLToPath(new URL('../apps/context-mcp/dist/main.js', import.meta.url));

export interface ServerOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** The folders that the client lists as its roots. Without it, the client has no such capability. */
  roots?: () => string[];
}

async function connect(transport: Transport, roots: ServerOptions['roots']) {
  const capabilities = roots ? { roots: { listChanged: true } } : {};
  const client = new Client({ name: 'test', version: '0' }, { capabilities });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots().map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  onTestFinished(() => client.close());
  await client.connect(transport);
  // Once it has the listing, the client checks every structured result against the tool's output schema.
  const { tools } = await client.listTools();

  /** Any outcome. `text` is the first block and `notes` are the rest. */
  async function call(name: string, args: Record<string, unknown> = {}, options = {}) {
    const result = await client.callTool({ name, arguments: args }, undefined, options);
    const [text = '', ...notes] = (result.content as { text: string }[]).map((block) => block.text);
    return { text, notes, structured: result.structuredContent, isError: result.isError === true };
  }

  /** The text of a call that must succeed. */
  async function text(name: string, args: Record<string, unknown> = {}) {
    const result = await call(name, args);
    if (result.isError) throw new Error(`${name} failed: ${result.text}`);
    return result.text;
  }

  const json = async (name: string, args: Record<string, unknown> = {}) => JSON.parse(await text(name, args));
  return { client, tools, call, text, json, close: () => client.close() };
}

/** Starts any stdio server and connects the SDK's client. Both end with the test. */
export async function startCommand(command: string, args: string[], options: ServerOptions = {}) {
  const env = { ...(process.env as Record<string, string>), ...options.env };
  const transport = new StdioClientTransport({ command, args, env, cwd: options.cwd ?? tmpdir(), stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk) => {
    stderr += chunk;
  });
  const connection = await connect(transport, options.roots).catch((error) => {
    throw new Error(`${error.message}\n${stderr}`);
  });
  return { ...connection, pid: transport.pid as number, stderr: () => stderr };
}

/** Starts a built server, such as `BLAST_SERVER`, over stdio. */
export const startServer = (script: string, args: string[] = [], options: ServerOptions = {}) =>
  startCommand(process.execPath, [script, ...args], options);

/** Starts a built server over HTTP on a free port. */
export async function startHttpServer(script: string, args: string[] = [], options: ServerOptions = {}) {
  const child = spawn(process.execPath, [script, '--http', '--port', '0', ...args], {
    cwd: options.cwd ?? tmpdir(),
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const url = await new Promise<URL>((resolve, reject) => {
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
      const found = /listens at (\S+)\n/.exec(stderr)?.[1];
      if (found) resolve(new URL(found));
    });
    exited.then(() => reject(new Error(stderr)));
  });
  return { url, child };
}

export function connectHttp(url: URL | string, options: { headers?: Record<string, string> } & ServerOptions = {}) {
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: options.headers } });
  return connect(transport, options.roots);
}
