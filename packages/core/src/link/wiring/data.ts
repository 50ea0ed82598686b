// Takes down what ORMs say of a file, with each table under its one name.

import type { DataStatement, ModelFact, ModelRef, Query } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { canonicalName, computedTableReason } from '../../model/tables.js';
import { HOLE } from '../../model/traced.js';
import type { Linking } from '../linking.js';

export const tableNamed = ({ world }: Linking, written: string): string =>
  canonicalName(written, (key) => world.providers(key).map(({ value }) => value));

/** A traced symbol has more in it than a statement should keep. */
const plainRef = (model: ModelRef): ModelRef =>
  typeof model === 'string' ? model : { path: model.path, symbol: model.symbol };

export function modelStatement(linking: Linking, { table, bases, relations, ...model }: ModelFact): DataStatement {
  return {
    kind: 'model',
    ...model,
    table: table && tableNamed(linking, table),
    addsTo: model.addsTo && plainRef(model.addsTo),
    bases: bases?.map(plainRef),
    relations: relations?.map(({ to, through, ...relation }) => ({
      ...relation,
      to: plainRef(to),
      through:
        through &&
        ('table' in through ? { table: tableNamed(linking, through.table) } : { model: plainRef(through.model) }),
    })),
  };
}

export function queryStatement({ from, line }: CodePlace, { on, ...query }: Query): DataStatement {
  return { kind: 'query', from, line, ...query, on: 'model' in on ? { model: plainRef(on.model) } : on };
}

/** One for each name that the table may have. A name that is not known is a gap in all that is said of tables. */
export function queriesOfTables(
  linking: Linking,
  place: CodePlace,
  query: Omit<Query, 'on'>,
  names: readonly string[],
): DataStatement[] {
  const known = names.filter((name) => name !== '' && !name.includes(HOLE));
  if ((known.length === 0 || known.length < names.length) && !query.isPossible) {
    const reason = computedTableReason(query.access === 'read');
    linking.unknowns.push({ code: 'computed_table', line: place.line, reason, scope: 'tables' });
  }
  const tables = known.map((name) => tableNamed(linking, name.replace(/\s+as\s+\w+$/i, '')));
  return tables.map((table) => queryStatement(place, { ...query, on: { table } }));
}
