import type { Memory } from '@cograph/core';
import type { z } from 'zod';
import { defineTool, type Tool } from '../tool.js';
import { jsonReply } from './replies.js';

/** A tool whose answer is one call's result as JSON. */
export function jsonTool<Input extends z.ZodObject>({
  answer,
  ...tool
}: Omit<Tool<Input>, 'run'> & { answer(memory: Memory, input: z.output<Input>): Promise<unknown> }): Tool {
  return defineTool({ ...tool, run: async (input, context) => jsonReply(await answer(await context.memory(), input)) });
}
