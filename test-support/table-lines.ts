import type { Files } from './folders.js';
import { projectOf } from './project.js';

/**
 * What each symbol of a project does to tables and columns, as sorted words: `r users`, `w users.name`. A cascade ends in
 * `!`, what is only possible in `?`, and a definition begins with `d`.
 */
export async function accessesIn(files: Files) {
  const project = await projectOf(files);
  const { tables, unknowns } = await project.tables();
  const found: Record<string, Set<string>> = {};
  for (const table of tables) {
    for (const usage of [table, ...table.columns]) {
      const name = usage === table ? table.name : `${table.name}.${usage.name}`;
      for (const kind of ['readers', 'writers', 'definitions'] as const) {
        for (const { symbol, cascade, possible } of kind === 'definitions' && usage !== table ? [] : usage[kind]) {
          found[symbol] ??= new Set();
          found[symbol].add(`${kind[0]} ${name}${cascade ? '!' : ''}${possible ? '?' : ''}`);
        }
      }
    }
  }
  const by = Object.fromEntries(Object.entries(found).map(([symbol, words]) => [symbol, [...words].sort().join(', ')]));
  const columns = Object.fromEntries(
    tables.map((table) => [table.name, table.columns.map(({ name }) => name).join(' ')]),
  );
  return { project, by, columns, unknowns: unknowns.map(({ code }) => code) };
}
