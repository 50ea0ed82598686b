// Writes the tables in docs/frameworks.md, docs/tables.md and docs/tests.md from the plug-ins. With --check, fails instead if a page differs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FRAMEWORKS } from '../packages/core/dist/internal.js';
import { writePage } from './generated-page.mjs';
import { TOP } from './workspace.mjs';

const [START, END] = ['<!-- frameworks:start -->', '<!-- frameworks:end -->'];
const LANGUAGE_NAMES = { TypeScript: 'TypeScript, JavaScript', Markup: 'templates' };
const LANGUAGE_ORDER = ['TypeScript', 'Python', 'Go', 'Java', 'Kotlin', 'Rust', 'C#', 'Markup'];

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const rankOf = ({ languages }) => LANGUAGE_ORDER.findIndex((language) => languages.includes(language));

const languagesOf = ({ languages }) => languages.map((language) => LANGUAGE_NAMES[language] ?? language).join(', ');

/** It has a row for each plug-in that has `key`. */
function writeTable(
  path,
  key,
  heads = ['Framework', 'Used from', 'What is read'],
  cellsOf = (one) => [one.name, languagesOf(one), one[key]],
) {
  const rows = FRAMEWORKS.filter((framework) => framework[key])
    .sort((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en'))
    .map(cellsOf);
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

writeTable('docs/frameworks.md', 'reads');
writeTable('docs/tables.md', 'readsData');
writeTable('docs/tests.md', 'runner', ['Runner', '`--runner`', 'Records', 'What is read'], ({ name, runner }) => [
  name,
  `\`${runner.name}\``,
  runner.records ? 'Yes' : 'No',
  runner.reads,
]);
