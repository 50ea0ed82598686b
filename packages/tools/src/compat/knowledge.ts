// The official memory server's nine tools, which the enhanced server and AgentMemory share in part.
import { CographError, type EntityInput, type RelationInput } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { z } from 'zod';
import { filters, paging, texts } from '../memory/inputs.js';
import { defineTool, type Resource, type Tool, type ToolResult } from '../tool.js';
import { entitiesOnWire, graphReply, jsonReply, SEARCH_PAGE, textOnly } from './replies.js';
import { type Dialect, relationOnWire } from './wire.js';

const toolset = 'knowledge';
const objects = z.array(z.looseObject({}));
const graphOutput = z.looseObject({ entities: objects, relations: objects });
const confirmation = z.looseObject({ success: z.boolean(), message: z.string() });

const officialEntity = z.object({ name: z.string(), entityType: z.string(), observations: texts });
const officialRelation = z.object({ from: z.string(), to: z.string(), relationType: z.string() });

// Loose, so that the other servers' spellings pass without being listed. The library checks each field.
const anyEntity = z.looseObject({
  name: z.string(),
  entityType: z.string().optional(),
  observations: texts.optional(),
  tags: texts.optional(),
  importance: z.number().optional(),
});
const anyRelation = z.looseObject({ from: z.string().optional(), to: z.string(), relationType: z.string().optional() });

type Fields = Record<string, unknown>;

/** The value of a field that has two spellings. */
function either(fields: Fields, where: string, first: string, second: string): unknown {
  const [a, b] = [fields[first] ?? undefined, fields[second] ?? undefined];
  if (a === undefined || b === undefined || a === b) return a ?? b;
  throw new CographError('INVALID_INPUT', `${where}: ${first} and ${second} contradict each other. Give one.`);
}

function toEntity(fields: Fields, index: number): EntityInput {
  return { ...fields, entityType: either(fields, `entities[${index}]`, 'entityType', 'entity_type') } as EntityInput;
}

function toRelation(fields: Fields, index: number): RelationInput {
  const where = `relations[${index}]`;
  const from = either(fields, where, 'from', 'from_');
  if (typeof from !== 'string') throw new CographError('INVALID_INPUT', `${where}.from: required (string).`);
  return {
    ...fields,
    from,
    relationType: either(fields, where, 'relationType', 'relation_type') ?? 'related',
  } as RelationInput;
}

function listReply(key: string, items: unknown[], warnings: string[] = []): ToolResult {
  const reply = jsonReply(items, warnings);
  return { ...reply, structured: { [key]: items, ...(reply.notes?.length && { notes: reply.notes }) } };
}

const namesText = (names: string[]): string => JSON.stringify(names.slice(0, 10).map((name) => name.slice(0, 100)));

function deletedReply(count: number, one: string, many: string): ToolResult {
  const message = `Deleted ${plural(count, one, many)}.`;
  return { text: message, structured: { success: true, message } };
}

function writingTools(dialect: Dialect): Tool[] {
  const entity: z.ZodType<Fields> = dialect === 'official' ? officialEntity : anyEntity;
  const relation: z.ZodType<Fields> = dialect === 'official' ? officialRelation : anyRelation;
  return [
    defineTool({
      name: 'create_entities',
      title: 'Create entities',
      description: 'Add entities to the knowledge graph. A name that exists is skipped: use add_observations for it.',
      toolset,
      access: 'write',
      input: z.object({ entities: z.array(entity) }),
      output: z.looseObject({ entities: objects }),
      async run({ entities }, context) {
        const created = await (await context.memory()).graph.createEntities(entities.map(toEntity));
        const isNew = new Set<unknown>(created.map(({ name }) => name));
        const skipped = entities.filter(({ name }) => !isNew.delete(name)).map(({ name }) => String(name));
        const warning = `Nothing was saved for ${namesText(skipped)}: the name is taken. add_observations adds to it.`;
        const warnings = dialect === 'cograph' && skipped.length > 0 ? [warning] : [];
        return listReply('entities', entitiesOnWire(created, dialect), warnings);
      },
    }),
    defineTool({
      name: 'create_relations',
      title: 'Create relations',
      description: 'Link entities: from, to and a relationType in the active voice.',
      toolset,
      access: 'write',
      input: z.object({ relations: z.array(relation) }),
      output: z.looseObject({ relations: objects }),
      async run(input, context) {
        const { graph } = await context.memory();
        const createEnds = dialect === 'agentmemory';
        const { relations, missingEnds } = await graph.createRelations(input.relations.map(toRelation), { createEnds });
        const names = namesText(missingEnds);
        const warning = `Stored, but ${missingEnds.length} of the ends name no entity: ${names}. create_entities adds them.`;
        const created = relations.map((one) => relationOnWire(one, dialect));
        return listReply('relations', created, dialect === 'cograph' && missingEnds.length > 0 ? [warning] : []);
      },
    }),
    defineTool({
      name: 'add_observations',
      title: 'Add observations',
      description: 'Add facts to existing entities. One unknown entity fails the whole call.',
      toolset,
      access: 'write',
      input: z.object({ observations: z.array(z.object({ entityName: z.string(), contents: texts })) }),
      output: z.looseObject({ results: objects }),
      run: async ({ observations }, context) =>
        listReply('results', await (await context.memory()).graph.addObservations(observations)),
    }),
    defineTool({
      name: 'delete_entities',
      title: 'Delete entities',
      description: 'Delete entities and every relation that names them.',
      toolset,
      access: 'delete',
      idempotent: true,
      input: z.object({ entityNames: texts }),
      output: confirmation,
      run: async ({ entityNames }, context) =>
        deletedReply(await (await context.memory()).graph.deleteEntities(entityNames), 'entity', 'entities'),
    }),
    defineTool({
      name: 'delete_observations',
      title: 'Delete observations',
      description: 'Delete observations by their exact text.',
      toolset,
      access: 'delete',
      idempotent: true,
      input: z.object({ deletions: z.array(z.object({ entityName: z.string(), observations: texts })) }),
      output: confirmation,
      run: async ({ deletions }, context) =>
        deletedReply(await (await context.memory()).graph.deleteObservations(deletions), 'observation', 'observations'),
    }),
    defineTool({
      name: 'delete_relations',
      title: 'Delete relations',
      description: 'Delete relations by from, to and relationType.',
      toolset,
      access: 'delete',
      idempotent: true,
      input: z.object({ relations: z.array(relation) }),
      output: confirmation,
      run: async ({ relations }, context) =>
        deletedReply(
          await (await context.memory()).graph.deleteRelations(relations.map(toRelation)),
          'relation',
          'relations',
        ),
    }),
  ];
}

function readingTools(dialect: Dialect): Tool[] {
  const ends = dialect === 'enhanced' ? 'both' : 'either';
  const search = z.object({ query: z.string(), ...filters, ...paging });
  return [
    defineTool({
      name: 'read_graph',
      title: 'Read the graph',
      description: 'Read the whole knowledge graph, in pages when it is large. Prefer search_nodes or recall.',
      toolset,
      access: 'read',
      input: z.object(paging),
      output: graphOutput,
      run: async (input, context) => graphReply(dialect, input, (await context.memory()).graph.read),
    }),
    defineTool({
      name: 'search_nodes',
      title: 'Search entities',
      description: 'Find entities whose name, type or an observation contains the query, with their relations.',
      toolset,
      access: 'read',
      input:
        dialect === 'official' ? (search.pick({ query: true, limit: true, offset: true }) as typeof search) : search,
      output: graphOutput,
      async run({ query, limit = dialect === 'enhanced' ? SEARCH_PAGE : undefined, ...rest }, context) {
        const memory = await context.memory();
        const options = { ...rest, ends, exact: dialect !== 'cograph' } as const;
        return graphReply(dialect, { ...rest, limit }, (page) => memory.search.nodes(query, { ...options, ...page }));
      },
    }),
    defineTool({
      name: 'open_nodes',
      title: 'Open entities',
      description: 'Get entities by exact name, with their relations.',
      toolset,
      access: 'read',
      input: z.object({ names: texts, offset: paging.offset }),
      output: graphOutput,
      async run({ names, offset }, context) {
        const { graph } = await context.memory();
        return graphReply(dialect, { offset }, (page) => graph.open(names, { ...page, ends }));
      },
    }),
  ];
}

/** Only the official server answers with structured content. */
function withoutOutput({ output: _output, ...tool }: Tool): Tool {
  return { ...tool, run: async (input, context) => textOnly(await tool.run(input, context)) };
}

export function knowledgeTools(dialect: Dialect): Tool[] {
  const tools = [...writingTools(dialect), ...readingTools(dialect)];
  return dialect === 'cograph' || dialect === 'official' ? tools : tools.map(withoutOutput);
}

export function graphResource(dialect: Dialect): Resource {
  return {
    uri: 'memory://knowledge-graph',
    name: 'knowledge-graph',
    description: 'The knowledge graph. A large one has `total` and `nextOffset`, to go on with read_graph.',
    mimeType: 'application/json',
    async read(context) {
      const { structured } = await graphReply(dialect, {}, (await context.memory()).graph.read);
      return JSON.stringify(structured, null, 2);
    },
  };
}
