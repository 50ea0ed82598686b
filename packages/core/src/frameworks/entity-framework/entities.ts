// Any class may be an entity. It becomes one when a context, a configuration or another entity names it.

import type { FrameworkFile } from '../../model/framework-file.js';
import { type ModelField, type ModelRelation, underscore } from '../../model/schema.js';
import { type SymbolRef, symbolKey, type Traced, type TracedCall } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';
import {
  classesIn,
  foreignName,
  hasForeignBase,
  lineOf,
  type OwnType,
  projectType,
  publicMembersIn,
} from '../dotnet-code/types.js';

/** Where a table's name comes from. A later one wins. */
export const Rank = { className: 0, setName: 1, attribute: 2, configuration: 3 } as const;

export const CONTEXT = /DbContext$/;

export const attributeOf = (file: FrameworkFile, symbol: SymbolRef, name: string): TracedCall | undefined =>
  file.decoratorsOf(symbol).find(({ callee }) => foreignName(callee) === name);

/** The entity of a `DbSet<T>` or of another generic type with such a name. */
export const entityIn = (type: Traced, name: string): SymbolRef | undefined =>
  type.kind === 'foreign' && foreignName(type) === name ? projectType(type.typeArguments?.[0]) : undefined;

/** The class that a property holds one or many of. An enum is no class, and so is a column. */
export function classHeldBy(file: FrameworkFile, property: SymbolRef): SymbolRef | undefined {
  const held = file.typeOf(property);
  const type = projectType(held.kind === 'list' ? held.parts[0] : held);
  return type && file.codeIn({ kind: 'symbol', ...type }).length > 0 ? type : undefined;
}

/** The columns that an owned class adds to its owner's table. */
export const ownedFields = (file: FrameworkFile, name: string, type: SymbolRef): ModelField[] =>
  [...file.members(type, { withFields: true })].flatMap(([member, symbol]) =>
    /^[A-Z]/.test(member) && !file.members(type).has(member) && !classHeldBy(file, symbol)
      ? { name: `${name}_${member}` }
      : [],
  );

function readClass(file: FrameworkFile, type: OwnType, isUnderscored: boolean): void {
  const fields: ModelField[] = [];
  const relations: ModelRelation[] = [];
  for (const { name: symbol, parent, kind, startLine: line } of file.symbols) {
    if (parent !== type.symbol || kind !== 'property') continue;
    const [name, property, access] = [lastWord(symbol), { path: file.path, symbol }, publicMembersIn(file)[symbol]];
    if (!access || attributeOf(file, property, 'NotMapped')) continue;
    const to = classHeldBy(file, property);
    if (to && (attributeOf(file, to, 'Owned') || attributeOf(file, to, 'ComplexType')))
      fields.push(...ownedFields(file, name, to).map((field) => ({ ...field, symbol, line })));
    else if (to) {
      const key = file.text(attributeOf(file, property, 'ForeignKey')?.args[0]) ?? `${name}Id`;
      relations.push({ name, to, column: file.members(type, { withFields: true }).has(key) ? key : undefined });
    } else if (access === 'settable')
      fields.push({ name, symbol, line, column: file.text(attributeOf(file, property, 'Column')?.args[0]) });
  }
  const bases = lineOf(file, type).slice(1, 2);
  const written = file.text(attributeOf(file, type, 'Table')?.args[0]);
  if (fields.length + relations.length + bases.length === 0 && !written) return;
  const name = lastWord(type.symbol);
  const model = {
    table: written ?? (isUnderscored ? underscore(name) : name),
    tableRank: written ? Rank.attribute : Rank.className,
    isTentative: true,
    copiesBases: true,
    isUnderscored,
    bases,
    fields,
    relations,
  };
  file.model(type, model, { hasOtherReaders: true });
}

function readContext(file: FrameworkFile, context: OwnType, isUnderscored: boolean): void {
  const sets = file.symbols.flatMap(({ name, parent, kind, startLine: line }) => {
    const entity =
      parent === context.symbol &&
      kind === 'property' &&
      entityIn(file.typeOf({ path: file.path, symbol: name }), 'DbSet');
    return entity ? { from: name, line, entity } : [];
  });
  const mapped = new Set(sets.map(({ entity }) => symbolKey(entity)));
  for (const { entity, ...place } of sets) {
    // A subclass is kept in the table of its base.
    const isHeir = lineOf(file, entity)
      .slice(1)
      .some((base) => mapped.has(symbolKey(base)));
    const name = isUnderscored ? underscore(lastWord(place.from)) : lastWord(place.from);
    file.model(place, { addsTo: entity, table: isHeir ? undefined : name, tableRank: Rank.setName, fields: [] });
    file.explainSymbol(place.from);
  }
}

export function readEntities(file: FrameworkFile, isUnderscored: boolean): void {
  for (const type of classesIn(file)) {
    if (hasForeignBase(file, type, CONTEXT)) readContext(file, type, isUnderscored);
    else if (!file.isTest) readClass(file, type, isUnderscored);
  }
}
