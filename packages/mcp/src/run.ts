import { findRoot } from '@cograph/core';
import type { ServerDefinition } from './definition.js';
import { helpText, parseFlags, portOf } from './flags.js';
import { createHost, type Host } from './host.js';
import { log } from './log.js';
import { namedRoot } from './roots.js';
import { VERSION } from './version.js';

/** A project is otherwise opened by the first call, which would then lack the team's latest notes. */
async function startSyncing(host: Host): Promise<void> {
  const root = host.config.teamStoreUrl ? namedRoot(host.root) : undefined;
  if (root) await host.projectAt(findRoot({ root }));
}

async function run(definition: ServerDefinition, args: string[]): Promise<void> {
  const flags = parseFlags(definition, args);
  if (flags.help || flags.version) return void process.stdout.write(`${flags.help ? helpText(definition) : VERSION}\n`);
  const host = createHost(await definition.configure(flags.own), flags);
  startSyncing(host).catch((error: Error) => log(error.message));
  if (flags.http) {
    const { serveHttp } = await import('./http/serve.js');
    return serveHttp(host, portOf(definition, flags));
  }
  const { serveStdio } = await import('./stdio.js');
  return serveStdio(host);
}

/** The whole of a server's `main`: reads the flags, then serves over stdio or HTTP until it is told to stop. */
export async function runServer(definition: ServerDefinition, args = process.argv.slice(2)): Promise<void> {
  try {
    await run(definition, args);
  } catch (error) {
    const detail = error instanceof Error ? (process.env.COGRAPH_DEBUG ? error.stack : error.message) : String(error);
    process.stderr.write(`${definition.command}: ${detail}\n`);
    process.exitCode = 1;
  }
}
