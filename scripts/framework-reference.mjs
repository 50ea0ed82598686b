// Writes the tables in docs/frameworks.md and docs/tables.md from the plug-ins. With --check, fails instead if a page differs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FRAMEWORKS } from '../packages/core/dist/internal.js';
import { writePage } from './generated-page.mjs';
import { TOP } from './workspace.mjs';

const [START, END] = ['<!-- frameworks:start -->', '<!-- frameworks:end -->'];
const LANGUAGE_NAMES = { TypeScript: 'TypeScript, JavaScript', Markup: 'templates' };
const LANGUAGE_ORDER = ['TypeScript', 'Python', 'Go', 'Java', 'Rust', 'Markup'];

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ');
const rankOf = ({ languages }) => LANGUAGE_ORDER.findIndex((language) => languages.includes(language));

/** `key` is the plug-ins' sentence for that page. */
function writeTable(path, key) {
  const rows = FRAMEWORKS.filter((framework) => framework[key])
    .sort((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en'))
    .map(({ name, languages, [key]: sentence }) => {
      const cells = [name, languages.map((language) => LANGUAGE_NAMES[language] ?? language).join(', '), sentence];
      return `| ${cells.map(cell).join(' | ')} |`;
    });
  const table = ['| Framework | Used from | What is read |', '| --- | --- | --- |', ...rows].join('\n');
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
