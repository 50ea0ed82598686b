// Writes the manual's tables of languages, frameworks, ORMs and runners from the plug-ins. With --check, fails instead if a page differs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_LANGUAGES, FRAMEWORKS } from '../packages/core/dist/internal.js';
import { writePage } from './generated-page.mjs';
import { TOP } from './workspace.mjs';

const [START, END] = ['<!-- frameworks:start -->', '<!-- frameworks:end -->'];
const LANGUAGE_NAMES = { TypeScript: 'TypeScript, JavaScript', Markup: 'templates' };
const LANGUAGE_ORDER = ['TypeScript', 'Python', 'Go', 'Java', 'Kotlin', 'Rust', 'C#', 'Markup'];

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const rankOf = ({ languages }) => LANGUAGE_ORDER.findIndex((language) => languages.includes(language));

const languagesOf = ({ languages }) => languages.map((language) => LANGUAGE_NAMES[language] ?? language).join(', ');

function writeTable(path, heads, rows) {
  const table = [heads, heads.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map(cell).join(' | ')} |`)
    .join('\n');
  const page = readFileSync(join(TOP, path), 'utf8');
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`${path} needs ${START} and ${END} around its table.`);
  writePage(path, `${page.slice(0, start)}${START}\n\n${table}\n\n${page.slice(end)}`, {
    source: 'the plug-ins',
    script: 'scripts/framework-reference.mjs',
  });
}

const pluginsWith = (key) =>
  FRAMEWORKS.filter((framework) => framework[key]).sort(
    (a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en'),
  );

for (const [path, key] of [
  ['docs/frameworks.md', 'reads'],
  ['docs/tables.md', 'readsData'],
]) {
  const rows = pluginsWith(key).map((one) => [one.name, languagesOf(one), one[key]]);
  writeTable(path, ['Framework', 'Used from', 'What is read'], rows);
}

writeTable(
  'docs/tests.md',
  ['Runner', '`--runner`', 'Records', 'What is read'],
  pluginsWith('runner').map(({ name, runner }) => [
    name,
    `\`${runner.name}\``,
    runner.records ? 'Yes' : 'No',
    runner.reads,
  ]),
);

function languageRow({ name, extensions, depth }) {
  const namesWith = (key) =>
    pluginsWith(key)
      .flatMap((one) => (one.languages.includes(name) ? one.name : []))
      .join(', ');
  const files = extensions.map((extension) => `\`${extension}\``).join(' ');
  const graph = depth === 'graph' ? 'Yes' : 'No';
  return [LANGUAGE_NAMES[name] ?? name, files, graph, ...['reads', 'readsData', 'runner'].map(namesWith)];
}

writeTable(
  'docs/languages.md',
  ['Language', 'Files', 'Graph', '[Frameworks](frameworks.md)', '[Tables](tables.md)', '[Test runners](tests.md)'],
  BARE_LANGUAGES.filter(({ name, depth }) => depth === 'declarations' || (depth === 'graph' && name !== 'Markup')).map(
    languageRow,
  ),
);
