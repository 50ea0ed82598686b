// AgentMemory's other tools. They spell their answers as it does, whatever the server's dialect.
import type { ObservationInput } from '@cograph/core';
import { z } from 'zod';
import { observationKind, optionalText, paging, texts } from '../memory/inputs.js';
import { defineTool, type Tool } from '../tool.js';
import { documentReply, graphReply, jsonReply, textOnly } from './replies.js';
import { entityOnWire } from './wire.js';

const toolset = 'insights';

const insight = z.object({
  kind: observationKind.optional(),
  text: optionalText,
  code: optionalText,
  language: optionalText,
  tags: texts.nullish(),
  source: optionalText,
  metadata: z.looseObject({}).nullish(),
  created_at: optionalText,
});

function toObservation(given: z.output<typeof insight> | string): ObservationInput {
  if (typeof given === 'string') return given;
  const { tags, metadata, created_at: createdAt, ...rest } = given;
  return { ...rest, tags: tags ?? [], metadata: metadata ?? undefined, createdAt };
}

export const insightTools: Tool[] = [
  defineTool({
    name: 'upsert_entity',
    title: 'Create or update an entity',
    description: 'Create an entity or update it. The type and description are overwritten when given; tags accumulate.',
    toolset,
    access: 'write',
    idempotent: true,
    input: z.object({ name: z.string(), entity_type: optionalText, tags: texts.optional(), description: optionalText }),
    async run({ entity_type: entityType, ...fields }, context) {
      const entity = await (await context.memory()).graph.upsertEntity({ ...fields, entityType });
      return jsonReply(entityOnWire(entity, 'agentmemory'));
    },
  }),
  defineTool({
    name: 'add_insights',
    title: 'Add insights',
    description:
      'Add notes, snippets, errors, commands or questions to entities, creating any that is missing. A plain string is a note.',
    toolset,
    access: 'write',
    idempotent: true,
    input: z.object({
      observations: z.array(z.object({ entity_name: z.string(), contents: z.array(z.union([insight, z.string()])) })),
    }),
    async run({ observations }, context) {
      const additions = observations.map((one) => ({
        entityName: one.entity_name,
        contents: one.contents.map(toObservation),
      }));
      const results = await (await context.memory()).graph.addInsights(additions);
      return jsonReply(results.map(({ entityName, added }) => ({ entity_name: entityName, added })));
    },
  }),
  defineTool({
    name: 'search_insights',
    title: 'Search insights',
    description: 'Find insights by text, tag, kind and language. Entities carry only the insights that match.',
    toolset,
    access: 'read',
    input: z.object({
      query: optionalText,
      tags: texts.optional(),
      kinds: texts.optional(),
      language: optionalText,
      ...paging,
    }),
    async run(input, context) {
      const { search } = await context.memory();
      return textOnly(await graphReply('agentmemory', input, (page) => search.insights({ ...input, ...page })));
    },
  }),
  defineTool({
    name: 'export_markdown',
    title: 'Export as Markdown',
    description: 'All entities as a Markdown notebook, with their insights by kind.',
    toolset,
    access: 'read',
    input: z.object({ offset: paging.offset }),
    run: async ({ offset }, context) =>
      documentReply(await (await context.memory()).exportWithReport('notebook'), offset),
  }),
  defineTool({
    name: 'compact_store',
    title: 'Compact the store',
    description: 'Give unused disk space back. It changes no memory.',
    toolset,
    access: 'write',
    idempotent: true,
    input: z.object({}),
    async run(_input, context) {
      const memory = await context.memory();
      const { entities, relations } = await memory.counts();
      const { logBytesBefore, logBytesAfter } = await memory.compact();
      return jsonReply({ entities, relations, log_bytes_before: logBytesBefore, log_bytes_after: logBytesAfter });
    },
  }),
];
