import { parseArgs } from 'node:util';
import { CographError } from '@cograph/core';
import type { ServerDefinition } from './definition.js';

export interface ServerFlags {
  root?: string;
  followWorktree: boolean;
  http: boolean;
  port?: string;
  toolsets?: string[];
  readOnly: boolean;
  help: boolean;
  version: boolean;
  /** The values of the definition's own flags. */
  own: Record<string, string | undefined>;
}

function flagTable({ flags, port }: ServerDefinition): Record<string, { value?: string; description: string }> {
  return {
    root: { value: '<dir>', description: "the project's folder (default: PROJECT_ROOT, else the client's first root)" },
    'follow-worktree': { description: 'serve the project in whichever git worktree the client is working' },
    http: { description: 'serve Streamable HTTP on 127.0.0.1, not stdio; COGRAPH_TOKEN sets a bearer token' },
    port: { value: '<number>', description: `the port for --http (default: ${port.variable}, else ${port.fallback})` },
    toolsets: {
      value: '<a,b|all>',
      description: 'the toolsets to serve; lean is a few tools in place of all the others',
    },
    'read-only': { description: 'hide and refuse the tools that write memory' },
    ...flags,
    version: { description: 'print the version' },
    help: { description: 'print this help' },
  };
}

export function parseFlags(definition: ServerDefinition, args: string[]): ServerFlags {
  const options = Object.fromEntries(
    Object.entries(flagTable(definition)).map(([name, { value }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(name === 'help' && { short: 'h' }) } as const,
    ]),
  );
  const { values } = parseArgs({ args, options });
  const text = (name: string): string | undefined => (typeof values[name] === 'string' ? values[name] : undefined);
  return {
    root: text('root'),
    followWorktree: values['follow-worktree'] === true,
    http: values.http === true || values.port !== undefined,
    port: text('port'),
    toolsets: text('toolsets')
      ?.split(',')
      .map((name) => name.trim()),
    readOnly: values['read-only'] === true,
    help: values.help === true,
    version: values.version === true,
    own: Object.fromEntries(Object.keys(definition.flags ?? {}).map((name) => [name, text(name)])),
  };
}

export function portOf({ port }: ServerDefinition, flags: ServerFlags): number {
  const given = flags.port ?? (process.env[port.variable] || String(port.fallback));
  if (/^\d{1,5}$/.test(given) && Number(given) <= 65_535) return Number(given);
  const source = flags.port === undefined ? port.variable : '--port';
  throw new CographError('INVALID_INPUT', `${source} must be a port number up to 65535, not "${given}".`);
}

export function helpText(definition: ServerDefinition): string {
  const rows = Object.entries(flagTable(definition)).map(([name, { value = '', description }]) => ({
    usage: `--${name} ${value}`,
    description,
  }));
  const width = Math.max(...rows.map(({ usage }) => usage.length));
  const lines = rows.map(({ usage, description }) => `  ${usage.padEnd(width)}  ${description}`);
  return `Usage: ${definition.command} [options]\n\n${definition.description}\n\nOptions:\n${lines.join('\n')}`;
}
