// Checks table edges on a checkout: npm run bench -- graph/tables <checkout> [--sample n] [--seed text] [--under folder]
// Recall is scored against plain text patterns. For precision, --sample prints edges with their source, to be judged.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: 'string' },
    seed: { type: 'string', default: '' },
    under: { type: 'string', default: '' },
  },
});
const project = await openProject({ root: positionals[0] });
const [graph, { tables, unknowns }] = [await project.graph(), await project.tables()];
await project.close();

const textOf = (path) => readFileSync(join(project.root, path), 'utf8');
const edges = graph.tables.filter(({ path }) => path.startsWith(values.under));
console.log(`${tables.length} tables, ${edges.length} edges, ${unknowns.length} unknowns`);

const WRITES = {
  Prisma: /\b(?:prisma|tx)\s*\.\s*(\w+)\s*\.\s*(?:create|update|upsert|delete)(?:Many)?(?:AndReturn)?\(/g,
  Drizzle: /\b(?:db|tx)\s*\.(?:insert|update|delete)\(([\w.]+)\)/g,
  Knex: /\b(?:db|knex|trx|tx)\(([^()]+)\)\s*\.(?:insert|update|del|delete)\(/g,
  SQL: /\b(?:INSERT INTO|DELETE FROM)\s+"?(\w+)|\bUPDATE\s+"?(\w+)"?\s+SET\b/g,
};
const written = new Set(edges.filter(({ access }) => access === 'write').map(({ path, line }) => `${path}:${line}`));
for (const [style, pattern] of Object.entries(WRITES)) {
  const sites = graph.files
    .filter((path) => path.startsWith(values.under))
    .flatMap((path) => {
      const text = textOf(path).replace(/^[ \t]*(?:\/\/|--|\*).*/gm, '');
      return [...text.matchAll(pattern)].map((match) => {
        const first = text.slice(0, match.index).split('\n').length;
        const isFound = match[0].split('\n').some((_, at) => written.has(`${path}:${first + at}`));
        return { path, line: first, isFound };
      });
    });
  if (sites.length === 0) continue;
  const missed = sites.filter(({ isFound }) => !isFound);
  const files = new Set(sites.map(({ path }) => path)).size;
  console.log(`${style}: ${sites.length - missed.length} of ${sites.length} writes found, in ${files} files`);
  for (const { path, line } of missed)
    console.log(`  missed ${path}:${line}  ${textOf(path).split('\n')[line - 1].trim().slice(0, 100)}`);
}

// Ordering by a hash gives the same sample on every run.
const hashOf = ({ path, line, table }) =>
  createHash('sha1').update(`${values.seed}${path}:${line} ${table}`).digest('hex');
const inCode = edges.filter(({ path }) => !path.endsWith('.sql')).map((edge) => ({ ...edge, hash: hashOf(edge) }));
for (const { path, line, table, access } of inCode
  .sort((a, b) => (a.hash < b.hash ? -1 : 1))
  .slice(0, Number(values.sample ?? 0))) {
  const source = textOf(path)
    .split('\n')
    .slice(line - 1, line + 3)
    .join(' ')
    .replace(/\s+/g, ' ');
  console.log(`${access} ${table}  ${path}:${line}\n    ${source.slice(0, 200)}`);
}
