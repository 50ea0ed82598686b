import { CographError } from '@cograph/core';
import type { Tool } from '../tool.js';

export interface Selection {
  /** Toolset names, or `all`. Without it, every tool. */
  toolsets?: string[];
  readOnly?: boolean;
}

export interface Inventory {
  served: Map<string, Tool>;
  /** Why each of the other tools is refused. */
  withheld: Map<string, string>;
}

function reasonToWithhold(tool: Tool, { toolsets = ['all'], readOnly }: Selection): string | undefined {
  if (readOnly && tool.access !== 'read')
    return `${tool.name} writes to memory, and this server runs with --read-only.`;
  if (toolsets.includes('all') || toolsets.includes(tool.toolset)) return undefined;
  const wanted = [...toolsets, tool.toolset].join(',');
  return `${tool.name} is in the toolset ${tool.toolset}, which is off. Start the server with --toolsets ${wanted}.`;
}

/** Splits a catalogue into the tools that a server offers and those that it refuses. */
export function selectTools(tools: Tool[], selection: Selection = {}): Inventory {
  const known = [...new Set(tools.map((tool) => tool.toolset)), 'all'];
  const unknown = selection.toolsets?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new CographError('INVALID_INPUT', `There is no toolset "${unknown}". Choose from: ${known.join(', ')}.`);
  }
  const inventory: Inventory = { served: new Map(), withheld: new Map() };
  for (const tool of tools) {
    const reason = reasonToWithhold(tool, selection);
    if (reason) inventory.withheld.set(tool.name, reason);
    else inventory.served.set(tool.name, tool);
  }
  return inventory;
}
