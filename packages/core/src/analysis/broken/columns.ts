// Queries that name a model's field, or a table's column, that is gone.

import { isTestPath } from '../../frameworks/registry.js';
import { isStructural, queriesAmong } from '../../link/join/data/join-data.js';
import { type Entity, type Field, type Schema, schemaOf } from '../../link/join/data/schema.js';
import type { Placed } from '../../link/join/placed.js';
import { columnName, plainSpelling } from '../../model/schema.js';
import { isMigrationPath } from '../../model/tables.js';
import { symbolKey } from '../../model/traced.js';
import type { Fault, Sides } from './check.js';
import { lineNaming } from './placing.js';
import { hasSyntaxError, type State } from './state.js';
import { fateOf } from './successors.js';
import type { Wiring } from './wiring.js';

/** ORMs give a model these without its declaring them. */
const IMPLIED = /^(id|pk|(created|updated|deleted)at)$/;

function schemaIn(statements: readonly Placed[]): Schema {
  const queried = queriesAmong(statements).flatMap(({ on, isPossible }) =>
    'model' in on && !isPossible ? [on.model] : [],
  );
  return schemaOf(
    statements.filter((one) => one.kind === 'model'),
    queried,
  );
}

const WAY_BACK = /(\b|_)(down(grade)?|undo|rollback)\b/i;
const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

/** A migration's way back is a file or a function of such a name, or follows a comment that says so. */
function isWayBack({ text }: State, { file, from, line }: Placed<'query'>): boolean {
  const above = (text(file) ?? '').split('\n', line);
  return WAY_BACK.test(`${file} ${from}`) || above.some((one) => /^--\W*(\w+\W+)?(down|rollback)\W*$/i.test(one));
}

/** By `columnName`, in lower case. */
interface Columns {
  kept: Set<string>;
  dropped: Set<string>;
  /** The last file to add or alter each. */
  writers: Map<string, string>;
}

/** The columns that the project's statements of structure leave, played in the order of their files. */
function columnsLeft(state: State, statements: readonly Placed[]): Columns {
  const [kept, dropped] = [new Set<string>(), new Set<string>()];
  const writers = new Map<string, string>();
  const structural = queriesAmong(statements).filter((query) => isStructural(query) && !isTestPath(query.file));
  for (const query of structural.sort((a, b) => byNumbers(a.file, b.file) || a.line - b.line)) {
    const { on, file, writes = [], drops = [] } = query;
    if (!('table' in on) || isWayBack(state, query)) continue;
    for (const name of [...drops, ...writes]) {
      const key = columnName(on.table, name).toLowerCase();
      if (writes.includes(name)) writers.set(key, file);
      // One file that adds a column and drops it most likely holds its own way back.
      const [into, outOf] = writers.get(key) === file ? [kept, dropped] : [dropped, kept];
      into.add(key);
      outOf.delete(key);
    }
  }
  return { kept, dropped, writers };
}

/** The entity that a name such as `author.email` ends at, with the name that it has there. */
function follow(
  schema: Schema,
  { on, via = [], file }: Placed<'query'>,
  written: string,
): [Entity, string] | undefined {
  const starts = 'model' in on ? schema.ofModel(on.model, file) : 'table' in on ? [schema.ofTable(on.table)] : [];
  let entity = starts.length === 1 ? starts[0] : undefined;
  for (const name of via) entity = entity?.relations.get(name.toLowerCase())?.to;
  const steps = written.split('.');
  for (; entity && steps.length > 1 && entity.relations.has((steps[0] as string).toLowerCase()); steps.shift())
    entity = entity.relations.get((steps[0] as string).toLowerCase())?.to;
  return entity && [entity, steps[0] as string];
}

const refOfField = ({ home, symbol }: Field) => (symbol ? { path: home.file, symbol } : undefined);

/** By `symbolKey`, the symbols that stood for a column. */
export function columnFields({ before }: Wiring): Set<string> {
  const fields = [...schemaIn(before).entities.values()].flatMap((entity) => [...entity.fields.values()]);
  const declared = fields.filter(({ name }) => !IMPLIED.test(plainSpelling(name)));
  return new Set(declared.flatMap((field) => refOfField(field) ?? []).map(symbolKey));
}

export function goneColumns(sides: Sides, { before, after }: Wiring): (Fault & { path: string })[] {
  if (sides.changes.some(({ newFacts }) => newFacts && hasSyntaxError(newFacts))) return [];
  const [then, now] = [schemaIn(before), schemaIn(after)];
  const [had, has] = [columnsLeft(sides.before, before), columnsLeft(sides.after, after)];
  const isDropped = (table: string, column: string): boolean => {
    const key = columnName(table, column).toLowerCase();
    if (has.dropped.has(key)) return !had.dropped.has(key);
    // A schema that is edited in place drops a column by leaving it out.
    return (
      had.kept.has(key) &&
      !has.kept.has(key) &&
      !now.ofTable(table).fields.has(column.toLowerCase()) &&
      queriesAmong(after).some(
        (query) =>
          query.file === had.writers.get(key) &&
          isStructural(query) &&
          'table' in query.on &&
          query.on.table === table &&
          query.writes?.length,
      )
    );
  };
  const reasonFor = (query: Placed<'query'>, written: string): string | undefined => {
    const [entity, name = ''] = follow(now, query, written) ?? [];
    if (!entity) return undefined;
    const field = entity.fields.get(name.toLowerCase());
    const was = follow(then, query, written)?.[0].fields.get(name.toLowerCase());
    const isKept = (field && (field.name === name || was?.name !== name)) || entity.relations.has(name.toLowerCase());
    // Queries of some ORMs name columns, which stay when a field is renamed.
    const namesColumn = field?.column === name && field.name !== name && was?.column === name && query.undeclared;
    if ('model' in query.on && was && !isKept && !namesColumn && !IMPLIED.test(plainSpelling(name)))
      return `\`${was.home.from}.${was.name}\` ${fateOf(sides, refOfField(was), 'was removed')}`;
    const column = field?.column ?? name;
    const isSure =
      field !== undefined ||
      query.undeclared !== 'possible' ||
      had.kept.has(columnName(entity.table, column).toLowerCase());
    return isSure && isDropped(entity.table, column)
      ? `the column \`${columnName(entity.table, column)}\` is gone`
      : undefined;
  };
  return queriesAmong(after).flatMap((query) => {
    const { file: path, from, line, reads = [], writes = [] } = query;
    if (query.isPossible || isStructural(query) || isMigrationPath(path)) return [];
    return [...reads, ...writes].flatMap((name) => {
      const reason = reasonFor(query, name);
      if (!reason) return [];
      return [{ path, line: lineNaming(sides.after, path, from, line, name.split('.').at(-1) ?? name), reason }];
    });
  });
}
