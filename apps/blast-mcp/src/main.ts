#!/usr/bin/env node
import { runServer } from '@cograph/mcp';
import { tuneV8 } from '@cograph/mcp/internal';
import { impactTools, leanImpactTools } from '@cograph/tools';
import { IMPACT_INSTRUCTIONS, LEAN_IMPACT_INSTRUCTIONS } from '@cograph/tools/text';

tuneV8();
await runServer({
  command: 'cograph-blast-mcp',
  description: 'An MCP server that tells an agent what a change will reach.',
  port: { variable: 'PORT_BR', fallback: 3842 },
  configure: () => ({
    name: 'blastradius',
    instructions: IMPACT_INSTRUCTIONS,
    leanInstructions: LEAN_IMPACT_INSTRUCTIONS,
    tools: [...impactTools, ...leanImpactTools],
    teamStoreUrl: process.env.COGRAPH_MEMORY_URL,
  }),
});
