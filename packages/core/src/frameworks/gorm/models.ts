// Structs as models. Any struct may be one, so most wait for a query to name them.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRelation } from '../../model/schema.js';
import { ABSENT, type SymbolRef, type Traced } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { defaultTable, joinTable, namingOf, snakeCase } from './naming.js';
import { declarationsIn, fieldsOf, type StructField } from './structs.js';
import { allFieldsOf, embeddingOf, packageFiles, structNamed } from './types.js';

export const HOOK = /^(Before|After)(Save|Create|Update|Delete|Find)$/;
const STANDARD_FIELDS = ['ID', 'CreatedAt', 'UpdatedAt', 'DeletedAt'];
const CONSTRAINS = /^(index|uniqueindex|unique|primarykey|check)$/;

const isStandard = ({ type }: StructField): boolean => type?.qualifier === 'gorm' && type.name === 'Model';
const columnOf = ({ name, settings }: StructField): string => settings.get('column') ?? snakeCase(name);
const isStored = ({ name, settings, isEmbedded }: StructField): boolean =>
  (isEmbedded || /^\p{Lu}/u.test(name)) && !/^(all)?$/.test(settings.get('-') ?? 'stored');

export const hasField = (file: FrameworkFile, struct: SymbolRef, name: string): boolean =>
  allFieldsOf(file, struct).some((field) => (isStandard(field) ? STANDARD_FIELDS.includes(name) : field.name === name));

/** A method, which may be an embedded struct's, or stand in another file of the package. */
export function methodOf(file: FrameworkFile, struct: SymbolRef, name: string): SymbolRef | undefined {
  return firstDefined(embeddingOf(file, struct), ({ path, symbol }) => {
    const member = `${symbol}.${name}`;
    const home = packageFiles(file, path).find((peer) => declarationsIn(file, peer).types.has(member));
    return home === undefined ? undefined : { path: home, symbol: member };
  });
}

/** Undefined where `TableName` computes it. */
export function tableOf(file: FrameworkFile, struct: SymbolRef): string | undefined {
  const method = methodOf(file, struct, 'TableName');
  if (!method) return defaultTable(namingOf(file), struct.symbol);
  const callee: Traced = { kind: 'symbol', ...method };
  return file.text({ kind: 'call', id: '', callee, args: [], keywords: ABSENT });
}

/** The field that a delete sets, instead of taking the row away. */
export function softDeleteField(file: FrameworkFile, struct: SymbolRef): string | undefined {
  // The first version goes by the field's name, and the second by its type.
  const goesByName = file.dependsOn('github.com/jinzhu/gorm') && !file.dependsOn('gorm.io/gorm');
  return firstDefined(allFieldsOf(file, struct).filter(isStored), (field) => {
    if (isStandard(field)) return 'DeletedAt';
    return (goesByName ? field.name : field.type?.name) === 'DeletedAt' ? field.name : undefined;
  });
}

export interface Association {
  relation: ModelRelation;
  other: SymbolRef;
  /** The other table's column that holds the key. */
  otherKey?: string;
  onDelete?: 'delete' | 'write';
}

/** A field of a struct's type is a column, unless there is a key that joins the two. */
export function associationOf(file: FrameworkFile, owner: SymbolRef, field: StructField): Association | undefined {
  const { name, settings } = field;
  const isValue = field.isEmbedded || !isStored(field) || settings.has('embedded') || settings.has('serializer');
  const other = isValue ? undefined : structNamed(file, owner.path, field.type);
  if (!other) return undefined;
  const between = settings.get('many2many');
  if (between) return { other, relation: { name, to: other, through: { table: joinTable(namingOf(file), between) } } };
  const action = /OnDelete:\s*(CASCADE|SET)/i.exec(settings.get('constraint') ?? '')?.[1]?.toUpperCase();
  const onDelete = action === 'CASCADE' ? 'delete' : action ? 'write' : undefined;
  const keyIn = (struct: SymbolRef, prefix: string): string | undefined => {
    const wanted = snakeCase(settings.get('foreignkey')?.split(',')[0] ?? `${prefix}ID`);
    const key = allFieldsOf(file, struct).find((one) => snakeCase(one.name) === wanted || columnOf(one) === wanted);
    return key && columnOf(key);
  };
  const column = field.isList ? undefined : keyIn(owner, name);
  if (column) return { other, relation: { name, to: other, column, onDelete } };
  const otherKey = keyIn(other, settings.get('polymorphic') ?? owner.symbol);
  return otherKey || settings.has('foreignkey')
    ? { other, otherKey, onDelete, relation: { name, to: other } }
    : undefined;
}

/** The columns of a struct that is embedded under a name or a prefix. */
function embeddedColumns(file: FrameworkFile, from: string, field: StructField, depth = 0): string[] {
  const prefix = field.settings.get('embeddedprefix') ?? '';
  if (isStandard(field)) return STANDARD_FIELDS.map((name) => prefix + snakeCase(name));
  const isEmbedded = depth < 4 && (field.isEmbedded || field.settings.has('embedded'));
  const struct = isEmbedded ? structNamed(file, from, field.type) : undefined;
  if (!struct) return [columnOf(field)];
  const inner = (fieldsOf(file, struct) ?? []).filter((one) => isStored(one) && !associationOf(file, struct, one));
  return inner.flatMap((one) => embeddedColumns(file, struct.path, one, depth + 1)).map((column) => prefix + column);
}

function readStruct(file: FrameworkFile, struct: SymbolRef, line: number, written: readonly StructField[]): void {
  const table = tableOf(file, struct);
  if (!table) return;
  const bases: SymbolRef[] = [];
  const fields: ModelField[] = [];
  const relations: ModelRelation[] = [];
  const constraints: ModelFact['constraints'] = [];
  for (const field of written) {
    const { name, settings } = field;
    const symbol = file.symbols.find((one) => one.name === `${struct.symbol}.${name}`)?.name;
    const isSpread = settings.has('embeddedprefix') || (settings.has('embedded') && !field.isEmbedded);
    const base = field.isEmbedded ? structNamed(file, file.path, field.type) : undefined;
    const association = associationOf(file, struct, field);
    const add = (one: string, column: string): unknown => fields.push({ name: one, column, symbol, line: field.line });
    if (isSpread) for (const column of embeddedColumns(file, file.path, field)) add(column, column);
    else if (isStandard(field)) for (const one of STANDARD_FIELDS) add(one, snakeCase(one));
    else if (base) bases.push(base);
    else if (association) {
      const { relation, other, otherKey, onDelete } = association;
      relations.push(relation);
      const child = otherKey && onDelete && tableOf(file, other);
      if (child) file.cascade(child, { parent: table, onDelete, column: otherKey });
    } else if (!field.isEmbedded) add(name, columnOf(field));
    if ([...settings.keys()].some((key) => CONSTRAINS.test(key))) constraints.push({ line: field.line, names: [name] });
  }
  const isTentative = !declarationsIn(file, file.path).types.has(`${struct.symbol}.TableName`);
  file.model(
    { from: struct.symbol, line },
    { table, bases, copiesBases: true, isTentative, fields, relations, constraints },
  );
}

export function readModels(file: FrameworkFile): void {
  for (const { name, kind, parent, startLine } of file.symbols) {
    if (kind === 'method' && parent) {
      const short = name.slice(parent.length + 1);
      if (short !== 'TableName' && !HOOK.test(short)) continue;
      file.runsWithClass(name);
      file.explainSymbol(name);
    } else if (kind === 'class') {
      const struct = { path: file.path, symbol: name };
      const fields = (fieldsOf(file, struct) ?? []).filter(isStored);
      if (fields.length > 0) readStruct(file, struct, startLine, fields);
    }
  }
}
