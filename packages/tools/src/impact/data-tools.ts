import { z } from 'zod';
import { EFFECT_KINDS, effectsText } from '../text/effects.js';
import { allTablesText, tableText } from '../text/tables.js';
import { defineTool, type Tool } from '../tool.js';
import { paging, TABLE_LISTS } from './inputs.js';

const sideEffects = defineTool({
  name: 'graph_get_side_effects',
  title: 'Side effects',
  description: 'What a file or path#Symbol touches, with call chains.',
  toolset: 'impact',
  access: 'read',
  input: z.object({ path: z.string(), ...paging('unknowns', ...EFFECT_KINDS) }),
  async run({ path, ...shown }, { project, call }) {
    return { text: effectsText(await (await project()).effects(path, call), shown) };
  },
});

const tableUsage = defineTool({
  name: 'table_usage',
  title: 'Table usage',
  description: 'Who reads and writes a database table, model or table.column. Omit table to list all.',
  toolset: 'impact',
  access: 'read',
  input: z.object({
    table: z.string().optional(),
    ...paging(...TABLE_LISTS),
  }),
  async run({ table, ...shown }, { project, call }) {
    const answer = await (await project()).tables(table || undefined, call);
    return { text: table ? tableText(answer, shown) : allTablesText(answer, shown) };
  },
});

export const dataTools: Tool[] = [sideEffects, tableUsage];
