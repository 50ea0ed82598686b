import { CographError, openMemory } from '@cograph/core';
import type { ServerConfig } from '@cograph/mcp';
import {
  COMPAT_SERVERS,
  compatCatalogue,
  leanContextTools,
  memoryResources,
  memoryTools,
  searchTools,
} from '@cograph/tools';
import { CONTEXT_INSTRUCTIONS, LEAN_CONTEXT_INSTRUCTIONS } from '@cograph/tools/text';

const COMPAT_FOLDER = '~/.mcp/';

function memoryPathIn(flags: Record<string, string | undefined>): string | undefined {
  const path = flags['memory-file-path'] || process.env.MEMORY_FILE_PATH || undefined;
  if (!path?.includes('${')) return path;
  throw new CographError('INVALID_INPUT', `The memory path ${path} holds a variable that was not expanded.`);
}

export function configure(flags: Record<string, string | undefined>): ServerConfig {
  const path = memoryPathIn(flags);
  if (flags.compat === undefined) {
    return {
      name: 'contextgraph',
      instructions: CONTEXT_INSTRUCTIONS,
      leanInstructions: LEAN_CONTEXT_INSTRUCTIONS,
      tools: [...searchTools, ...memoryTools, ...leanContextTools],
      defaultToolsets: ['context', 'journal', 'knowledge'],
      resources: memoryResources,
      memoryFilePath: path,
      teamStoreUrl: process.env.COGRAPH_MEMORY_URL,
      openMemory: path === undefined ? undefined : ({ onWarning }) => openMemory({ path, onWarning }),
    };
  }
  const server = COMPAT_SERVERS.find((name) => name === flags.compat);
  if (!server)
    throw new CographError('INVALID_INPUT', `--compat takes ${COMPAT_SERVERS.join(', ')}, not "${flags.compat}".`);
  return {
    name: 'memory-server',
    ...compatCatalogue(server),
    openMemory: ({ onWarning }) => openMemory({ path: path ?? COMPAT_FOLDER, onWarning }),
    quietAboutUnknownArguments: true,
  };
}
