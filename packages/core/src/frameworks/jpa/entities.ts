// Entities as models, and what the provider runs on their behalf.

import { querySql } from '../../languages/sql/query.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRelation } from '../../model/schema.js';
import { HOLE } from '../../model/traced.js';
import { classesIn, useMembers } from '../containers/values.js';
import { provideBean } from '../spring/beans.js';
import { readJpql } from './jpql.js';
import {
  columnsOf,
  entityName,
  inheritsBy,
  isEntity,
  isMappedByGetters,
  joinColumnsOf,
  keyColumnOf,
  mappedLine,
  overridesIn,
  ownProperties,
  type Property,
  propertiesOf,
  rootOf,
  sideTableOf,
  tableOf,
} from './mapping.js';
import { stringsIn } from './names.js';
import { physicalName } from './naming.js';
import type { JavaType } from './outline.js';
import { markNamed, marksIn, repeated, says } from './syntax.js';

/** The classes that these name are called as rows are loaded and saved. */
const NAMES_HELPERS = /^(EntityListeners|Convert|Type|IdClass)$/;

function symbolOf(file: FrameworkFile, { home, member }: Property): string | undefined {
  const symbol = `${home.symbol}.${member.name}`;
  return home.path === file.path && file.symbols.some(({ name }) => name === symbol) ? symbol : undefined;
}

function fieldsOf(file: FrameworkFile, type: JavaType, property: Property): ModelField[] {
  const place = property.home === type ? { symbol: symbolOf(file, property), line: property.member.line } : {};
  // An embedded class's fields go by their columns, so that they never hide an entity's own.
  const isEmbeddable = markNamed(type.marks, 'Embeddable');
  return columnsOf(file, property)
    .filter(([, column]) => !column.includes(HOLE))
    .map(([path, column], at, all) => {
      const isFirst = all.findIndex(([other]) => other === path) === at;
      return { name: isEmbeddable || !isFirst ? column : path, column, ...place };
    });
}

function relationOf(file: FrameworkFile, type: JavaType, property: Property): ModelRelation[] {
  const { name, home, member, relation, target } = property;
  if (!relation || !target || !isEntity(target)) return [];
  const [mappedBy] = stringsIn(file, home, relation, 'mappedBy');
  const owning = mappedBy ? propertiesOf(file, target).find((other) => other.name === mappedBy) : undefined;
  const side = owning ? sideTableOf(file, target, owning) : sideTableOf(file, type, property);
  const column = columnsOf(file, property)[0]?.[1];
  const cascades: ModelRelation['cascades'] = [];
  if (says(relation, 'cascade', 'ALL', 'PERSIST', 'MERGE')) cascades.push('write');
  if (says(relation, 'cascade', 'ALL', 'REMOVE') || says(relation, 'orphanRemoval', 'true')) cascades.push('delete');
  const action = markNamed(member.marks, 'OnDelete');
  const onDelete = says(action, 'action', 'CASCADE')
    ? 'delete'
    : says(action, 'action', 'SET_NULL')
      ? 'write'
      : undefined;
  if (onDelete === 'delete' && !column) cascades.push('delete');
  const through = side && !side.table.includes(HOLE) ? { table: side.table } : undefined;
  return [{ name, to: target, column, through, cascades, onDelete: column ? onDelete : undefined }];
}

function constraintsOf(file: FrameworkFile, type: JavaType): ModelFact['constraints'] {
  const table = markNamed(type.marks, 'Table');
  return [...marksIn(table, 'indexes'), ...marksIn(table, 'uniqueConstraints')].map((mark) => ({
    line: mark.line,
    names: ['columnList', 'columnNames']
      .flatMap((key) => stringsIn(file, type, mark, key))
      .flatMap((list) => list.split(','))
      .map((name) => physicalName(file.workspace, name.trim().replace(/\s.*/, ''))),
  }));
}

/** A collection names keys in another table, and reads that table when it is loaded. */
function readCollection(file: FrameworkFile, type: JavaType, property: Property): void {
  const place = {
    from: symbolOf(file, property) ?? type.symbol,
    line: property.home === type ? property.member.line : type.line,
  };
  const read = { access: 'read', isNarrow: true, undeclared: 'exact' } as const;
  const side = sideTableOf(file, type, property);
  if (side) file.query(place, { ...read, on: { table: side.table }, reads: side.columns });
  else if (property.relation?.name === 'OneToMany' && property.target) {
    const reads = joinColumnsOf(file, property, `${property.name}_${keyColumnOf(file, type)}`);
    if (reads.length > 0) file.query(place, { ...read, on: { model: property.target }, reads });
  }
}

function readModel(file: FrameworkFile, type: JavaType): void {
  const place = { from: type.symbol, line: type.line };
  const isAlone = isEntity(type) && inheritsBy(file, type, 'TABLE_PER_CLASS');
  const properties = isAlone ? propertiesOf(file, type) : ownProperties(file, type);
  const hasTable = isEntity(type) && (isAlone || rootOf(file, type) === type || inheritsBy(file, type, 'JOINED'));
  const table = hasTable ? tableOf(file, type) : undefined;
  if (table?.includes(HOLE) || markNamed(type.marks, 'SecondaryTable', 'SecondaryTables'))
    file.unknown({ code: 'computed_table', line: type.line, reason: 'maps a table that is not read', scope: 'tables' });
  const embedded = properties.flatMap(({ relation, target, member }) =>
    target && !relation && repeated(member.marks, 'AttributeOverride').length === 0 ? target : [],
  );
  file.model(place, {
    table: table?.includes(HOLE) ? undefined : table,
    aliases: [entityName(file, type)],
    bases: [...(isAlone ? [] : mappedLine(file, type).slice(1, 2)), ...embedded],
    fields: [
      ...[...overridesIn(file, type, type.marks)].map(([name, column]) => ({ name, column })),
      ...properties.flatMap((property) => fieldsOf(file, type, property)),
    ],
    relations: properties.flatMap((property) => relationOf(file, type, property)),
    constraints: constraintsOf(file, type),
  });
}

export function readEntity(file: FrameworkFile, type: JavaType): void {
  const place = { from: type.symbol, line: type.line };
  readModel(file, type);
  if (isEntity(type)) for (const property of propertiesOf(file, type)) readCollection(file, type, property);
  // Whatever starts the persistence unit checks every mapping.
  if (!file.isTest) provideBean(file, place, 'data', type.symbol);
  for (const { name } of isMappedByGetters(file, type) ? type.members : [])
    if (/^(get|is|set)[A-Z]/.test(name)) file.runsWithClass(`${type.symbol}.${name}`);
  for (const call of file.decorators) {
    if (!NAMES_HELPERS.test(call.name) || !`${call.from}.`.startsWith(`${type.symbol}.`)) continue;
    for (const given of [...call.args, ...file.entries(call.value.keywords).map(([, value]) => value)])
      for (const helper of classesIn(file, given)) useMembers(file, { ...place, line: call.line }, helper);
  }
  for (const mark of repeated(type.marks, 'NamedQuery', 'NamedQueries'))
    for (const text of stringsIn(file, type, mark, 'query')) readJpql(file, { ...place, line: mark.line }, type, text);
}

/** Reads the query that an entity declares under a name, if it does. */
export function readNamedQuery(
  file: FrameworkFile,
  place: { from: string; line: number },
  entity: JavaType,
  name: string,
): boolean {
  const mark = [
    ...repeated(entity.marks, 'NamedQuery', 'NamedQueries'),
    ...repeated(entity.marks, 'NamedNativeQuery', 'NamedNativeQueries'),
  ].find((one) => stringsIn(file, entity, one, 'name')[0] === name);
  const [text] = stringsIn(file, entity, mark, 'query');
  if (text === undefined) return false;
  return mark?.name === 'NamedQuery' ? readJpql(file, place, entity, text) : querySql(file, place, text);
}
