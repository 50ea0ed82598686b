import { CographError } from '@cograph/core';
import { LEAN } from '../text/instructions.js';
import type { Tool } from '../tool.js';

export interface Selection {
  /** Toolset names, or `all`. Without it, `all`: every tool but the lean ones. */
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
  // The lean tools do what the others do, so `all` has no need of them.
  if ((toolsets.includes('all') && tool.toolset !== LEAN) || toolsets.includes(tool.toolset)) return undefined;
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
