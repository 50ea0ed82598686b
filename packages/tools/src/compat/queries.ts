import type { GraphPage, Memory, Paging } from '@cograph/core';
import { z } from 'zod';
import { filters, paging } from '../memory/inputs.js';
import { defineTool, type Tool, type ToolContext, type ToolResult } from '../tool.js';
import { jsonTool } from './json-tool.js';
import { graphReply, SEARCH_PAGE, textOnly } from './replies.js';
import { type Dialect, entityOnWire } from './wire.js';

const toolset = 'queries';

const definition = z.object({
  name: z.string(),
  query: z.string(),
  ...filters,
  searchType: z.enum(['basic', 'boolean', 'fuzzy', 'ranked']).optional(),
  description: z.string().optional(),
});

export function queryTools(dialect: Dialect): Tool[] {
  async function hits(
    { limit = SEARCH_PAGE, offset }: Paging,
    context: ToolContext,
    fetch: (memory: Memory, page: Paging) => Promise<GraphPage>,
  ): Promise<ToolResult> {
    const memory = await context.memory();
    return textOnly(await graphReply(dialect, { limit, offset }, (page) => fetch(memory, page)));
  }

  return [
    defineTool({
      name: 'search_by_date_range',
      title: 'Search by date',
      description:
        'Entities and relations created between two ISO dates, both included. A bare date means midnight UTC.',
      toolset,
      access: 'read',
      input: z.object({
        startDate: z.string().optional(),
        endDate: z.string().optional(),
        entityType: z.string().optional(),
        tags: filters.tags,
        ...paging,
      }),
      run: (input, context) => hits(input, context, ({ search }, page) => search.filtered({ ...input, ...page })),
    }),
    jsonTool({
      name: 'search_nodes_ranked',
      title: 'Ranked search',
      description:
        'Entities by relevance to the words of a query, best first, with the fields that matched. At most 200.',
      toolset,
      access: 'read',
      input: z.object({ query: z.string(), ...filters, limit: z.number().int().min(1).default(SEARCH_PAGE) }),
      answer: async ({ search }, { query, ...options }) =>
        (await search.ranked(query, options)).map((hit) => ({ ...hit, entity: entityOnWire(hit.entity, dialect) })),
    }),
    defineTool({
      name: 'boolean_search',
      title: 'Boolean search',
      description:
        'Search with AND, OR, NOT, parentheses, "phrases" and the fields name:, type:, observation: and tag:.',
      toolset,
      access: 'read',
      input: z.object({ query: z.string(), ...filters, ...paging }),
      run: (input, context) =>
        hits(input, context, ({ search }, page) => search.boolean(input.query, { ...input, ...page })),
    }),
    defineTool({
      name: 'fuzzy_search',
      title: 'Fuzzy search',
      description: 'Search that forgives typos. The threshold is the least edit similarity, from 0 to 1.',
      toolset,
      access: 'read',
      input: z.object({ query: z.string(), threshold: z.number().default(0.7), ...filters, ...paging }),
      run: (input, context) =>
        hits(input, context, ({ search }, page) => search.fuzzy(input.query, { ...input, ...page })),
    }),
    jsonTool({
      name: 'get_search_suggestions',
      title: 'Suggest searches',
      description: 'Entity names and types that are spelt nearly like the query.',
      toolset,
      access: 'read',
      input: z.object({ query: z.string(), maxSuggestions: z.number().int().min(1).default(5) }),
      answer: ({ search }, { query, maxSuggestions }) => search.suggestions(query, maxSuggestions),
    }),
    jsonTool({
      name: 'save_search',
      title: 'Save a search',
      description: 'Keep a search under a name, for execute_saved_search.',
      toolset,
      access: 'write',
      input: definition,
      answer: ({ savedSearches }, input) => savedSearches.save(input),
    }),
    defineTool({
      name: 'execute_saved_search',
      title: 'Run a saved search',
      description: 'Run a saved search, and count the use.',
      toolset,
      access: 'write',
      input: z.object({ name: z.string(), ...paging }),
      async run(input, context) {
        const reply = await hits(input, context, ({ savedSearches }, page) => savedSearches.run(input.name, page));
        await (await context.memory()).savedSearches.countUse(input.name);
        return reply;
      },
    }),
    jsonTool({
      name: 'list_saved_searches',
      title: 'List saved searches',
      description: 'Every saved search, with how often it was run.',
      toolset,
      access: 'read',
      input: z.object({}),
      answer: ({ savedSearches }) => savedSearches.list(),
    }),
    jsonTool({
      name: 'update_saved_search',
      title: 'Update a saved search',
      description: 'Overwrite fields of a saved search, its name included.',
      toolset,
      access: 'write',
      input: z.object({ name: z.string(), updates: definition.partial() }),
      answer: ({ savedSearches }, { name, updates }) => savedSearches.update(name, updates),
    }),
    defineTool({
      name: 'delete_saved_search',
      title: 'Delete a saved search',
      description: 'Delete a saved search.',
      toolset,
      access: 'delete',
      idempotent: true,
      input: z.object({ name: z.string() }),
      async run({ name }, context) {
        const deleted = await (await context.memory()).savedSearches.delete(name);
        return { text: `Saved search ${JSON.stringify(name)} ${deleted ? 'deleted' : 'not found'}.` };
      },
    }),
  ];
}
