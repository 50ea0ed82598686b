import { CographError } from '@cograph/core';
import type { Tool, ToolContext, ToolResult } from '../tool.js';
import { parseArguments } from './arguments.js';
import type { Inventory } from './inventory.js';
import { likelyName, quoteName } from './spelling.js';

export interface DispatchOptions {
  /** Drop unknown arguments without a note, as the servers that `--compat` stands in for do. */
  quietAboutUnknownArguments?: boolean;
  /** Hears of a failure that is our fault and not the caller's. */
  onFault?: (error: unknown) => void;
}

export interface CallOutcome extends ToolResult {
  isError: boolean;
}

function findTool({ served, withheld }: Inventory, name: string): Tool {
  const tool = served.get(name);
  if (tool) return tool;
  const meant = likelyName(name, [...served.keys()]);
  const advice = meant ? `Did you mean ${meant}?` : `This server has: ${[...served.keys()].join(', ')}.`;
  throw new CographError('NOT_FOUND', withheld.get(name) ?? `Unknown tool ${quoteName(name)}. ${advice}`);
}

/** Runs one call of any tool. It never throws: a failure is an outcome that the agent can read. */
export async function dispatch(
  inventory: Inventory,
  call: { name: string; arguments?: Record<string, unknown> },
  context: ToolContext,
  options: DispatchOptions = {},
): Promise<CallOutcome> {
  try {
    const tool = findTool(inventory, call.name);
    const { input, ignored } = parseArguments(tool, call.arguments ?? {});
    const result = await tool.run(input, context);
    if (!ignored || options.quietAboutUnknownArguments) return { ...result, isError: false };
    return { ...result, notes: [...(result.notes ?? []), `Ignored: ${ignored}`], isError: false };
  } catch (error) {
    if (error instanceof CographError) return { text: error.message, isError: true };
    options.onFault?.(error);
    const cause = error instanceof Error ? error.message : String(error);
    return {
      text: `${call.name} failed unexpectedly: ${cause}. \`cograph doctor\` may find the cause.`,
      isError: true,
    };
  }
}
