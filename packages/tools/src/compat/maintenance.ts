import { z } from 'zod';
import { paging, texts } from '../memory/inputs.js';
import { defineTool, type Tool } from '../tool.js';
import { jsonTool } from './json-tool.js';
import { documentReply } from './replies.js';
import { type Dialect, entityOnWire } from './wire.js';

const reads = { toolset: 'maintenance', access: 'read' } as const;
const rewrites = { toolset: 'maintenance', access: 'delete' } as const;
const threshold = z.number().default(0.8);
const dryRun = z.boolean().default(false);

export function maintenanceTools(dialect: Dialect): Tool[] {
  return [
    jsonTool({
      name: 'get_graph_stats',
      title: 'Knowledge graph statistics',
      description: 'Counts of entities and relations by type, with the oldest and the newest.',
      ...reads,
      input: z.object({}),
      answer: ({ maintenance }) => maintenance.stats(),
    }),
    jsonTool({
      name: 'validate_graph',
      title: 'Validate the graph',
      description: 'Find dangling relations, cycles of parents, and isolated or empty entities.',
      ...reads,
      input: z.object({}),
      answer: ({ maintenance }) => maintenance.validate(),
    }),
    jsonTool({
      name: 'find_duplicates',
      title: 'Find duplicates',
      description:
        'Groups of entities of one type that are alike in name, observations and tags. The threshold is from 0 to 1.',
      ...reads,
      input: z.object({ threshold }),
      answer: ({ maintenance }, input) => maintenance.findDuplicates(input.threshold),
    }),
    jsonTool({
      name: 'merge_entities',
      title: 'Merge entities',
      description: 'Merge entities into the first, renamed to targetName if given. No observation or relation is lost.',
      ...rewrites,
      input: z.object({ entityNames: texts, targetName: z.string().optional() }),
      answer: async ({ maintenance }, { entityNames, targetName }) =>
        entityOnWire(await maintenance.merge(entityNames, targetName || undefined), dialect),
    }),
    jsonTool({
      name: 'compress_graph',
      title: 'Compress the graph',
      description: 'Merge every group that find_duplicates gives. Memory is backed up first.',
      ...rewrites,
      input: z.object({ threshold, dryRun }),
      answer: ({ maintenance }, input) => maintenance.compress(input),
    }),
    jsonTool({
      name: 'archive_entities',
      title: 'Archive entities',
      description: 'Hide the entities that meet any one criterion, with their relations. restore brings them back.',
      ...rewrites,
      input: z.object({
        olderThan: z.string().optional().describe('Last modified before this ISO date'),
        importanceLessThan: z.number().optional().describe('Unrated entities count too'),
        tags: texts.optional(),
        dryRun,
        restore: texts.optional().describe('Bring these back instead. An empty list only names what is archived'),
      }),
      async answer({ maintenance }, { restore, ...criteria }) {
        const hasCriteria = (criteria.olderThan ?? criteria.importanceLessThan ?? criteria.tags?.[0]) !== undefined;
        if (restore && (restore.length > 0 || !hasCriteria)) {
          const restored = criteria.dryRun ? [] : await maintenance.unarchive(restore);
          return { archived: 0, entityNames: [], restored, inArchive: await maintenance.archived() };
        }
        const entityNames = await maintenance.archive(criteria);
        return { archived: entityNames.length, entityNames };
      },
    }),
    defineTool({
      name: 'export_graph',
      title: 'Export the graph',
      description:
        'The knowledge graph as a document. Unfiltered JSON holds everything, and imports back to an equal store. Other formats leave out personal memories.',
      ...reads,
      input: z.object({
        format: z.enum(['json', 'csv', 'graphml', 'gexf', 'dot', 'markdown', 'mermaid']),
        filter: z
          .object({ startDate: z.string(), endDate: z.string(), entityType: z.string(), tags: texts })
          .partial()
          .optional(),
        offset: paging.offset.describe('In characters, for a document that comes in pieces'),
      }),
      async run({ format, filter, offset }, context) {
        const memory = await context.memory();
        return documentReply(await memory.exportWithReport(format, { filter, plain: dialect === 'enhanced' }), offset);
      },
    }),
    jsonTool({
      name: 'import_graph',
      title: 'Import a graph',
      description: 'Take in a document. mergeStrategy decides about entities that exist. Memory is backed up first.',
      ...rewrites,
      input: z.object({
        format: z.enum(['json', 'csv', 'graphml']),
        data: z.string(),
        mergeStrategy: z.enum(['replace', 'skip', 'merge', 'fail']).default('skip'),
        dryRun,
      }),
      async answer(memory, { data, mergeStrategy: strategy, ...options }) {
        const report = await memory.importText(data, { ...options, strategy, dropDangling: true });
        const { entitiesAdded, relationsAdded, relationsSkipped, errors } = report;
        // Here an entity that exists counts by the strategy, whether or not anything in it changed.
        const existing = report.entitiesSkipped + report.entitiesUpdated;
        const [entitiesSkipped, entitiesUpdated] = strategy === 'skip' ? [existing, 0] : [0, existing];
        return { entitiesAdded, entitiesSkipped, entitiesUpdated, relationsAdded, relationsSkipped, errors };
      },
    }),
  ];
}
