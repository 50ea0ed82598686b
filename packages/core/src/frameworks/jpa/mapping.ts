// What a class's annotations say of its table, its columns and its relations.

import type { FrameworkFile } from '../../model/framework-file.js';
import { HOLE } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { lastWord } from '../../support/names.js';
import { stringsIn, typeNamed } from './names.js';
import { physicalName } from './naming.js';
import type { JavaType, Member } from './outline.js';
import { expressionsIn, type Mark, markNamed, marksIn, repeated, says } from './syntax.js';

export interface Property {
  name: string;
  member: Member;
  home: JavaType;
  /** `@ManyToOne` or its like. */
  relation?: Mark;
  /** The entity that it leads to, or the class that it embeds. */
  target?: JavaType;
}

const MAX_DEPTH = 8;

export const isEntity = ({ marks }: JavaType): boolean => markNamed(marks, 'Entity') !== undefined;
export const isMapped = ({ marks }: JavaType): boolean =>
  markNamed(marks, 'Entity', 'MappedSuperclass', 'Embeddable') !== undefined;
export const uncapitalised = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

/** The class and those above it that are mapped, nearest first. */
export function mappedLine(file: FrameworkFile, type: JavaType): JavaType[] {
  const line = [type];
  for (const heir of line) {
    const base = heir.bases[0] && typeNamed(file, heir, heir.bases[0].name);
    if (base && line.length < MAX_DEPTH) line.push(base);
  }
  return line.filter((one) => one === type || isMapped(one));
}

/** The place of `@Id` decides whether fields or getters are mapped. */
export const isMappedByGetters = (file: FrameworkFile, type: JavaType): boolean =>
  mappedLine(file, type).some(({ members }) =>
    members.some(({ parameters, marks }) => parameters && markNamed(marks, 'Id', 'EmbeddedId')),
  );

function propertyOf(file: FrameworkFile, home: JavaType, member: Member): Property {
  const name = member.parameters ? uncapitalised(member.name.replace(/^(get|is)/, '')) : member.name;
  const relation = markNamed(member.marks, 'ManyToOne', 'OneToOne', 'OneToMany', 'ManyToMany', 'ElementCollection');
  const named = expressionsIn(relation, 'targetEntity')[0]?.[0]?.replace(/\.class$/, '');
  const type = typeNamed(file, home, named ?? ((relation && member.type.args.at(-1)) || member.type).name);
  const isEmbedded = markNamed(member.marks, 'Embedded', 'EmbeddedId') ?? markNamed(type?.marks ?? [], 'Embeddable');
  return { name, member, home, relation, target: relation || isEmbedded ? type : undefined };
}

export function ownProperties(file: FrameworkFile, type: JavaType): Property[] {
  const byGetters = isMappedByGetters(file, type);
  const isStored = ({ name, marks, modifiers, parameters }: Member): boolean =>
    !markNamed(marks, 'Transient', 'Formula') &&
    !modifiers.some((modifier) => modifier === 'static' || modifier === 'transient') &&
    (byGetters ? parameters?.size === 0 && /^(get|is)[A-Z]/.test(name) : !parameters);
  return type.members.filter(isStored).map((member) => propertyOf(file, type, member));
}

export const propertiesOf = (file: FrameworkFile, type: JavaType): Property[] =>
  mappedLine(file, type).flatMap((one) => ownProperties(file, one));

export const entityName = (file: FrameworkFile, type: JavaType): string =>
  stringsIn(file, type, markNamed(type.marks, 'Entity'), 'name')[0] ?? lastWord(type.symbol);

/** The name that an annotation gives, or else the usual one. It has a `HOLE` if it is not known. */
export const nameFrom = (file: FrameworkFile, home: JavaType, mark: Mark | undefined, usual: string): string =>
  physicalName(file.workspace, stringsIn(file, home, mark, 'name')[0] ?? usual);

export function tableFrom(file: FrameworkFile, home: JavaType, mark: Mark | undefined, usual: string): string {
  const [schema] = stringsIn(file, home, mark, 'schema');
  const name = nameFrom(file, home, mark, usual);
  return schema && !schema.includes(HOLE) ? `${physicalName(file.workspace, schema)}.${name}` : name;
}

export const rootOf = (file: FrameworkFile, type: JavaType): JavaType =>
  mappedLine(file, type).findLast(isEntity) ?? type;

export const inheritsBy = (file: FrameworkFile, type: JavaType, ...strategies: string[]): boolean =>
  mappedLine(file, type).some(({ marks }) => says(markNamed(marks, 'Inheritance'), 'strategy', ...strategies));

export function tableOf(file: FrameworkFile, type: JavaType): string {
  const owner = inheritsBy(file, type, 'JOINED', 'TABLE_PER_CLASS') ? type : rootOf(file, type);
  return tableFrom(file, owner, markNamed(owner.marks, 'Table'), entityName(file, owner));
}

/** By the path of each property that `@AttributeOverride` gives another column. */
export function overridesIn(file: FrameworkFile, home: JavaType, marks: readonly Mark[]): Map<string, string> {
  return new Map(
    repeated(marks, 'AttributeOverride').map((mark) => {
      const [path = ''] = stringsIn(file, home, mark, 'name');
      return [path, nameFrom(file, home, marksIn(mark, 'column')[0], lastWord(path))];
    }),
  );
}

export const idOf = (file: FrameworkFile, type: JavaType): Property | undefined =>
  propertiesOf(file, type).find(({ member }) => markNamed(member.marks, 'Id', 'EmbeddedId'));

export function keyColumnOf(file: FrameworkFile, type: JavaType | undefined): string {
  const id = type && idOf(file, type);
  return id ? nameFrom(file, id.home, markNamed(id.member.marks, 'Column'), id.name) : 'id';
}

export const joinColumnsOf = (file: FrameworkFile, { home, member }: Property, usual: string): string[] =>
  repeated(member.marks, 'JoinColumn').map((mark) => nameFrom(file, home, mark, usual));

/** The columns that a property has in its own entity's table, each with its dotted path. */
export function columnsOf(file: FrameworkFile, property: Property, depth = 0): [path: string, column: string][] {
  const { name, member, home, relation, target } = property;
  if (relation) {
    const isElsewhere =
      relation.attributes.has('mappedBy') || markNamed(member.marks, 'JoinTable', 'PrimaryKeyJoinColumn');
    if (!relation.name.endsWith('One') || isElsewhere) return [];
    const usual = physicalName(file.workspace, `${name}_${keyColumnOf(file, target)}`);
    const named = joinColumnsOf(file, property, usual);
    return (named.length > 0 ? named : [usual]).map((column) => [name, column]);
  }
  if (!target) return [[name, nameFrom(file, home, markNamed(member.marks, 'Column'), name)]];
  const overrides = overridesIn(file, home, member.marks);
  return (depth < MAX_DEPTH ? propertiesOf(file, target) : [])
    .flatMap((part) => columnsOf(file, part, depth + 1))
    .map(([path, column]) => [`${name}.${path}`, overrides.get(path) ?? column]);
}

/** The table that holds a collection, where that is neither entity's own. Only the side that owns it has one. */
export function sideTableOf(
  file: FrameworkFile,
  entity: JavaType,
  property: Property,
): { table: string; columns: string[] } | undefined {
  const { name, member, home, relation, target } = property;
  const mark = markNamed(member.marks, 'JoinTable', 'CollectionTable');
  const hasKey = relation?.name.endsWith('One') || markNamed(member.marks, 'JoinColumn', 'JoinColumns');
  if (!relation || relation.attributes.has('mappedBy') || (hasKey && !mark)) return undefined;
  // It is named after the first entity that has it, whichever heir is asked about.
  const owner =
    mappedLine(file, entity).findLast((one) => isEntity(one) && mappedLine(file, one).includes(home)) ?? entity;
  const named = (key: string, usual: string): string[] => {
    const marks = marksIn(mark, key);
    return (marks.length > 0 ? marks : [undefined]).map((one) => nameFrom(file, home, one, usual));
  };
  const isElements = relation.name === 'ElementCollection';
  const back = firstDefined(target && !isElements ? propertiesOf(file, target) : [], (other) =>
    stringsIn(file, other.home, other.relation, 'mappedBy')[0] === name ? other.name : undefined,
  );
  const values = isElements
    ? columnsOf(file, { ...property, relation: undefined, target: target && isMapped(target) ? target : undefined })
    : undefined;
  return {
    table: tableFrom(
      file,
      home,
      mark,
      `${isElements ? entityName(file, owner) : lastWord(tableOf(file, owner))}_${name}`,
    ),
    columns: [
      ...named('joinColumns', `${back ?? entityName(file, owner)}_${keyColumnOf(file, owner)}`),
      ...(values?.map(([, column]) => column) ?? named('inverseJoinColumns', `${name}_${keyColumnOf(file, target)}`)),
    ],
  };
}
