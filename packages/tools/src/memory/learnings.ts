import { CographError } from '@cograph/core';
import { z } from 'zod';
import {
  auditText,
  checkpointText,
  forgottenMemoryText,
  recallText,
  savedCheckpointText,
  savedMemoryText,
  updatedMemoryText,
} from '../text/memory.js';
import { defineTool, type Tool, type ToolContext } from '../tool.js';
import { paging, texts } from './inputs.js';

const toolset = 'context';
const AUDIT_PAGE = 20;
export const MOST_RECALLED = 200;
export const supersedes = z.string().optional().describe('Id of a note that this replaces');

/** `reviser` is the tool that mends a memory. */
export async function auditFor(context: ToolContext, reviser: string, offset?: number): Promise<string> {
  const audit = await (await context.memory()).audit(context.call);
  const advice = `Check each against its code, then confirm, rewrite or forget it with ${reviser}.`;
  return auditText(audit, advice, { offset, limit: AUDIT_PAGE });
}

export const learningTools: Tool[] = [
  defineTool({
    name: 'save_learning',
    title: 'Save a learning',
    description:
      'Remember what the code does not show. It is tied to the files and symbols that it names, and turns up when they are about to change.',
    toolset,
    access: 'write',
    idempotent: true,
    input: z.object({
      content: z.string(),
      tags: texts.optional(),
      anchors: texts.optional().describe('Paths, path#Symbol, table:name, column:t.c or route:GET /url'),
      supersedes,
    }),
    run: async (input, context) => ({ text: savedMemoryText(await (await context.memory()).add(input, context.call)) }),
  }),
  defineTool({
    name: 'recall',
    title: 'Recall',
    description:
      'Search everything remembered: learnings, decisions, bugs, fixes, entities, ADRs and agent rules. Best first; stale ones are marked.',
    toolset,
    access: 'read',
    input: z.object({ topic: z.string(), topK: z.number().int().min(1).default(5) }),
    async run({ topic, topK }, context) {
      const memory = await context.memory();
      return {
        text: recallText(await memory.recall(topic, { ...context.call, limit: Math.min(topK, MOST_RECALLED) })),
      };
    },
  }),
  defineTool({
    name: 'update_learning',
    title: 'Update a memory',
    description: 'Confirm that a memory holds for its code as that is now, rewrite it (give content), or forget it.',
    toolset,
    access: 'delete',
    input: z.object({
      id: z.string().describe('Its start is enough'),
      action: z.enum(['confirm', 'rewrite', 'forget']).optional(),
      content: z.string().optional(),
      tags: texts.optional(),
      anchors: texts.optional(),
      supersedes,
    }),
    async run({ id, action, ...update }, context) {
      const memory = await context.memory();
      if (action === 'forget') return { text: forgottenMemoryText(await memory.forget(id, context.call)) };
      if (action === 'rewrite' && Object.values(update).every((value) => value === undefined)) {
        throw new CographError('INVALID_INPUT', 'content: required to rewrite a memory.');
      }
      const done = update.content === undefined ? 'Confirmed' : 'Rewrote';
      return { text: updatedMemoryText(await memory.update(id, update, context.call), `${done} the memory`) };
    },
  }),
  defineTool({
    name: 'audit_memories',
    title: 'Audit memories',
    description: 'List the memories whose code has moved, changed or gone. Deletes nothing.',
    toolset,
    access: 'read',
    input: z.object({ offset: paging.offset }),
    run: async ({ offset }, context) => ({ text: await auditFor(context, 'update_learning', offset) }),
  }),
  defineTool({
    name: 'save_checkpoint',
    title: 'Save a checkpoint',
    description: 'Note where work stands, to resume it later.',
    toolset,
    access: 'write',
    input: z.object({ summary: z.string(), open_tasks: texts.optional() }),
    run: async ({ summary, open_tasks }, context) => ({
      text: savedCheckpointText(await (await context.memory()).checkpoints.save(summary, open_tasks)),
    }),
  }),
  defineTool({
    name: 'get_checkpoint',
    title: 'Get the last checkpoint',
    description: 'The last checkpoint, with its open tasks.',
    toolset,
    access: 'read',
    input: z.object({}),
    run: async (_input, context) => ({ text: checkpointText(await (await context.memory()).checkpoints.latest()) }),
  }),
];
