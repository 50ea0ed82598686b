// What else is written when a row is saved or deleted, by the database or by the ORM.

import { pushTo } from '../../../support/collections.js';
import type { Placed } from '../placed.js';
import type { Schema } from './schema.js';

type Verb = 'write' | 'delete';

export interface Cascade {
  table: string;
  access: Verb;
  /** The key that is changed, where the row stays. */
  column?: string;
}

export function cascadesOf(
  schema: Schema,
  keys: readonly Placed<'cascade'>[],
  isBulk = false,
): (table: string, access: Verb) => Cascade[] {
  const next = new Map<string, Cascade[]>();
  const add = (access: Verb, table: string, cascade: Cascade): void => pushTo(next, `${access} ${table}`, cascade);
  for (const { parent, table, onDelete, column } of keys) {
    const isSuperseded = [...schema.ofTable(table).relations.values()].some(
      (relation) => relation.definesKey && relation.to.table === parent,
    );
    if (!isSuperseded) add('delete', parent, { table, access: onDelete, column });
  }
  for (const { table, relations, parents } of schema.entities.values()) {
    for (const { to, through, column, onDelete, cascades = [] } of relations.values()) {
      if (onDelete) add('delete', to.table, { table, access: onDelete, column });
      for (const access of isBulk ? [] : cascades) add(access, table, { table: to.table, access });
      if (through)
        for (const side of [table, to.table]) add('delete', side, { table: through.table, access: 'delete' });
      if (through && !isBulk && cascades.includes('write'))
        add('write', table, { table: through.table, access: 'write' });
    }
    for (const parent of parents)
      for (const access of ['write', 'delete'] as const) add(access, table, { table: parent.table, access });
  }
  return (table, access) => {
    const found = new Map<string, Cascade>([['', { table, access }]]);
    for (const { table: from, access: verb, column } of found.values()) {
      // The database changes a key without the ORM's knowing, so nothing follows from that.
      for (const cascade of verb === 'write' && column ? [] : (next.get(`${verb} ${from}`) ?? []))
        found.set(`${cascade.access} ${cascade.table} ${cascade.access === 'write' ? cascade.column : ''}`, cascade);
    }
    return [...found.values()].slice(1);
  };
}
