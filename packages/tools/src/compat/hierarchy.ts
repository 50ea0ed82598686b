import { z } from 'zod';
import { paging } from '../memory/inputs.js';
import { defineTool, type Tool } from '../tool.js';
import { jsonTool } from './json-tool.js';
import { entitiesReply, graphReply, textOnly } from './replies.js';
import { type Dialect, entityOnWire } from './wire.js';

const reads = { toolset: 'hierarchy', access: 'read' } as const;
const writes = { toolset: 'hierarchy', access: 'write', idempotent: true } as const;
const entityName = z.string();

export function hierarchyTools(dialect: Dialect): Tool[] {
  const relatives = (
    name: string,
    title: string,
    description: string,
    walk: 'children' | 'ancestors' | 'descendants',
  ): Tool =>
    defineTool({
      name,
      title,
      description,
      ...reads,
      input: z.object({ entityName, ...paging }),
      async run(input, context) {
        const { hierarchy } = await context.memory();
        return entitiesReply(dialect, input, (page) => hierarchy[walk](input.entityName, page));
      },
    });

  return [
    jsonTool({
      name: 'set_entity_parent',
      title: 'Set a parent',
      description: 'Put an entity under another. Null detaches it. A cycle is refused.',
      ...writes,
      input: z.object({ entityName, parentName: z.string().nullable() }),
      answer: async ({ hierarchy }, input) =>
        entityOnWire(await hierarchy.setParent(input.entityName, input.parentName), dialect),
    }),
    jsonTool({
      name: 'move_entity',
      title: 'Move an entity',
      description: 'Move an entity, with all below it, to another parent. Null makes it a root.',
      ...writes,
      input: z.object({ entityName, newParentName: z.string().nullable() }),
      answer: async ({ hierarchy }, input) =>
        entityOnWire(await hierarchy.setParent(input.entityName, input.newParentName), dialect),
    }),
    relatives('get_children', 'Get children', 'The entities directly under an entity.', 'children'),
    jsonTool({
      name: 'get_parent',
      title: 'Get the parent',
      description: "An entity's parent, or null.",
      ...reads,
      input: z.object({ entityName }),
      async answer({ hierarchy }, input) {
        const parent = await hierarchy.parent(input.entityName);
        return parent && entityOnWire(parent, dialect);
      },
    }),
    relatives('get_ancestors', 'Get ancestors', "An entity's ancestors, nearest first.", 'ancestors'),
    relatives('get_descendants', 'Get descendants', 'Everything under an entity, breadth first.', 'descendants'),
    defineTool({
      name: 'get_subtree',
      title: 'Get a subtree',
      description: 'An entity and its descendants, with the relations between them.',
      ...reads,
      input: z.object({ entityName, ...paging }),
      async run(input, context) {
        const { hierarchy } = await context.memory();
        return textOnly(await graphReply(dialect, input, (page) => hierarchy.subtree(input.entityName, page)));
      },
    }),
    defineTool({
      name: 'get_root_entities',
      title: 'Get root entities',
      description: 'The entities that have no parent, or whose parent is gone.',
      ...reads,
      input: z.object(paging),
      run: async (input, context) => entitiesReply(dialect, input, (await context.memory()).hierarchy.roots),
    }),
    jsonTool({
      name: 'get_entity_depth',
      title: 'Get the depth',
      description: 'How many ancestors an entity has.',
      ...reads,
      input: z.object({ entityName }),
      answer: async ({ hierarchy }, input) => ({ ...input, depth: await hierarchy.depth(input.entityName) }),
    }),
  ];
}
