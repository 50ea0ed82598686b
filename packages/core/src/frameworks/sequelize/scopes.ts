// A model's scopes: options that are declared once and added to its queries.

import type { Query } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import type { Traced } from '../../model/traced.js';
import { foreignName } from '../containers/values.js';
import { namedIn } from './options.js';
import type { Reading } from './reading.js';
import { classOf, SEQUELIZE, type Subject } from './subjects.js';

/** A scope, and the table of them, may each be a function that gives it. */
export function opened({ file }: Reading, value: Traced | undefined): Traced[] {
  return file.options(value).map((option) => (option.kind === 'function' ? option.returns : option));
}

export const scopesIn = (reading: Reading, table: Traced | undefined): [name: string, options: Traced[]][] =>
  opened(reading, table)
    .flatMap(reading.file.entries)
    .map(([name, scope]) => [name, opened(reading, scope)]);

/** The options that a decorated model's scopes add to a query of it. */
export function scopesApplied(reading: Reading, subject: Subject): Traced[] {
  const type = classOf(subject);
  const wanted = subject.scopes ?? ['defaultScope'];
  return (type ? reading.file.decoratorsOf(type) : []).flatMap(({ callee, args: [given] }) => {
    const name = foreignName(callee, SEQUELIZE);
    if (name === 'DefaultScope') return wanted.includes('defaultScope') ? opened(reading, given) : [];
    const scopes = name === 'Scopes' && subject.scopes ? scopesIn(reading, given) : [];
    return scopes.flatMap(([scope, options]) => (wanted.includes(scope) ? options : []));
  });
}

/** The place that declares a scope has to change with the columns that it names. */
export function declareScopes(reading: Reading, place: CodePlace, subject: Subject, scopes: readonly Traced[]): void {
  if (scopes.length === 0) return;
  const { reads, included } = namedIn(reading, subject, scopes);
  const queries: Query[] = [{ on: subject.on, access: 'read', reads }, ...included];
  for (const query of queries) reading.file.query(place, { ...query, isNarrow: true });
}
