// One access to an entity, with all that the provider loads and stores along with it.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { columnsOf, isEntity, propertiesOf, sideTableOf } from './mapping.js';
import type { JavaType } from './outline.js';
import { says } from './syntax.js';

export type Access = Omit<Query, 'on'>;

const MAX_EAGER_DEPTH = 3;

/** A path of properties as the join knows it, which has columns in place of what is embedded. */
function namesFor(file: FrameworkFile, type: JavaType, [first, ...rest]: string[]): string[] {
  const property = propertiesOf(file, type).find(({ name }) => name === first);
  const path = [first, ...rest].join('.');
  if (!property?.target || (property.relation && rest.length === 0)) return [path];
  if (property.relation) return namesFor(file, property.target, rest).map((name) => `${first}.${name}`);
  return columnsOf(file, property).flatMap(([whole, column]) =>
    `${whole}.`.startsWith(`${path}.`) || path.startsWith(`${whole}.`) ? column : [],
  );
}

function eagerPaths(file: FrameworkFile, type: JavaType, above: readonly JavaType[] = []): string[] {
  if (above.includes(type) || above.length >= MAX_EAGER_DEPTH) return [];
  return propertiesOf(file, type).flatMap(({ name, relation, target }) => {
    const isEager = relation?.name.endsWith('One')
      ? !says(relation, 'fetch', 'LAZY')
      : says(relation, 'fetch', 'EAGER');
    if (!isEager || !target || !isEntity(target)) return [];
    return [name, ...eagerPaths(file, target, [...above, type]).map((path) => `${name}.${path}`)];
  });
}

export function noteAccess(file: FrameworkFile, place: CodePlace, entity: JavaType, access: Access): void {
  const named = (paths: readonly string[] = []): string[] =>
    paths.flatMap((path) => namesFor(file, entity, path.split('.')));
  const isLoaded = access.access === 'read' && !access.isNarrow;
  file.query(place, {
    ...access,
    on: { model: entity },
    reads: named(access.reads),
    writes: named(access.writes),
    includes: [...(access.includes ?? []), ...(isLoaded ? eagerPaths(file, entity) : [])],
  });
  if (access.access === 'read' || access.isBulk) return;
  // Its collections are stored with it, if they changed.
  for (const property of propertiesOf(file, entity)) {
    const side = sideTableOf(file, entity, property);
    if (side) file.query(place, { on: { table: side.table }, access: access.access, isNarrow: true, isPossible: true });
  }
}

export function noteUnknownEntity(file: FrameworkFile, { line }: CodePlace): void {
  if (file.isTest) return;
  file.unknown({
    code: 'unknown_model',
    line,
    reason: 'queries or stores an entity that is not known',
    scope: 'tables',
  });
}
