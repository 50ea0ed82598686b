import { CographError, type Project, type SearchAnswer, type SearchOptions } from '@cograph/core';
import { ANSWER_TOKENS, DENSITIES } from '@cograph/core/internal';
import { z } from 'zod';
import { chunkText, searchText, taskText } from '../text/search.js';
import { defineTool, type Tool, type ToolContext } from '../tool.js';

const toolset = 'context';
const density = z.enum(DENSITIES).default('balanced');
const tokenBudget = z.number().min(0).optional().describe(`For the whole answer; about ${ANSWER_TOKENS} unless given`);

const isNotFound = (error: unknown): error is CographError =>
  error instanceof CographError && error.code === 'NOT_FOUND';

/** Searches near the client's current file, and lets go of that file once it is gone. */
async function nearCurrentFile<Answer extends SearchAnswer>(
  { project: open, client, call }: ToolContext,
  find: (project: Project, options: SearchOptions) => Promise<Answer>,
): Promise<Answer> {
  const project = await open();
  const { currentFile } = client;
  const answer = await find(project, { ...call, currentFile }).catch(async (error: unknown) => {
    if (!currentFile || !isNotFound(error)) throw error;
    const without = await find(project, call);
    client.currentFile = undefined;
    return { ...without, notices: [...without.notices, `${currentFile} is gone; call set_context again.`] };
  });
  client.lastQuery = answer.query;
  return answer;
}

export const findingTools: Tool[] = [
  defineTool({
    name: 'start_task',
    title: 'Start a task',
    description:
      'Call first. Gives the code for a task, what is remembered about it, and open tasks from the last checkpoint.',
    toolset,
    access: 'read',
    input: z.object({ task: z.string(), density, token_budget: tokenBudget }),
    async run(input, context) {
      const brief = await nearCurrentFile(context, (project, options) => project.startTask(input.task, options));
      return { text: taskText(brief, { density: input.density, tokenBudget: input.token_budget }) };
    },
  }),
  defineTool({
    name: 'search_context',
    title: 'Search code',
    description:
      'Find code by what it does or by an identifier. Best first, with line numbers and the memories anchored to it.',
    toolset,
    access: 'read',
    input: z.object({
      query: z.string(),
      topK: z.number().int().min(1).default(10),
      density,
      exclude: z.array(z.string()).default([]).describe('Chunk ids already seen'),
      path: z.string().optional().describe('Only this file or folder'),
      token_budget: tokenBudget,
    }),
    async run({ query, topK: limit, exclude, path, ...input }, context) {
      const answer = await nearCurrentFile(context, (project, options) =>
        project.search(query, { ...options, limit, exclude, path: path || undefined }),
      );
      return { text: searchText(answer, { density: input.density, tokenBudget: input.token_budget }) };
    },
  }),
  defineTool({
    name: 'expand_chunk',
    title: 'Read a result',
    description: 'Read a whole search result, or any path#Symbol, as it is now. Later searches rank it higher.',
    toolset,
    access: 'read',
    input: z.object({
      chunk_id: z.string(),
      query: z.string().optional(),
      from_line: z.number().int().min(1).optional(),
      token_budget: tokenBudget,
    }),
    async run(input, { project, client, call }) {
      const query = input.query ?? client.lastQuery;
      try {
        const chunk = await (await project()).expandChunk(input.chunk_id, { ...call, query });
        return { text: chunkText(chunk, { fromLine: input.from_line, tokenBudget: input.token_budget }) };
      } catch (error) {
        // An id goes stale whenever its code is deleted, which is news and not a fault.
        if (isNotFound(error)) return { text: error.message };
        throw error;
      }
    },
  }),
  defineTool({
    name: 'set_context',
    title: 'Set the current file',
    description:
      'Name the file being worked on, so that searches favour code near it in the graph. An empty string clears it.',
    toolset,
    access: 'read',
    input: z.object({ file: z.string() }),
    async run({ file }, { project, client, call }) {
      const nearby = file.trim() ? await (await project()).nearbyFiles(file, call) : undefined;
      client.currentFile = nearby?.path;
      if (!nearby) return { text: 'There is no current file now.' };
      const { path, uses, usedBy } = nearby;
      return {
        text: `The current file is ${path}. Searches favour it, the files that it uses (${uses.length}) and those that use it (${usedBy.length}).`,
      };
    },
  }),
];
