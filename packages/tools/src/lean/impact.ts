// The blast server's half of the lean toolset.
import { CographError } from '@cograph/core';
import { z } from 'zod';
import { IMPACT_LISTS, TABLE_LISTS } from '../impact/inputs.js';
import { callersText } from '../text/callers.js';
import { EFFECT_KINDS, effectsText } from '../text/effects.js';
import { blastText, diffText, neighborhoodText } from '../text/impact.js';
import { LEAN } from '../text/instructions.js';
import type { TextOptions } from '../text/page.js';
import { routesText } from '../text/routes.js';
import { allTablesText, tableText } from '../text/tables.js';
import { UNUSED_LISTS, unusedText } from '../text/unused.js';
import { defineTool, type Tool, type ToolContext } from '../tool.js';
import { paging, target, why } from './inputs.js';
import { eachTarget, exactLines } from './several.js';

const READS = { toolset: LEAN, access: 'read' } as const;

const isEffectKind = (name?: string): boolean => EFFECT_KINDS.some((kind) => kind === name);

/** A column, or a name that nothing declares any more, has no callers. Its lines are what the asker is after. */
async function usesOf(
  context: ToolContext,
  target: string,
  shown: TextOptions & { precise?: boolean },
): Promise<string> {
  const options = { precise: shown.precise, source: true, ...context.call };
  try {
    return callersText(await (await context.project()).callers(target, options), shown);
  } catch (error) {
    const isColumn = target.startsWith('column:');
    if (!(error instanceof CographError) || !(isColumn || error.code === 'NOT_FOUND')) throw error;
    const name = /(?:^|#|^column:)[\w$.]*?([\w$]+)$/.exec(target)?.[1];
    const lines = name && (await exactLines(context, [name], shown));
    if (!lines) throw error;
    return `${isColumn ? 'tables says which queries use the column.' : `Nothing declares ${target}.`}\n${lines}`;
  }
}

export const leanImpactTools: Tool[] = [
  defineTool({
    ...READS,
    name: 'impact',
    title: 'Impact',
    description:
      'Before an edit: what depends on the target, the risk, routes, tables, tests and notes. only="dependencies" gives what it uses, only="effects" its side effects.',
    input: z.object({
      target: target.describe('A file, folder, path#Symbol, symbol name, table:t, column:t.c or route:GET /url'),
      why,
      ...paging('chain', ...IMPACT_LISTS, 'dependencies', 'effects', ...EFFECT_KINDS),
    }),
    async run({ target, ...shown }, context) {
      const { call } = context;
      const project = await context.project();
      if (shown.only === 'dependencies')
        return { text: neighborhoodText(await project.neighborhood(target, call), shown) };
      if (shown.only === 'effects' || isEffectKind(shown.only)) {
        const only = shown.only === 'effects' ? undefined : shown.only;
        return { text: effectsText(await project.effects(target, call), { ...shown, only }) };
      }
      return { text: blastText(await project.blast(target, { why: shown.why, ...call }), shown) };
    },
  }),
  defineTool({
    ...READS,
    name: 'diff',
    title: 'Check a diff',
    description:
      'After an edit, or for a review: the lines that the changes broke, files that were probably forgotten, what is reached, and the tests to run.',
    input: z.object({
      base: z.string().optional().describe('A git ref such as main; default: uncommitted changes'),
      staged: z.boolean().optional(),
      why,
      ...paging('broken', 'leftovers', 'changed', 'companions', 'chain', ...IMPACT_LISTS),
    }),
    async run({ base, staged, ...shown }, { project, call }) {
      return {
        text: diffText(await (await project()).diff({ base, staged, why: shown.why, ...call }), {
          ...shown,
          mendFirst: true,
        }),
      };
    },
  }),
  defineTool({
    ...READS,
    name: 'callers',
    title: 'Callers',
    description:
      'Every use of a function, class, field, column or route with its line of source, then every other line that spells its name. Enough for a rename or a new signature.',
    input: z.object({
      target: target.describe('As for impact. Several: a, b'),
      precise: z.boolean().optional().describe('Ask TypeScript’s checker; takes seconds'),
      ...paging('callers', 'occurrences', 'lines', 'elsewhere', 'unknowns'),
    }),
    async run({ target, ...shown }, context) {
      return { text: await eachTarget(target, (one) => usesOf(context, one, shown)) };
    },
  }),
  defineTool({
    ...READS,
    name: 'routes',
    title: 'Routes',
    description: 'HTTP routes with their handlers and clients.',
    input: z.object({
      target: target.optional().describe('Part of a URL, or a handler’s file'),
      ...paging('routes', 'clients', 'unmatched'),
    }),
    async run({ target, ...shown }, { project, call }) {
      const filter = target?.replace(/^route:/, '');
      return { text: routesText(await (await project()).routes(filter, call), { ...shown, filter }) };
    },
  }),
  defineTool({
    ...READS,
    name: 'tables',
    title: 'Tables',
    description: 'The queries that read and write a database table or column.',
    input: z.object({
      target: target.optional().describe('A table, model or table.column; default: all'),
      ...paging(...TABLE_LISTS),
    }),
    async run({ target, ...shown }, { project, call }) {
      const answer = await (await project()).tables(target || undefined, call);
      return { text: target ? tableText(answer, shown) : allTablesText(answer, shown) };
    },
  }),
  defineTool({
    ...READS,
    name: 'unused',
    title: 'Unused code',
    description: 'The files, exports, members, routes and columns that nothing uses.',
    input: z.object({
      target: target.optional().describe('A folder; default: all'),
      ...paging(...UNUSED_LISTS),
    }),
    async run({ target, ...shown }, { project, call }) {
      return { text: unusedText(await (await project()).unused(target, call), shown) };
    },
  }),
];
