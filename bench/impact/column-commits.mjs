// Scores a column's blast radius against the commit that renamed or dropped it:
//   npm run bench -- impact/column-commits <checkout at the commit's parent> <commit> <table.column> [--show]
// A file had to change if it is code or a template outside migrations, and the commit took out a line with the column's
// name, in any style. Tests count as listed when they are selected.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|java|rs|html|prisma)$/;
const MIGRATION = /(^|\/)(migrations?|alembic)\//;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
if (positionals.length !== 3) {
  console.error('Give a checkout, a commit and a column.');
  process.exit(1);
}
const [root, commit, column] = positionals;
const git = (...words) => execFileSync('git', words, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
if (git('rev-parse', 'HEAD') !== git('rev-parse', `${commit}^`)) {
  console.error(`Check out the parent of ${commit} first.`);
  process.exit(1);
}

const at = column.lastIndexOf('.');
const words = column.slice(at + 1).split(/_|(?=[A-Z])/);
const removal = new RegExp(`^-(?!--).*(?<![a-z])${words.join('_?')}(?![a-z])`, 'im');
const changed = git('diff', '--name-only', '--no-renames', 'HEAD', commit)
  .split('\n')
  .filter((path) => SOURCE.test(path) && !MIGRATION.test(path))
  .filter((path) => removal.test(git('diff', '--no-renames', '-U0', 'HEAD', commit, '--', path)));

const project = await openProject({ root });
const [ofColumn, ofTable] = [
  await project.blast(`column:${column}`),
  await project.blast(`table:${column.slice(0, at)}`),
];
await project.close();

const direct = ({ dependents }) => dependents.filter(({ depth }) => depth === 1).map(({ path }) => path);
const listed = new Set([...ofColumn.dependents.map(({ path }) => path), ...ofColumn.tests]);
const missed = changed.filter((path) => !listed.has(path));
const found = changed.length - missed.length;
const nearest = changed.filter((path) => direct(ofColumn).includes(path)).length;
console.log(
  `${column}: found ${found} of ${changed.length}, ${nearest} of them at depth 1; ` +
    `${ofColumn.dependents.length} dependents (${direct(ofColumn).length} direct) ` +
    `against the table's ${ofTable.dependents.length} (${direct(ofTable).length})`,
);
if (values.show) for (const path of missed) console.log(`  missed ${path}`);
