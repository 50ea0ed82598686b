#!/usr/bin/env node
import { runServer } from '@cograph/mcp';
import { tuneV8 } from '@cograph/mcp/internal';
import { COMPAT_SERVERS } from '@cograph/tools';
import { configure } from './configure.js';

tuneV8();
await runServer({
  command: 'cograph-context-mcp',
  description: 'MCP server for code search and project memory.',
  port: { variable: 'PORT_CG', fallback: 3841 },
  flags: {
    compat: {
      value: `<${COMPAT_SERVERS.join('|')}>`,
      description: 'stand in for another memory server: exactly its tools, and no need for a project',
    },
    'memory-file-path': {
      value: '<path>',
      description:
        "another memory server's file or folder, to take in and keep memory beside (default: MEMORY_FILE_PATH)",
    },
  },
  configure,
});
