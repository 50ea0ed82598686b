import { z } from 'zod';
import { texts } from '../memory/inputs.js';
import { defineTool, type Tool } from '../tool.js';
import { jsonTool } from './json-tool.js';

const reads = { toolset: 'tags', access: 'read' } as const;
const writes = { toolset: 'tags', access: 'write', idempotent: true } as const;
const deletes = { ...writes, access: 'delete' } as const;

export const tagTools: Tool[] = [
  jsonTool({
    name: 'add_tags',
    title: 'Add tags',
    description: 'Tag an entity. Tags are lower-cased, and an alias becomes its target.',
    ...writes,
    input: z.object({ entityName: z.string(), tags: texts }),
    answer: (memory, { entityName, tags }) => memory.tags.add(entityName, tags),
  }),
  jsonTool({
    name: 'remove_tags',
    title: 'Remove tags',
    description: 'Take tags off an entity.',
    ...deletes,
    input: z.object({ entityName: z.string(), tags: texts }),
    answer: (memory, { entityName, tags }) => memory.tags.remove(entityName, tags),
  }),
  jsonTool({
    name: 'set_importance',
    title: 'Set importance',
    description: 'Rate an entity from 0 to 10.',
    ...writes,
    input: z.object({ entityName: z.string(), importance: z.number().min(0).max(10) }),
    answer: ({ graph }, { entityName, importance }) => graph.setImportance(entityName, importance),
  }),
  jsonTool({
    name: 'add_tags_to_multiple_entities',
    title: 'Tag several entities',
    description: 'Add the same tags to several entities. Unknown ones are left out.',
    ...writes,
    input: z.object({ entityNames: texts, tags: texts }),
    answer: (memory, { entityNames, tags }) => memory.tags.addToMany(entityNames, tags),
  }),
  jsonTool({
    name: 'replace_tag',
    title: 'Replace a tag',
    description: 'Rename a tag on every entity.',
    ...deletes,
    input: z.object({ oldTag: z.string(), newTag: z.string() }),
    answer: ({ tags }, { oldTag, newTag }) => tags.replace([oldTag], newTag),
  }),
  jsonTool({
    name: 'merge_tags',
    title: 'Merge tags',
    description: 'Turn two tags into one on every entity.',
    ...deletes,
    input: z.object({ tag1: z.string(), tag2: z.string(), targetTag: z.string() }),
    answer: ({ tags }, { tag1, tag2, targetTag }) => tags.replace([tag1, tag2], targetTag),
  }),
  jsonTool({
    name: 'add_tag_alias',
    title: 'Add a tag alias',
    description: 'Make one tag stand for another, in tagging and in searches.',
    ...writes,
    idempotent: false,
    input: z.object({ alias: z.string(), canonical: z.string(), description: z.string().optional() }),
    answer: ({ tags }, input) => tags.addAlias(input),
  }),
  jsonTool({
    name: 'list_tag_aliases',
    title: 'List tag aliases',
    description: 'Every tag alias.',
    ...reads,
    input: z.object({}),
    answer: ({ tags }) => tags.aliases(),
  }),
  defineTool({
    name: 'remove_tag_alias',
    title: 'Remove a tag alias',
    description: 'Remove a tag alias. Entities keep their tags.',
    ...deletes,
    input: z.object({ alias: z.string() }),
    async run({ alias }, context) {
      const removed = await (await context.memory()).tags.removeAlias(alias);
      return { text: `Tag alias ${JSON.stringify(alias)} ${removed ? 'removed' : 'not found'}.` };
    },
  }),
  jsonTool({
    name: 'get_aliases_for_tag',
    title: 'Get the aliases of a tag',
    description: 'The aliases that stand for a tag.',
    ...reads,
    input: z.object({ canonicalTag: z.string() }),
    answer: ({ tags }, { canonicalTag }) => tags.aliasesOf(canonicalTag),
  }),
  jsonTool({
    name: 'resolve_tag',
    title: 'Resolve a tag',
    description: 'The tag that an alias stands for, or the tag itself in lower case.',
    ...reads,
    input: z.object({ tag: z.string() }),
    answer: async ({ tags }, { tag }) => ({ tag, resolved: await tags.resolve(tag) }),
  }),
];
