import { z } from 'zod';
import { callersText } from '../text/callers.js';
import { blastText, diffText, indexText, neighborhoodText } from '../text/impact.js';
import { routesText } from '../text/routes.js';
import { defineTool, type Tool } from '../tool.js';
import { dataTools } from './data-tools.js';
import { depth, IMPACT_LISTS, paging, target, why } from './inputs.js';

const READS = { toolset: 'impact', access: 'read' } as const;

const analyzeImpact = defineTool({
  ...READS,
  name: 'analyze_impact',
  title: 'Blast radius',
  description:
    'Before editing: what depends on a file or symbol, the risk, the tests to run, its tables and what was learned about it. A symbol gives a much narrower answer than its file.',
  input: z.object({
    file: target,
    max_depth: depth.default(5).describe('How far to list; default 5'),
    why,
    ...paging('chain', ...IMPACT_LISTS),
  }),
  async run({ file, max_depth, ...shown }, { project, call }) {
    return {
      text: blastText(await (await project()).blast(file, { depth: max_depth, why: shown.why, ...call }), shown),
    };
  },
});

const safeToChange = defineTool({
  ...READS,
  name: 'safe_to_change',
  title: 'Quick risk check',
  description:
    'The risk of changing a file or symbol, as compact JSON with counts and reasons. With complete=false it is not known to be safe.',
  input: z.object({ file: target }),
  async run({ file }, { project, call }) {
    const { target, complete, risk, totals, tests, unknowns, linked } = await (await project()).blast(file, {
      depth: 1,
      ...call,
    });
    const { level, score, reasons } = risk;
    const counts = {
      affected: totals.dependents,
      direct: totals.direct,
      ...(linked.length > 0 && { elsewhere: linked.reduce((sum, { files }) => sum + files, 0) }),
      tests: tests.length,
      unknowns: unknowns.length,
    };
    return { text: JSON.stringify({ file: target, complete, risk: level, score, ...counts, reasons }) };
  },
});

const analyzeDiff = defineTool({
  ...READS,
  name: 'analyze_diff',
  title: 'Blast radius of a diff',
  description:
    'After editing: the symbols that the uncommitted changes touch, what those reach, the risk and the tests to run.',
  input: z.object({
    base: z.string().optional().describe('Compare with the merge base of this git ref, such as main'),
    staged: z.boolean().optional(),
    max_depth: depth.optional(),
    why,
    ...paging('broken', 'leftovers', 'changed', 'companions', 'chain', ...IMPACT_LISTS),
  }),
  async run({ base, staged, max_depth, ...shown }, { project, call }) {
    return {
      text: diffText(await (await project()).diff({ base, staged, depth: max_depth, why: shown.why, ...call }), shown),
    };
  },
});

const findCallers = defineTool({
  ...READS,
  name: 'find_callers',
  title: 'Callers',
  description: 'Every line that calls or refers to a function, method or class, each exact or possible.',
  input: z.object({
    target: z.string().describe('path#Symbol, or a symbol name'),
    precise: z
      .boolean()
      .optional()
      .describe('TypeScript only: settle possible callers with the type checker; takes seconds'),
    ...paging('callers', 'occurrences', 'elsewhere', 'unknowns'),
  }),
  async run({ target, ...shown }, { project, call }) {
    return {
      text: callersText(
        await (await project()).callers(target, { precise: shown.precise, source: true, ...call }),
        shown,
      ),
    };
  },
});

const listRoutes = defineTool({
  ...READS,
  name: 'list_routes',
  title: 'Routes',
  description: 'HTTP routes with their handlers and clients. Filter by URL, path or handler.',
  input: z.object({ filter: z.string().optional(), ...paging('routes', 'clients', 'unmatched') }),
  async run(shown, { project, call }) {
    return { text: routesText(await (await project()).routes(shown.filter, call), shown) };
  },
});

const queryContext = defineTool({
  ...READS,
  name: 'graph_query_context',
  title: 'Neighbourhood',
  description: 'Orient in a file or symbol: what it uses, what uses it, adjacent modules and linked memories.',
  input: z.object({
    path: target,
    symbol: z.string().optional().describe('A symbol in that file'),
    depth: depth.optional().describe('Steps each way; default 1'),
    ...paging('dependencies', 'adjacent', ...IMPACT_LISTS),
  }),
  async run({ path, symbol, depth, ...shown }, { project, call }) {
    return {
      text: neighborhoodText(
        await (await project()).neighborhood(symbol ? `${path}#${symbol}` : path, { depth, ...call }),
        shown,
      ),
    };
  },
});

const impactAnalysis = defineTool({
  ...READS,
  name: 'graph_impact_analysis',
  title: 'Impact of a planned change',
  description: 'As analyze_impact, narrowed to the symbols and tables that the description of the change names.',
  input: z.object({
    path: target,
    change: z.string().describe('What will change, naming symbols exactly'),
    ...paging(...IMPACT_LISTS),
  }),
  async run({ path, change, ...shown }, { project, call }) {
    return { text: blastText(await (await project()).blast(path, { change, ...call }), { ...shown, change }) };
  },
});

const indexTool = (name: string, title: string, description: string): Tool =>
  defineTool({
    ...READS,
    name,
    title,
    description,
    input: z.object(paging('skipped')),
    run: async (shown, { project, call }) => ({ text: indexText(await (await project()).index(call), shown) }),
  });

export const impactTools: Tool[] = [
  analyzeImpact,
  safeToChange,
  analyzeDiff,
  findCallers,
  queryContext,
  impactAnalysis,
  ...dataTools,
  listRoutes,
  indexTool(
    'graph_stats',
    'Graph statistics',
    'Counts of files, symbols, edges and tables, skipped files and the last update.',
  ),
  indexTool(
    'rebuild_graph',
    'Rescan the project',
    'Scans the whole project now. Rarely needed: every tool refreshes the graph itself.',
  ),
];
