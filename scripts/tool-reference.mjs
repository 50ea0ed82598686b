// Writes docs/tools.md from the built tool definitions. With --check, fails instead if the page differs.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describeTool, impactTools, memoryTools, searchTools } from '../packages/tools/dist/index.js';

const PAGE = new URL('../docs/tools.md', import.meta.url);
const SERVERS = [
  { command: 'cograph-blast-mcp', tools: impactTools },
  { command: 'cograph-context-mcp', tools: [...searchTools, ...memoryTools] },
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
  'The toolsets `impact`, `context`, `journal` and `knowledge` are served by default. Choose others with `--toolsets a,b` or `--toolsets all`. With `--read-only`, a server offers only the tools that change no memory.',
  ...SERVERS.flatMap(serverSection),
].join('\n\n')}\n`;

// The linter checks this page too, so it is written as the formatter would leave it.
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const page = execFileSync(process.execPath, [biome, 'format', '--stdin-file-path=docs/tools.md'], {
  cwd: new URL('..', import.meta.url),
  input: draft,
  encoding: 'utf8',
});

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page);
} else if (!existsSync(PAGE) || readFileSync(PAGE, 'utf8') !== page) {
  console.error('docs/tools.md differs from the tool definitions. Run `node scripts/tool-reference.mjs`.');
  process.exitCode = 1;
}
