import { z } from 'zod';
import { type DataPage, effectsText, tablesText } from '../text/data.js';
import { defineTool, type Tool } from '../tool.js';

const offset = z.number().int().min(0).max(1_000_000).optional().describe('Entries to skip');

const pageAt = (offset: number | undefined): DataPage => ({
  offset,
  more: (next) => `Call again with offset: ${next}.`,
});

const tableUsage = defineTool({
  name: 'table_usage',
  title: 'Table usage',
  description:
    'Who reads and writes a database table, with function and line. Use before a schema change. Without a name, lists all tables.',
  toolset: 'impact',
  access: 'read',
  input: z.object({ table: z.string().optional().describe('Table or model name'), offset }),
  async run({ table, offset }, context) {
    const answer = await (await context.project()).tables(table || undefined, context.call);
    return { text: tablesText(answer, Boolean(table), pageAt(offset)) };
  },
});

const sideEffects = defineTool({
  name: 'graph_get_side_effects',
  title: 'Side effects',
  description:
    'Tables, network, files, processes, env variables, import-time code and packages that code touches, with call chains.',
  toolset: 'impact',
  access: 'read',
  input: z.object({ path: z.string().describe('File, folder, path#Symbol or symbol'), offset }),
  async run({ path, offset }, context) {
    const answer = await (await context.project()).effects(path, context.call);
    return { text: effectsText(answer, pageAt(offset)) };
  },
});

export const dataTools: Tool[] = [sideEffects, tableUsage];
