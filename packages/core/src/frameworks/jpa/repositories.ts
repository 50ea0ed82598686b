// Spring Data's repositories, whose methods are written by their names or by `@Query`.

import { querySql } from '../../languages/sql/query.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { firstDefined } from '../../support/collections.js';
import { provideBean } from '../spring/beans.js';
import { type Access, noteAccess, noteUnknownEntity } from './access.js';
import { readNamedQuery } from './entities.js';
import { readJpql } from './jpql.js';
import { entityName, idOf, isEntity, propertiesOf, uncapitalised } from './mapping.js';
import { stringsIn } from './names.js';
import { anyFileSays } from './naming.js';
import type { JavaType, Member } from './outline.js';
import { markNamed, says } from './syntax.js';
import { declaredType, entityIn, membersNamed, storedBy, typedBy } from './types.js';

export const SAVES = /^save(All)?(AndFlush)?$/;
const DERIVED = /^(find|read|get|query|search|stream|count|exists|delete|remove)(?:[A-Z]\w*?)??By([A-Z]\w*)?$/;
const INHERITED = /^(find(All|One)|getOne|count|exists|delete(All)?(InBatch)?)$/;
const OPERATOR =
  /(Is)?(Not)?(Null|Between|(Less|Greater)Than(Equal)?|Before|After|Like|(Start|End)(ing|s)With|Empty|Contain(ing|s)|In|True|False|Equals|Exists)?$/;

/** `OwnerLastName` is `ownerLastName` if there is such a property, and else `owner.lastName`. */
function pathOf(file: FrameworkFile, type: JavaType, words: string): string | undefined {
  const starts = propertiesOf(file, type)
    .filter(({ name }) => uncapitalised(words).startsWith(uncapitalised(name)))
    .sort((a, b) => b.name.length - a.name.length);
  return firstDefined(starts, ({ name, target }) => {
    const rest = words.slice(name.length).replace(/^_/, '');
    if (rest === '') return name;
    const further = target && pathOf(file, target, rest);
    return further && `${name}.${further}`;
  });
}

function pathsIn(file: FrameworkFile, entity: JavaType, predicate: string): (string | undefined)[] {
  const [filter = '', order = ''] = predicate.replace(/(All)?Ignor(e|ing)Case/g, '').split(/OrderBy(?=[A-Z])/);
  const parts = [...filter.split(/(?<=.)(?:And|Or)(?=[A-Z])/), ...order.split(/(?:Asc|Desc)(?=[A-Z]|$)/)];
  return parts
    .filter(Boolean)
    .map(
      (part) =>
        (part === 'Id' ? idOf(file, entity)?.name : undefined) ??
        pathOf(file, entity, part.replace(OPERATOR, '')) ??
        pathOf(file, entity, part),
    );
}

function accessByName(file: FrameworkFile, entity: JavaType, name: string): Access | undefined {
  if (SAVES.test(name)) return { access: 'write' };
  const [, verb = INHERITED.test(name) ? name : '', predicate = ''] = DERIVED.exec(name.replace(/InBatch$/, '')) ?? [];
  if (!verb) return undefined;
  const paths = pathsIn(file, entity, predicate);
  const reads = paths.flatMap((path) => path ?? []);
  if (/^(delete|remove)/.test(verb)) return { access: 'delete', reads, isBulk: name.endsWith('InBatch') };
  // An example or a specification may name any column.
  return {
    access: 'read',
    reads,
    isNarrow: /^(count|exists)$/.test(verb) && predicate !== '' && !paths.includes(undefined),
  };
}

/** Says whether it is understood. */
function readMethod(
  file: FrameworkFile,
  place: CodePlace,
  entity: JavaType,
  name: string,
  [home, member]: [JavaType?, Member?],
): boolean {
  const marks = member?.marks ?? [];
  const query = markNamed(marks, 'Query', 'NativeQuery');
  const strings = (key: string, mark = query): string[] => (home ? stringsIn(file, home, mark, key) : []);
  const isNative = query?.name === 'NativeQuery' || says(query, 'nativeQuery', 'true');
  const [text] = strings('value').map((one) => one.replaceAll('#{#entityName}', entityName(file, entity)));
  if (text !== undefined) return isNative ? querySql(file, place, text) : readJpql(file, place, entity, text);
  if (readNamedQuery(file, place, entity, strings('name')[0] ?? `${entityName(file, entity)}.${name}`)) return true;
  const access = accessByName(file, entity, name);
  if (access)
    noteAccess(file, place, entity, {
      ...access,
      includes: strings('attributePaths', markNamed(marks, 'EntityGraph')),
    });
  return access !== undefined;
}

export function readRepository(file: FrameworkFile, type: JavaType): void {
  const stored = storedBy(file, typedBy(type));
  if (!stored) return;
  const entity = stored.type;
  if (entity && !isEntity(entity)) {
    const reason = 'is a repository of a class that is no JPA entity, so its table accesses are not read';
    file.unknown({ code: 'unread_orm', line: type.line, reason, scope: 'tables' });
    return;
  }
  // Spring Data REST serves a repository to any client.
  if (!anyFileSays(file.workspace, /data-rest/)) file.explainSymbol(type.symbol);
  // The methods of a generic base are read where they are called.
  if (!entity) return;
  if (!file.isTest) provideBean(file, { from: type.symbol, line: type.line }, 'data', type.symbol);
  for (const member of type.members.filter(({ parameters, hasBody }) => parameters && !hasBody)) {
    const line = markNamed(member.marks, 'Query', 'NativeQuery')?.line ?? member.line;
    const place = { from: `${type.symbol}.${member.name}`, line };
    if (!readMethod(file, place, entity, member.name, [type, member])) noteUnknownEntity(file, place);
  }
}

const mayBeRepository = (file: FrameworkFile, { name, target }: Call): boolean =>
  SAVES.test(name) ||
  INHERITED.test(name) ||
  DERIVED.test(name) ||
  (target.kind === 'symbol' &&
    /Repo|Dao/i.test(target.symbol) &&
    file.ancestors({ ...target, symbol: target.symbol.replace(/\.[^.]*$/, '') }).length > 0);

/** Gives the entity, if the call is one of a repository's. */
export function readRepositoryCall(
  file: FrameworkFile,
  call: Call,
  within: () => JavaType | undefined,
): JavaType | undefined {
  if (!mayBeRepository(file, call)) return undefined;
  const own = call.receiver.kind === 'absent' ? within() : undefined;
  const receiver = own ? typedBy(own) : declaredType(file, call.receiver);
  const stored = receiver && storedBy(file, receiver);
  if (!stored || (stored.type && !isEntity(stored.type))) return undefined;
  const entity = stored.type ?? (call.args[0] && entityIn(declaredType(file, call.args[0])));
  const [declared] = receiver.type ? membersNamed(file, receiver.type, call.name) : [];
  if (declared && (declared[1].hasBody || declared[0].typeParameters.length === 0)) return entity;
  if (entity) readMethod(file, call, entity, call.name, declared ?? []);
  else noteUnknownEntity(file, call);
  return entity;
}
