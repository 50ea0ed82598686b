// The calls of an `EntityManager` or a Hibernate session, and the entities that change while one manages them.

import { querySql } from '../../languages/sql/query.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, type Traced } from '../../model/traced.js';
import { foreignName } from '../spring/annotations.js';
import { noteAccess, noteUnknownEntity } from './access.js';
import { readNamedQuery } from './entities.js';
import { entityNamed, readJpql } from './jpql.js';
import { propertiesOf, uncapitalised } from './mapping.js';
import type { JavaType } from './outline.js';
import { markNamed, says } from './syntax.js';
import { declaredType, entityIn } from './types.js';

const MANAGER = /^((Test)?EntityManager|(Stateless)?Session)$/;
const GIVES_MANAGER = /^((get|create)EntityManager|(getCurrent|open)Session)$/;
export const STORES = /^(persist(And\w+)?|merge|save|saveOrUpdate|update|insert)$/;
const REMOVES = /^(remove|delete)$/;
const LOADS = /^(find|get|load|getReference|refresh)$/;
const CRITERIA = /^(from|createCriteria(Update|Delete)?)$/;
const QUERIES = /^create(Selection|Mutation|Named|Native|SQL)?Query$/;

function isManager(file: FrameworkFile, value: Traced): boolean {
  if (value.kind === 'call' && GIVES_MANAGER.test(foreignName(value.callee))) return true;
  const typed = declaredType(file, value);
  if (!typed || typed.type || !MANAGER.test(typed.name)) return false;
  return !typed.name.endsWith('Session') || file.imports.some(({ specifier }) => specifier.startsWith('org.hibernate'));
}

const APPENDS = /^(append|StringBu(ilder|ffer))$/;

/** What a function appends to its `StringBuilder` within some lines. A part may be built so by another function of the file. */
function appendedIn(file: FrameworkFile, symbol: string, lines?: [first: number, last: number]): string {
  const textOf = (part: Traced | undefined): string => {
    const text = file.texts(part)[0] ?? '';
    const callee = lines && part?.kind === 'call' && !/\w/.test(text) ? file.codeIn(part.callee)[0] : undefined;
    return (callee?.path === file.path && appendedIn(file, callee.symbol)) || text;
  };
  const [first, last] = lines ?? [0, Infinity];
  return file.calls
    .filter(({ name, from, line }) => from === symbol && line >= first && line <= last && APPENDS.test(name))
    .map(({ args }) => textOf(args[0]))
    .join(' ');
}

function textsOf(file: FrameworkFile, call: Call, within: JavaType): string[] {
  const known = file.texts(call.args[0]).filter((text) => /\w/.test(text));
  // Overloads are one symbol.
  const start = within.members.findLast(({ line }) => line <= call.line)?.line ?? 0;
  return known.length > 0 ? known : [`${appendedIn(file, call.from, [start, call.line])} ${HOLE}`];
}

function readQuery(file: FrameworkFile, call: Call, within: JavaType): boolean {
  const [first] = call.args;
  if (call.name === 'createNamedQuery') {
    const name = file.text(first) ?? '';
    const entity = entityNamed(file, within, name.replace(/\..*/, ''));
    return entity !== undefined && readNamedQuery(file, call, entity, name);
  }
  // A criteria query is read where it names its entity.
  if (file.origin(first)?.steps.some(({ name }) => /Criteria/.test(name))) return true;
  const isNative = /Native|SQL/.test(call.name);
  const read = textsOf(file, call, within).map((text) =>
    isNative ? querySql(file, call, text) : readJpql(file, call, within, text),
  );
  return read.includes(true);
}

function readCriteria(file: FrameworkFile, call: Call): void {
  if (!file.imports.some(({ specifier }) => /\bcriteria\b|hibernate/.test(specifier)) || call.target.kind === 'symbol')
    return;
  const [first] = call.args;
  const entity = first?.kind === 'symbol' ? entityIn(declaredType(file, first)) : undefined;
  const access = call.name.endsWith('Update') ? 'write' : call.name.endsWith('Delete') ? 'delete' : 'read';
  if (entity) noteAccess(file, call, entity, { access, isBulk: true });
  else if (first && file.origin(call.receiver)?.steps.some(({ name }) => /Criteria/.test(name)))
    noteUnknownEntity(file, call);
}

/** Gives the entity, if the call is given one. */
export function readManagerCall(
  file: FrameworkFile,
  call: Call,
  within: () => JavaType | undefined,
): JavaType | undefined {
  const { name } = call;
  if (CRITERIA.test(name)) readCriteria(file, call);
  const access = STORES.test(name) ? 'write' : REMOVES.test(name) ? 'delete' : LOADS.test(name) ? 'read' : undefined;
  if (!access && !QUERIES.test(name)) return undefined;
  const [first] = call.args;
  if (!first || call.target.kind === 'symbol' || !isManager(file, call.receiver)) return undefined;
  const entity = access && entityIn(declaredType(file, first));
  const holder = within();
  if (entity) noteAccess(file, call, entity, { access });
  else if (access || !holder || !readQuery(file, call, holder)) noteUnknownEntity(file, call);
  return entity;
}

function isTransactional(holder: JavaType | undefined, method: string): boolean {
  const own = holder?.members.filter(({ name }) => method === `${holder.symbol}.${name}`).flatMap(({ marks }) => marks);
  const mark = markNamed([...(own ?? []), ...(holder?.marks ?? [])], 'Transactional');
  return mark !== undefined && !says(mark, 'readOnly', 'true');
}

/** What is set on a managed entity is written at the commit. `saved` are the entities that the function stores itself. */
export function readSetter(
  file: FrameworkFile,
  call: Call,
  holder: JavaType | undefined,
  saved: ReadonlySet<JavaType> | undefined,
): void {
  if (!saved && !isTransactional(holder, call.from)) return;
  const { receiver } = call;
  const entity = entityIn(declaredType(file, receiver));
  const name = uncapitalised(call.name.slice('set'.length));
  const property = entity && propertiesOf(file, entity).find((one) => one.name === name);
  if (!entity || !property || property.relation?.attributes.has('mappedBy')) return;
  // A key says which row is meant, and is never changed.
  if (markNamed(property.member.marks, 'Id', 'EmbeddedId')) return;
  const isSaved = saved?.has(entity) ?? false;
  const isNew =
    receiver.kind === 'call' && receiver.callee.kind === 'symbol' && receiver.callee.symbol === entity.symbol;
  if (isNew && !saved) return;
  const isLoaded = receiver.kind === 'call' && !isNew && isTransactional(holder, call.from);
  noteAccess(file, call, entity, {
    access: 'write',
    writes: [name],
    isNarrow: true,
    isBulk: true,
    isPossible: !isSaved && !isLoaded,
  });
}
