// Writes docs/tools.md from the built tool definitions. With --check, fails instead if the page differs.
import {
  describeTool,
  impactTools,
  leanContextTools,
  leanImpactTools,
  memoryTools,
  searchTools,
} from '../packages/tools/dist/index.js';
import { writePage } from './generated-page.mjs';

const SERVERS = [
  { command: 'cograph-blast-mcp', tools: [...leanImpactTools, ...impactTools] },
  { command: 'cograph-context-mcp', tools: [...leanContextTools, ...searchTools, ...memoryTools] },
];
const ACCESS = { read: 'Changes no memory.', write: 'Writes memory.', delete: 'May delete or overwrite memory.' };

const prose = (text = '') => text.replace(/[|<*]/g, '\\$&').replace(/\s*\n\s*/g, ' ');

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.type === 'array') return `list of ${typeOf(schema.items)}`;
  return [schema.type ?? 'any'].flat().join(' or ');
}

/** A row for each argument, and for each field inside one. */
function argumentRows({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const fallback = schema.default === undefined ? '' : `\`${JSON.stringify(schema.default)}\``;
    const cells = [`\`${prefix}${name}\``, typeOf(schema), required.includes(name) ? 'required' : fallback];
    const fields = argumentRows(schema.items ?? schema, `${prefix}${name}${schema.items ? '[]' : ''}.`);
    return [`| ${[...cells, prose(schema.description)].join(' | ')} |`, ...fields];
  });
}

function toolSection(tool) {
  const rows = argumentRows(describeTool(tool).inputSchema);
  const table = ['| Argument | Type | Default | |', '| --- | --- | --- | --- |', ...rows].join('\n');
  return [
    `#### ${tool.name}`,
    `${prose(tool.description)} ${ACCESS[tool.access]}`,
    rows.length > 0 ? table : 'No arguments.',
  ];
}

function serverSection({ command, tools }) {
  const toolsets = [...new Set(tools.map(({ toolset }) => toolset))];
  const toolsIn = (toolset) => tools.filter((tool) => tool.toolset === toolset);
  const links = (toolset) => toolsIn(toolset).map(({ name }) => `[${name}](#${name})`);
  return [
    `## ${command}`,
    [
      '| Toolset | Tools |',
      '| --- | --- |',
      ...toolsets.map((set) => `| \`${set}\` | ${links(set).join(', ')} |`),
    ].join('\n'),
    ...toolsets.flatMap((toolset) => [`### Toolset \`${toolset}\``, ...toolsIn(toolset).flatMap(toolSection)]),
  ];
}

const draft = `${[
  '# Tools',
  'Generated from the tool definitions by `node scripts/tool-reference.mjs`.',
  '`cograph setup` registers the toolset `lean`, which stands in for the others and is no part of `all`. With no flag, the toolsets `impact`, `context`, `journal` and `knowledge` are served. Choose others with `--toolsets a,b` or `--toolsets all`. With `--read-only`, a server offers only the tools that change no memory.',
  ...SERVERS.flatMap(serverSection),
].join('\n\n')}\n`;

writePage('docs/tools.md', draft, { source: 'the tool definitions', script: 'scripts/tool-reference.mjs' });
