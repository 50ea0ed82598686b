// What each kind of call does to its table, and to those of its associations.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import type { SymbolRef, Traced } from '../../model/traced.js';
import { type Chain, linksNamed } from './chains.js';
import { keysOf, namesInClause, sqlOf, stringsOf } from './fragments.js';
import { associationOf, softDeleteField } from './models.js';
import type { Subject } from './subjects.js';
import { allFieldsOf } from './types.js';

function associationsOf(file: FrameworkFile, struct: SymbolRef | undefined): string[] {
  const fields = struct ? allFieldsOf(file, struct) : [];
  return fields.filter((field) => associationOf(file, field.owner, field)).map(({ name }) => name);
}

/** The associations among these arguments, where `clause.Associations` means them all. */
function associationsIn(file: FrameworkFile, { struct }: Subject, args: readonly Traced[]): string[] {
  const isAll = args.some((one) => 'name' in one && one.name === 'Associations');
  return isAll ? associationsOf(file, struct) : args.flatMap((one) => stringsOf(file, one));
}

export type Access = Omit<Query, 'on'>;

const argumentsOf = (chain: Chain, names: RegExp): Traced[] => linksNamed(chain, names).flatMap(({ args }) => args);

/** A row is saved along with whatever its associations hold. */
export function creation(file: FrameworkFile, chain: Chain, subject: Subject, row: Traced | undefined): Access[] {
  const selected = argumentsOf(chain, /^Select$/).flatMap((one) => stringsOf(file, one));
  const given = [row, ...argumentsOf(chain, /^(Attrs|Assign)$/)].flatMap((one) => keysOf(file, one));
  const upserted = argumentsOf(chain, /^Clauses$/).flatMap((one) => namesInClause(file, one));
  const omitted = associationsIn(file, subject, argumentsOf(chain, /^Omit$/));
  const saved = associationsOf(file, subject.struct).filter((name) => !omitted.includes(name));
  const along = saved.flatMap((name) =>
    (['write', 'link'] as const).map((access) => ({ via: [name], access, isPossible: !given.includes(name) })),
  );
  const writes = [...selected, ...given, ...upserted].filter((name) => !omitted.includes(name));
  return [{ access: 'write', writes }, ...along];
}

export function update(file: FrameworkFile, name: string, chain: Chain, [first, second]: readonly Traced[]): Access {
  const selected = argumentsOf(chain, /^Select$/).flatMap((one) => stringsOf(file, one));
  const column = second ? file.text(first) : undefined;
  const writes = selected.length > 0 ? selected : second ? stringsOf(file, first) : keysOf(file, first);
  // More keys may be put into a map after its literal, so only one named column is all for sure.
  const isNarrow = column !== undefined || (selected.length > 0 && selected.every((one) => /^\w+$/.test(one)));
  return { access: 'write', writes: isNarrow && !/Column/.test(name) ? [...writes, 'UpdatedAt'] : writes, isNarrow };
}

export function deletion(file: FrameworkFile, chain: Chain, subject: Subject): Access[] {
  const isUnscoped = linksNamed(chain, /^Unscoped$/).length > 0;
  const field = subject.struct && !isUnscoped ? softDeleteField(file, subject.struct) : undefined;
  const selected = associationsIn(file, subject, argumentsOf(chain, /^Select$/));
  return [
    field ? { access: 'write', writes: [field], isNarrow: true } : { access: 'delete' },
    ...selected.map((name): Access => ({ via: [name], access: 'link' })),
  ];
}

export function reading(file: FrameworkFile, name: string, chain: Chain, subject: Subject): Access {
  const selected = linksNamed(chain, /^Select$/).flatMap((link) => sqlOf(file, link));
  const isListed = selected.length > 0 && selected.every((sql) => !/(?<!\()\*|\0/.test(sql));
  const paths = linksNamed(chain, /^(Preload|Joins|InnerJoins)$/).flatMap(({ args }) => args.slice(0, 1));
  const includes = associationsIn(file, subject, paths).filter((path) => /^[\w.]+$/.test(path));
  return { access: 'read', includes, isNarrow: isListed || name === 'Count' || name === 'Pluck' };
}

/** Changing what a row belongs to writes its own key. The other kinds write the other table, or the one between. */
export function association(file: FrameworkFile, name: string, { struct }: Subject, relation: string): Access[] {
  const via = [relation];
  if (name === 'Find' || name === 'Count') return [{ via, access: 'read', isNarrow: name === 'Count' }];
  const field = struct && allFieldsOf(file, struct).find((one) => one.name === relation);
  const found = field && associationOf(file, field.owner, field);
  const key = found?.relation.column;
  const linked: Access = key
    ? { access: 'write', writes: [key], isNarrow: true }
    : { via, access: 'link', writes: found?.otherKey ? [found.otherKey] : [] };
  return /^(Append|Replace)$/.test(name) ? [linked, { via, access: 'write' }] : [linked];
}
